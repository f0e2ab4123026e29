//! `Runner` holds what all submissions share: the choice of sandbox, the limits, the compilers, the
//! cores and the build cache.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::build_cache::BuildCache;
use super::cores::Cores;
use super::run_spec::{Confinement, RunLimits, RunSpec};
use super::supervisor_handle::SupervisorHandle;
use super::toolchain::{Toolchain, Toolchains};
use crate::grader::program::{LANGUAGES, Language, Program};

/// A precompiled header costs about as much as it saves in three builds.
const MIN_SHARING_SUBMISSIONS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confine {
    Nothing,
    /// Nothing is confined, but programs do not run as root.
    AsAnotherUser,
    Sandbox,
}

impl Confine {
    pub fn is_sandbox(self) -> bool {
        self == Self::Sandbox
    }

    /// What can still be done where there is no sandbox, if anything.
    pub fn without_sandbox() -> Option<Self> {
        #[cfg(target_os = "linux")]
        if rustix::process::geteuid().is_root() {
            return Some(Self::AsAnotherUser);
        }
        None
    }
}

/// A limit that is left out is the language's own.
#[derive(Clone, Copy)]
pub struct LimitChoices {
    pub time_ms: Option<u64>,
    pub memory_mb: Option<u64>,
    pub output_bytes: usize,
}

impl LimitChoices {
    const DEFAULT: Self = Self {
        time_ms: None,
        memory_mb: None,
        output_bytes: 1 << 20,
    };

    /// An executable gets the limits of C.
    pub(super) fn for_language(&self, language: Option<&Language>) -> RunLimits {
        let language = language.unwrap_or(&LANGUAGES[0]);
        RunLimits {
            cpu: Duration::from_millis(self.time_ms.unwrap_or(language.time_limit_ms)),
            memory_bytes: self.memory_mb.unwrap_or(language.memory_limit_mb) << 20,
            output_bytes: self.output_bytes,
            disk_bytes: 64 << 20,
            threads: 256,
        }
    }
}

pub struct Runner {
    pub confine: Confine,
    pub(super) limits: LimitChoices,
    niceness: i32,
    pub(super) toolchains: Toolchains,
    pub cores: Cores,
    pub(super) cache: BuildCache,
}

impl Runner {
    /// For so many submissions, on so many cores.
    pub fn new(confine: Confine, limits: LimitChoices, submissions: usize, cores: usize) -> Self {
        Self {
            confine,
            limits,
            niceness: 0,
            toolchains: Toolchains::default(),
            cores: Cores::new(cores),
            cache: BuildCache::new(confine.is_sandbox() && submissions >= MIN_SHARING_SUBMISSIONS),
        }
    }

    /// For a service: all is confined, under each language's own limits, and yields the CPU to solves.
    pub fn for_service(cores: usize) -> Self {
        Self {
            niceness: 10,
            ..Self::new(Confine::Sandbox, LimitChoices::DEFAULT, usize::MAX, cores)
        }
    }

    /// Whether this machine lacks the language's own tools, so that its substitute's are used.
    pub fn substitutes(&self, language: &'static Language) -> bool {
        let found = self.toolchains.for_language(language);
        found.is_ok_and(|(used, _)| !std::ptr::eq(used, language))
    }

    /// What a language's first tool says that it is, if all its tools are here.
    pub fn version_of(&self, language: &'static Language) -> Option<String> {
        let (language, toolchain) = self.toolchains.for_language(language).ok()?;
        toolchain.version_of(&language.tools[0])
    }

    /// The files and folders that a confined program could read, besides its own.
    pub fn readable_by(&self, program: &Program) -> Vec<OsString> {
        let toolchain = match program {
            Program::Source(source) => self
                .toolchains
                .for_language(source.language)
                .map(|(_, toolchain)| toolchain),
            Program::Executable(_, path) => self.toolchains.for_command(&mut [path.into()]),
            Program::Command(argv) => self.toolchains.for_command(&mut argv.clone()),
        };
        // A program whose tools are missing is not run at all.
        toolchain.unwrap_or_default().readable
    }

    /// All but the command line, the input and the folder. The locale is fixed, so that scores do not depend on the grader's.
    pub(super) fn spec(
        &self,
        supervisor: &SupervisorHandle,
        toolchain: &Toolchain,
        limits: RunLimits,
    ) -> RunSpec {
        let mut environment = toolchain.environment.clone();
        environment.extend([
            ("HOME".into(), OsString::new()),
            ("TMPDIR".into(), OsString::new()),
            ("LC_ALL".into(), "C.UTF-8".into()),
        ]);
        let confinement = Confinement {
            readable: toolchain.readable.clone(),
            may_start_processes: true,
        };
        RunSpec {
            argv: Vec::new(),
            environment,
            inherits_environment: false,
            folder: PathBuf::new(),
            is_folder_fresh: true,
            input: String::new(),
            limits,
            niceness: self.niceness,
            traps_own_signals: false,
            confinement: self.confine.is_sandbox().then_some(confinement),
            user: (self.confine == Confine::AsAnotherUser).then(|| supervisor.spare_user()),
        }
    }
}
