//! Builds a program, and runs it on a board.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::build::{Builder, OPTIMISED};
use super::run_spec::{Ending, Finished, RunSpec};
use super::source_tree::Names;
use super::supervisor_handle::SupervisorHandle;
use super::toolchain::Toolchain;
use super::{Confine, Runner, crash, trouble};
use crate::grader::grading::Execution;
use crate::grader::program::{Language, NotRunReason, Program, Source};
use crate::grader::run::{CaseResult, Run};
use crate::judge::ProblemSpec;
use crate::puzzle::Board;
use crate::solver::Budget;

/// A program that is built, with the supervisors that run it.
pub struct BuiltProgram<'a> {
    pub runner: &'a Runner,
    pub budget: &'a Budget,
    /// Its scratch folder holds what was built.
    pub supervisor: SupervisorHandle,
    /// For the cores that it borrows.
    pub helpers: Vec<SupervisorHandle>,
    pub launch: Launch,
    /// The standard that accepted it.
    pub language: Option<&'static Language>,
    pub warnings: String,
}

/// How a built program is started.
pub struct Launch {
    /// All but the input and the folder, which each run has of its own.
    pub spec: RunSpec,
    pub names: Option<Names>,
    /// A caller's own command may share a file or a container between its runs.
    pub may_run_side_by_side: bool,
}

/// One run's result, and what it took.
pub struct Measured {
    pub result: CaseResult,
    pub cpu: Duration,
    pub memory_bytes: u64,
    pub stderr: String,
}

impl<'a> BuiltProgram<'a> {
    pub fn build(
        runner: &'a Runner,
        program: &Program,
        budget: &'a Budget,
    ) -> Result<Self, NotRunReason> {
        let _span = tracing::info_span!("build", language = program.language()).entered();
        match program {
            Program::Source(source) => Self::of_source(runner, source, OPTIMISED, budget),
            Program::Executable(_, path) => Self::of_command(runner, vec![path.into()], budget),
            Program::Command(argv) if runner.confine == Confine::Nothing => {
                Self::of_trusted_command(runner, argv, budget)
            }
            Program::Command(argv) => Self::of_command(runner, argv.clone(), budget),
        }
    }

    pub fn of_source(
        runner: &'a Runner,
        source: &Source,
        mode: &'static str,
        budget: &'a Budget,
    ) -> Result<Self, NotRunReason> {
        let (language, toolchain) = runner.toolchains.for_language(source.language)?;
        let mut supervisor = SupervisorHandle::open(budget)?;
        let build_folder = supervisor.scratch.join("build");
        let mut builder = Builder::new(runner, &mut supervisor, language, &toolchain, mode);
        let built = builder.build(source, build_folder.clone())?;

        let limits = runner.limits.for_language(Some(built.language));
        let mut spec = runner.spec(&supervisor, &toolchain, limits);
        spec.argv = built.argv;
        spec.traps_own_signals = true;
        spec.environment.extend(built.environment);
        if let Some(confinement) = &mut spec.confinement {
            confinement.readable.push(build_folder.into());
            confinement.may_start_processes = false;
        }
        let mut built_program = Self::new(runner, budget, supervisor, spec);
        built_program.launch.names = Some(built.names);
        built_program.language = Some(built.language);
        built_program.warnings = built.warnings;
        Ok(built_program)
    }

    fn of_command(
        runner: &'a Runner,
        mut argv: Vec<OsString>,
        budget: &'a Budget,
    ) -> Result<Self, NotRunReason> {
        let toolchain = runner.toolchains.for_command(&mut argv)?;
        let supervisor = SupervisorHandle::open(budget)?;
        let mut spec = runner.spec(&supervisor, &toolchain, runner.limits.for_language(None));
        if let Some(confinement) = &mut spec.confinement {
            confinement.readable.push(argv[0].clone());
        }
        spec.argv = argv;
        Ok(Self::new(runner, budget, supervisor, spec))
    }

    /// With the sandbox off, the caller's own command runs as it would from their shell.
    fn of_trusted_command(
        runner: &'a Runner,
        argv: &[OsString],
        budget: &'a Budget,
    ) -> Result<Self, NotRunReason> {
        let supervisor = SupervisorHandle::open(budget)?;
        let limits = runner.limits.for_language(None);
        let mut spec = runner.spec(&supervisor, &Toolchain::default(), limits);
        spec.argv = argv.to_vec();
        spec.inherits_environment = true;
        spec.environment.retain(|(name, _)| name != "HOME");
        let mut built_program = Self::new(runner, budget, supervisor, spec);
        built_program.launch.may_run_side_by_side = false;
        Ok(built_program)
    }

    fn new(
        runner: &'a Runner,
        budget: &'a Budget,
        supervisor: SupervisorHandle,
        spec: RunSpec,
    ) -> Self {
        Self {
            runner,
            budget,
            supervisor,
            helpers: Vec::new(),
            launch: Launch {
                spec,
                names: None,
                may_run_side_by_side: true,
            },
            language: None,
            warnings: String::new(),
        }
    }

    pub fn time_limit(&self) -> Duration {
        self.launch.spec.limits.cpu
    }

    /// How it is run, before any case has been measured.
    pub fn execution(&self) -> Execution {
        Execution {
            language: self.language.map(|language| language.id),
            sandboxed: self.launch.spec.confinement.is_some(),
            time_ms: None,
            memory_mb: None,
        }
    }

    pub fn run(
        &mut self,
        board: &Board,
        problem: ProblemSpec,
        time_limit: Duration,
    ) -> Result<Measured, NotRunReason> {
        self.launch
            .run(&mut self.supervisor, board, problem, time_limit)
    }
}

impl Launch {
    /// In a fresh process and a fresh folder.
    pub fn run(
        &self,
        supervisor: &mut SupervisorHandle,
        board: &Board,
        problem: ProblemSpec,
        time_limit: Duration,
    ) -> Result<Measured, NotRunReason> {
        let mut spec = self.spec.clone().in_folder(supervisor.scratch.join("run"));
        spec.input = board.to_string();
        spec.limits.cpu = time_limit;
        let cannot_run = |error: io::Error| {
            NotRunReason::JudgeFault(format!(
                "cannot run {}: {error}",
                spec.argv[0].to_string_lossy()
            ))
        };

        let mut finished = supervisor.run(&spec).map_err(cannot_run)?;
        if spec.traps_own_signals && finished.ending == Ending::Signalled("SIGSYS".to_owned()) {
            // It may handle its signal and go on. If not, we now know whose the signal is.
            let untrapped = RunSpec {
                traps_own_signals: false,
                ..spec.clone()
            };
            finished = supervisor.run(&untrapped).map_err(cannot_run)?;
        } else if let Some(cause) = self.trouble(&finished) {
            return Err(NotRunReason::JudgeFault(cause));
        }
        let run = Run {
            termination: crash::termination(&finished, &spec.limits, self.names.as_ref()),
            output: finished.stdout,
        };
        let mut result = CaseResult::new(board, problem, &run, &supervisor.budget)
            .map_err(io::Error::other)
            .map_err(cannot_run)?;
        result.stderr_tail = Some(crash::shown_stderr(&finished.stderr, self.names.as_ref()));
        Ok(Measured {
            result,
            cpu: finished.cpu,
            memory_bytes: finished.memory_bytes,
            stderr: finished.stderr,
        })
    }

    fn trouble(&self, finished: &Finished) -> Option<String> {
        let is_built_by_us = self.names.is_some();
        if is_built_by_us {
            trouble::of_program(finished, &self.spec.limits)
        } else {
            trouble::of_executable(finished, Path::new(&self.spec.argv[0]))
        }
    }
}
