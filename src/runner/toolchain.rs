//! Finds the machine's compilers and runtimes, and what they must be able to read.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Language;
use super::dotnet::Sdk;

/// What every confined process may read. Not `/proc`, which shows our command line, and not all of
/// `/usr`, where images often keep their application.
const SYSTEM: [&str; 19] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/libexec",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

pub struct Tool {
    pub name: &'static str,
    /// What is on `PATH` may be a version manager's shim, which works only with the caller's home.
    real_place: RealPlace,
    version_flag: &'static str,
    /// The start of the names of its folders in `/etc`.
    settings: Option<&'static str>,
    also_reads: &'static [&'static str],
    environment: &'static [(&'static str, &'static str)],
}

/// How to find a tool: most are run with some arguments, and tell.
enum RealPlace {
    OnPath,
    /// Conda's wrapper needs conda's variables; the real one has this path in the environment.
    InConda(&'static str),
    Program(&'static [&'static str]),
    /// At the root of an installation that has an SDK.
    DotnetRoot,
    /// The folder that holds its `bin`, printed after this label.
    Home(&'static [&'static str], &'static str),
}

const fn plain(name: &'static str) -> Tool {
    Tool {
        name,
        real_place: RealPlace::OnPath,
        version_flag: "--version",
        settings: None,
        also_reads: &[],
        environment: &[],
    }
}

pub const CC: Tool = plain("cc");
pub const CXX: Tool = plain("c++");
pub const PYTHON: Tool = Tool {
    real_place: RealPlace::Program(&["-I", "-c", "import sys; print(sys.executable)"]),
    environment: &[("PYTHONHASHSEED", "0")],
    ..plain("python3")
};
pub const PYPY: Tool = Tool {
    name: "pypy3",
    ..PYTHON
};
pub const JAVA: Tool = Tool {
    real_place: RealPlace::Home(&["-XshowSettings:properties", "-version"], "java.home = "),
    version_flag: "-version",
    settings: Some("java"),
    ..plain("java")
};
pub const JAVAC: Tool = Tool {
    name: "javac",
    real_place: RealPlace::Home(&["-J-XshowSettings:properties", "-version"], "java.home = "),
    ..JAVA
};
pub const KOTLINC: Tool = Tool {
    real_place: RealPlace::InConda("libexec/kotlin/bin/kotlinc"),
    version_flag: "-version",
    ..plain("kotlinc")
};
pub const NODE: Tool = Tool {
    real_place: RealPlace::Program(&["-p", "process.execPath"]),
    ..plain("node")
};
pub const GO: Tool = Tool {
    real_place: RealPlace::Home(&["env", "GOROOT"], ""),
    version_flag: "version",
    // The compiler's processes may not signal themselves, which is how Go preempts.
    environment: &[
        ("CGO_ENABLED", "0"),
        ("GOTOOLCHAIN", "local"),
        // As if it were its own telemetry process, which it then does not try to start.
        ("GO_TELEMETRY_CHILD", "2"),
        ("GOMAXPROCS", "4"),
        ("GODEBUG", "asyncpreemptoff=1"),
    ],
    ..plain("go")
};
pub const RUSTC: Tool = Tool {
    real_place: RealPlace::Home(&["--print", "sysroot"], ""),
    ..plain("rustc")
};
pub const MONO: Tool = Tool {
    settings: Some("mono"),
    // It finds its stack there. The path leads to that one process's file.
    also_reads: &["/proc/self/maps"],
    environment: &[
        ("MONO_DISABLE_SHARED_AREA", "1"),
        ("MONO_DEBUG", "no-gdb-backtrace"),
    ],
    ..plain("mono")
};
pub const DOTNET: Tool = Tool {
    real_place: RealPlace::DotnetRoot,
    also_reads: &["/proc/self/maps"],
    environment: &[
        ("DOTNET_EnableDiagnostics", "0"),
        // It would map its code twice, through a file in memory.
        ("DOTNET_EnableWriteXorExecute", "0"),
        ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ],
    ..plain("dotnet")
};
pub const MCS: Tool = plain("mcs");

/// The tools of one language, found.
#[derive(Default)]
pub struct Toolchain {
    programs: Vec<(&'static str, PathBuf)>,
    pub readable: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
}

impl Toolchain {
    pub fn program(&self, name: &str) -> Option<&Path> {
        let (_, path) = self.programs.iter().find(|(known, _)| *known == name)?;
        Some(path)
    }

    /// The first line that a tool prints about its version.
    pub fn version_of(&self, tool: &Tool) -> Option<String> {
        let mut command = Command::new(self.program(tool.name)?);
        let printed = printed_by(
            command
                .arg(tool.version_flag)
                .envs(self.environment.iter().cloned()),
        )?;
        Some(
            printed
                .lines()
                .next()?
                .trim_start_matches("info: ")
                .to_owned(),
        )
    }
}

type Search = Arc<OnceLock<Option<PathBuf>>>;

/// Looks for each tool once, and only when it is first needed.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<&'static str, Search>>);

impl Toolchains {
    /// The language's own tools, or else its substitute and that one's tools.
    pub fn for_language(
        &self,
        language: &'static Language,
    ) -> Result<(&'static Language, Toolchain), String> {
        match (self.find(language.tools), language.substitute) {
            (Ok(toolchain), _) => Ok((language, toolchain)),
            (Err(lack), Some(substitute)) => self.for_language(substitute).map_err(|_| lack),
            (Err(lack), None) => Err(lack),
        }
    }

    pub fn find(&self, tools: &[Tool]) -> Result<Toolchain, String> {
        let mut toolchain = Toolchain::default();
        let mut path = Vec::new();
        toolchain.readable.extend(SYSTEM.map(OsString::from));

        for tool in tools {
            let missing = || {
                format!(
                    "cannot run {}: it is not on PATH, or does not work",
                    tool.name
                )
            };
            let program = self.locate(tool).ok_or_else(missing)?;
            let folders = installation_of(&program)
                .into_iter()
                .chain(settings_of(tool));
            toolchain.readable.extend(folders.map(OsString::from));
            if let RealPlace::DotnetRoot = tool.real_place {
                toolchain
                    .readable
                    .extend(program.parent().map(OsString::from));
            }
            toolchain
                .readable
                .extend(tool.also_reads.iter().map(OsString::from));

            let variables = tool.environment.iter();
            toolchain
                .environment
                .extend(variables.map(|&(name, value)| (name.into(), value.into())));
            path.extend(program.parent().map(Path::to_owned));
            toolchain.programs.push((tool.name, program));
        }

        // A compiler finds its runtime or linker here, so those come first.
        path.reverse();
        path.extend(SYSTEM_PATH.map(PathBuf::from));
        let path = env::join_paths(path).map_err(|error| error.to_string())?;
        toolchain.environment.push(("PATH".into(), path));
        Ok(toolchain)
    }

    fn locate(&self, tool: &Tool) -> Option<PathBuf> {
        let mut searches = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let search = searches.entry(tool.name).or_default().clone();
        drop(searches);
        search.get_or_init(|| real_program(tool)).clone()
    }
}

fn real_program(tool: &Tool) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    // ccache's stand-ins need a cache that they can write to.
    let folders =
        env::split_paths(&path).filter(|folder| !folder.iter().any(|part| part == "ccache"));
    let on_path = folders
        .map(|folder| folder.join(tool.name))
        .find(|program| program.is_file())?;

    let ask = |arguments: &[&str]| printed_by(Command::new(&on_path).args(arguments));
    match tool.real_place {
        RealPlace::OnPath => std::path::absolute(&on_path).ok(),
        RealPlace::InConda(inner) => {
            let wrapper = std::path::absolute(&on_path).ok()?;
            Some(conda_environment(&wrapper).map_or(wrapper.clone(), |folder| folder.join(inner)))
        }
        RealPlace::DotnetRoot => fs::canonicalize(&on_path)
            .ok()
            .filter(|real| Sdk::beside(real).is_some()),
        RealPlace::Program(arguments) => fs::canonicalize(ask(arguments)?.lines().next()?).ok(),
        RealPlace::Home(arguments, label) => {
            let printed = ask(arguments)?;
            let home = printed
                .lines()
                .find_map(|line| line.trim().strip_prefix(label))?;
            let program = Path::new(home).join("bin").join(tool.name);
            Some(if program.is_file() { program } else { on_path })
        }
    }
}

fn printed_by(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok()?;
    let printed = [output.stdout, output.stderr].concat();
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&printed).into_owned())
}

/// The folder that a program was installed in. Where that also holds people's own files, as a home
/// does, only its `bin` and `lib`.
fn installation_of(program: &Path) -> Vec<PathBuf> {
    let real = fs::canonicalize(program).unwrap_or_else(|_| program.to_owned());
    let Some(prefix) = conda_environment(&real).or(real.ancestors().nth(2)) else {
        return vec![real];
    };

    let home = env::home_dir().unwrap_or_default();
    let private = [
        home.join(".local"),
        "/usr/local".into(),
        env::temp_dir(),
        env::current_dir().unwrap_or_default(),
    ];
    let is_in_bin = real.parent().is_some_and(|folder| folder.ends_with("bin"));
    if is_in_bin && !private.iter().any(|folder| folder.starts_with(prefix)) {
        vec![prefix.to_owned()]
    } else {
        vec![prefix.join("bin"), prefix.join("lib"), real]
    }
}

/// Its programs load libraries from all over it.
fn conda_environment(program: &Path) -> Option<&Path> {
    program
        .ancestors()
        .find(|folder| folder.join("conda-meta").is_dir())
}

fn settings_of(tool: &Tool) -> Vec<PathBuf> {
    let (Some(start), Ok(entries)) = (tool.settings, fs::read_dir("/etc")) else {
        return Vec::new();
    };
    let is_its_own = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with(start);
    entries
        .flatten()
        .filter(is_its_own)
        .map(|entry| entry.path())
        .collect()
}

/// Whether a path lies among the system's files, which the sandbox does not hide.
pub fn is_readable_in_sandbox(path: &Path) -> bool {
    fs::canonicalize(path).is_ok_and(|real| SYSTEM.iter().any(|folder| real.starts_with(folder)))
}
