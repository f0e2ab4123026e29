//! Finds the machine's compilers and runtimes, and what they must be able to read.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::dotnet::Sdk;
use crate::grader::program::tool::{
    DOTNET, JAVA, MONO, NODE, PYPY, PYTHON, RealPlace, Tool, plain,
};
use crate::grader::program::{Language, NotRunReason};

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

/// What a command or a script may name to be run with.
static RUNTIMES: [Tool; 7] = [
    PYTHON,
    Tool {
        name: "python",
        ..PYTHON
    },
    PYPY,
    JAVA,
    NODE,
    MONO,
    DOTNET,
];

#[derive(Debug, thiserror::Error)]
pub enum ToolchainError {
    #[error("cannot run {0}: it is not on PATH, or does not work")]
    Missing(String),
    #[error(transparent)]
    UnfitForPath(#[from] env::JoinPathsError),
}

impl From<ToolchainError> for NotRunReason {
    fn from(error: ToolchainError) -> Self {
        Self::JudgeFault(error.to_string())
    }
}

/// The tools of one language, found.
#[derive(Default)]
pub struct Toolchain {
    programs: Vec<(&'static str, PathBuf)>,
    pub readable: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
}

impl Toolchain {
    /// Takes each tool with its program.
    fn of(tools: &[(&Tool, PathBuf)]) -> Result<Self, ToolchainError> {
        let mut toolchain = Self::default();
        let mut path = Vec::new();
        toolchain.readable.extend(SYSTEM.map(OsString::from));

        for (tool, program) in tools {
            let own_files = installation_of(tool, program)
                .into_iter()
                .chain(settings_of(tool));
            toolchain.readable.extend(own_files.map(OsString::from));
            toolchain
                .readable
                .extend(tool.also_reads.iter().map(OsString::from));

            let variables = tool.environment.iter();
            toolchain
                .environment
                .extend(variables.map(|&(name, value)| (name.into(), value.into())));
            path.extend(program.parent().map(Path::to_owned));
            toolchain.programs.push((tool.name, program.clone()));
        }

        // A compiler finds its runtime or linker here, so those come first.
        path.reverse();
        path.extend(SYSTEM_PATH.map(PathBuf::from));
        let path = env::join_paths(path)?;
        toolchain.environment.push(("PATH".into(), path));
        Ok(toolchain)
    }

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

type Lookup = Arc<OnceLock<Option<PathBuf>>>;

/// Looks for each tool once, and only when it is first needed.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<&'static str, Lookup>>);

impl Toolchains {
    /// The language's own tools, or else its substitute and that one's tools.
    pub fn for_language(
        &self,
        language: &'static Language,
    ) -> Result<(&'static Language, Toolchain), ToolchainError> {
        match (self.find(language.tools), language.substitute) {
            (Ok(toolchain), _) => Ok((language, toolchain)),
            (Err(lack), Some(substitute)) => self.for_language(substitute).map_err(|_| lack),
            (Err(lack), None) => Err(lack),
        }
    }

    pub fn find(&self, tools: &[Tool]) -> Result<Toolchain, ToolchainError> {
        let mut found = Vec::new();
        for tool in tools {
            found.push((
                tool,
                self.locate(tool)
                    .ok_or_else(|| ToolchainError::Missing(tool.name.to_owned()))?,
            ));
        }
        Toolchain::of(&found)
    }

    /// What a command needs: its runtime, and the files and folders that its arguments name. A first
    /// word that is looked up on `PATH` is replaced by what is found.
    pub fn for_command(&self, argv: &mut [OsString]) -> Result<Toolchain, ToolchainError> {
        const UNKNOWN: Tool = plain("");
        let program = PathBuf::from(&argv[0]);
        let runtime = runtime_named(&program);

        let mut toolchain = if program.is_absolute() {
            match (runtime, runtime_of_script(&program)) {
                (Some(tool), _) => Toolchain::of(&[(tool, program)]),
                (None, Some(tool)) => self.find(std::slice::from_ref(tool)),
                (None, None) => Toolchain::of(&[]),
            }
        } else {
            let found = match runtime {
                Some(tool) => self.locate(tool),
                None => on_path(&program),
            };
            let found =
                found.ok_or_else(|| ToolchainError::Missing(program.display().to_string()))?;
            argv[0] = found.clone().into();
            Toolchain::of(&[(runtime.unwrap_or(&UNKNOWN), found)])
        }?;
        let is_a_path =
            |word: &&OsString| Path::new(word).is_absolute() && Path::new(word).exists();
        toolchain
            .readable
            .extend(argv[1..].iter().filter(is_a_path).cloned());
        Ok(toolchain)
    }

    fn locate(&self, tool: &Tool) -> Option<PathBuf> {
        let mut searches = self.0.lock();
        let search = searches.entry(tool.name).or_default().clone();
        drop(searches);
        search.get_or_init(|| real_program(tool)).clone()
    }
}

fn runtime_named(program: &Path) -> Option<&'static Tool> {
    RUNTIMES.iter().find(|tool| program.ends_with(tool.name))
}

/// The one that its `#!` line names. Its author wrote that, so it opens nothing but a known runtime.
fn runtime_of_script(script: &Path) -> Option<&'static Tool> {
    let mut start = Vec::new();
    File::open(script)
        .ok()?
        .take(256)
        .read_to_end(&mut start)
        .ok()?;
    let start = String::from_utf8_lossy(&start);
    let mut words = start.strip_prefix("#!")?.lines().next()?.split_whitespace();
    words.find_map(|word| runtime_named(Path::new(word)))
}

fn on_path(name: &Path) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    // ccache's stand-ins need a cache that they can write to.
    let folders =
        env::split_paths(&path).filter(|folder| !folder.iter().any(|part| part == "ccache"));
    let mut programs = folders.map(|folder| folder.join(name));
    std::path::absolute(programs.find(|program| program.is_file())?).ok()
}

fn real_program(tool: &Tool) -> Option<PathBuf> {
    let on_path = on_path(Path::new(tool.name))?;
    let ask = |arguments: &[&str]| printed_by(Command::new(&on_path).args(arguments));
    match tool.real_place {
        RealPlace::OnPath => Some(on_path),
        RealPlace::InConda(inner) => {
            Some(conda_environment(&on_path).map_or(on_path.clone(), |folder| folder.join(inner)))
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

/// A tool's own files: the folder that it was installed in, unless that holds other things too, as a
/// home does.
fn installation_of(tool: &Tool, program: &Path) -> Vec<PathBuf> {
    let real = fs::canonicalize(program).unwrap_or_else(|_| program.to_owned());
    if let Some(environment) = conda_environment(&real) {
        return vec![environment.to_owned()];
    }
    if let RealPlace::DotnetRoot = tool.real_place {
        let folders = ["host", "packs", "sdk", "shared"].map(|name| real.with_file_name(name));
        return folders.into_iter().chain([real]).collect();
    }
    let bin = real.parent().filter(|folder| folder.ends_with("bin"));
    let Some(prefix) = bin.and_then(Path::parent) else {
        return vec![real];
    };

    let shared = [
        env::home_dir().unwrap_or_default().join(".local"),
        "/usr/local".into(),
        env::temp_dir(),
        env::current_dir().unwrap_or_default(),
    ];
    if !shared.iter().any(|folder| folder.starts_with(prefix)) {
        return vec![prefix.to_owned()];
    }
    let mut own_files = entries_named(&prefix.join("lib"), tool.libraries);
    own_files.push(real);
    own_files
}

/// Its programs load libraries from all over it.
fn conda_environment(program: &Path) -> Option<&Path> {
    program
        .ancestors()
        .find(|folder| folder.join("conda-meta").is_dir())
}

fn settings_of(tool: &Tool) -> Vec<PathBuf> {
    entries_named(Path::new("/etc"), tool.settings.as_slice())
}

/// Those of a folder whose names have one of these starts.
fn entries_named(folder: &Path, starts: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        starts
            .iter()
            .any(|start| name.to_string_lossy().starts_with(start))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(is_wanted)
        .map(|entry| entry.path())
        .collect()
}
