//! The compilers and runtimes that the languages need: how each is found, and what it must be able to read.

pub struct Tool {
    pub name: &'static str,
    /// What is on `PATH` may be a version manager's shim, which works only with the caller's home.
    pub real_place: RealPlace,
    pub version_flag: &'static str,
    /// The start of the names of its folders in `/etc`.
    pub settings: Option<&'static str>,
    pub also_reads: &'static [&'static str],
    /// The starts of its own names in a `lib` folder that it shares with other software.
    pub libraries: &'static [&'static str],
    pub environment: &'static [(&'static str, &'static str)],
}

/// How to find a tool: most are run with some arguments, and tell.
pub enum RealPlace {
    OnPath,
    /// Conda's wrapper needs conda's variables; the real one has this path in the environment.
    InConda(&'static str),
    Program(&'static [&'static str]),
    /// At the root of an installation that has an SDK.
    DotnetRoot,
    /// The folder that holds its `bin`, printed after this label.
    Home(&'static [&'static str], &'static str),
}

pub const fn plain(name: &'static str) -> Tool {
    Tool {
        name,
        real_place: RealPlace::OnPath,
        version_flag: "--version",
        settings: None,
        also_reads: &[],
        libraries: &[],
        environment: &[],
    }
}

pub const CC: Tool = plain("cc");
pub const CXX: Tool = plain("c++");
pub const PYTHON: Tool = Tool {
    real_place: RealPlace::Program(&["-I", "-c", "import sys; print(sys.executable)"]),
    libraries: &["python3", "libpython3"],
    environment: &[("PYTHONHASHSEED", "0")],
    ..plain("python3")
};
pub const PYPY: Tool = Tool {
    name: "pypy3",
    libraries: &["pypy", "libpypy"],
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
    libraries: &["libnode"],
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
    libraries: &["rustlib", "librustc", "libLLVM", "libstd-"],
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
    libraries: &["mono", "libmono"],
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
pub const MCS: Tool = Tool {
    libraries: MONO.libraries,
    ..plain("mcs")
};
