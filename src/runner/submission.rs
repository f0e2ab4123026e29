//! Takes one program through a suite: builds it, runs the cases, and then the boards that explain it.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::build::Builder;
use super::run_spec::{Confinement, RunLimits, RunSpec};
use super::supervisor_handle::SupervisorHandle;
use super::toolchain::{Toolchain, Toolchains};
use super::{Language, Source, crash};
use crate::grading::{
    CaseResult, Clues, Execution, Grade, GradeVerdict, Grader, NotRunReason, Run, TestSuite,
};
use crate::puzzle::Board;
use crate::solver::Budget;

const MAX_TIME_OUTS: usize = 3;
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(20);

pub enum Program {
    Source(Source),
    /// A student's executable.
    Executable(PathBuf),
    /// The caller's own command or executable.
    Command(Vec<OsString>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confine {
    Nothing,
    /// Nothing is confined, but submitted files do not run as root.
    AsAnotherUser,
    /// All but the caller's own commands.
    Submitted,
    Everything,
}

impl Confine {
    pub fn is_sandbox(self) -> bool {
        matches!(self, Self::Submitted | Self::Everything)
    }

    /// The most that can be done where there is no sandbox.
    pub fn without_sandbox() -> Self {
        #[cfg(target_os = "linux")]
        if rustix::process::geteuid().is_root() {
            return Self::AsAnotherUser;
        }
        Self::Nothing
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
        let language = language.unwrap_or(&super::LANGUAGES[0]);
        RunLimits {
            cpu: Duration::from_millis(self.time_ms.unwrap_or(language.time_limit_ms)),
            memory_bytes: self.memory_mb.unwrap_or(language.memory_limit_mb) << 20,
            output_bytes: self.output_bytes,
            disk_bytes: 64 << 20,
            threads: 256,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Progress {
    Building,
    /// So many cases are done.
    Running(usize),
    Shrinking,
}

pub struct Runner {
    confine: Confine,
    pub(super) limits: LimitChoices,
    niceness: i32,
    toolchains: Toolchains,
}

impl Runner {
    pub fn new(confine: Confine, limits: LimitChoices) -> Self {
        Self {
            confine,
            limits,
            niceness: 0,
            toolchains: Toolchains::default(),
        }
    }

    /// For a service: all is confined, under each language's own limits, and yields the CPU to solves.
    pub fn for_strangers() -> Self {
        Self {
            niceness: 10,
            ..Self::new(Confine::Everything, LimitChoices::DEFAULT)
        }
    }

    /// What a language's first tool says that it is, if all its tools are here.
    pub fn version_of(&self, language: &Language) -> Option<String> {
        let toolchain = self.toolchains.find(language.tools).ok()?;
        toolchain.version_of(&language.tools[0])
    }

    /// If the budget stops it, the grade is a `judge_error`.
    pub fn grade(
        &self,
        suite: &TestSuite,
        program: &Program,
        budget: &Budget,
        tell: &mut dyn FnMut(Progress),
    ) -> Grade {
        let (clues, language) = match program {
            Program::Source(source) => (source.clues(), Some(source.language.id)),
            _ => (Clues::default(), None),
        };
        let mut execution = Execution {
            language,
            sandboxed: match program {
                Program::Command(_) => self.confine == Confine::Everything,
                _ => self.confine.is_sandbox(),
            },
            time_ms: None,
            memory_mb: None,
        };

        tell(Progress::Building);
        let prepared = tracing::info_span!("build", language)
            .in_scope(|| self.prepare(program, &mut execution, budget));
        let grader =
            prepared.and_then(|mut candidate| candidate.run_suite(suite, &mut execution, tell));
        let mut grade = match grader {
            Ok(grader) => grader.grade(clues),
            Err(reason) => Grade::blocked(suite, reason, clues),
        };
        grade.execution = Some(execution).filter(|_| grade.scorecard.is_some());
        grade
    }

    fn prepare<'a>(
        &self,
        program: &Program,
        execution: &mut Execution,
        budget: &'a Budget,
    ) -> Result<Candidate<'a>, NotRunReason> {
        let tools = match program {
            Program::Source(source) => source.language.tools,
            _ => &[],
        };
        let toolchain = self.toolchains.find(tools).map_err(NotRunReason::Ours)?;
        let mut supervisor = SupervisorHandle::open(budget)?;
        let built_folder = supervisor.scratch.join("build");
        let limits = self.limits.for_language(None);
        let mut spec = self.spec(
            &supervisor,
            &toolchain,
            supervisor.scratch.join("run"),
            limits,
        );
        let mut main_name = None;

        let own_files = match program {
            Program::Source(source) => {
                let mut builder = Builder {
                    runner: self,
                    supervisor: &mut supervisor,
                    toolchain: &toolchain,
                    folder: built_folder.clone(),
                };
                let built = builder.build(source)?;
                execution.language = Some(built.language.id);
                spec.argv = built.argv;
                spec.limits = self.limits.for_language(Some(built.language));
                main_name = Some(built.main_name);
                vec![built_folder.into()]
            }
            Program::Executable(path) => {
                spec.argv = vec![path.into()];
                spec.argv.clone()
            }
            Program::Command(argv) => {
                spec.argv = argv.clone();
                if !execution.sandboxed {
                    spec.confinement = None;
                    spec.user = None;
                    spec.inherits_environment = true;
                    spec.environment
                        .retain(|(name, _)| name == "TMPDIR" || name == "LC_ALL");
                }
                let is_file = |word: &&OsString| std::path::Path::new(word).is_file();
                argv.iter().filter(is_file).cloned().collect()
            }
        };
        if let Some(confinement) = &mut spec.confinement {
            confinement.readable.extend(own_files);
            confinement.may_start_processes = !matches!(program, Program::Source(_));
        }
        Ok(Candidate {
            supervisor,
            spec,
            main_name,
        })
    }

    /// All but the command line and the input. The locale is fixed, so that scores do not depend on the grader's.
    pub(super) fn spec(
        &self,
        supervisor: &SupervisorHandle<'_>,
        toolchain: &Toolchain,
        folder: PathBuf,
        limits: RunLimits,
    ) -> RunSpec {
        let mut environment = toolchain.environment.clone();
        environment.extend([
            ("HOME".into(), folder.clone().into()),
            ("TMPDIR".into(), folder.clone().into()),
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
            folder,
            is_folder_fresh: true,
            input: String::new(),
            limits,
            niceness: self.niceness,
            confinement: self.confine.is_sandbox().then_some(confinement),
            user: (self.confine == Confine::AsAnotherUser).then(|| supervisor.spare_user()),
        }
    }
}

/// A program that is ready to run.
struct Candidate<'a> {
    supervisor: SupervisorHandle<'a>,
    spec: RunSpec,
    main_name: Option<String>,
}

impl Candidate<'_> {
    fn run_suite<'a>(
        &mut self,
        suite: &'a TestSuite,
        execution: &mut Execution,
        tell: &mut dyn FnMut(Progress),
    ) -> Result<Grader<'a>, NotRunReason> {
        let results = self.run_cases(suite, execution, tell).map_err(|error| {
            let program = self.spec.argv[0].to_string_lossy();
            NotRunReason::Ours(format!("cannot run {program}: {error}"))
        })?;
        let mut grader = Grader::new(suite, results);
        self.run_rounds(suite, &mut grader, tell);
        Ok(grader)
    }

    fn run_cases(
        &mut self,
        suite: &TestSuite,
        execution: &mut Execution,
        tell: &mut dyn FnMut(Progress),
    ) -> io::Result<Vec<Option<CaseResult>>> {
        let _span = tracing::info_span!("run").entered();
        let mut results = Vec::new();
        let mut time_outs = 0;
        for case in &suite.cases {
            let (result, cost) = self.result(suite, &case.board)?;
            execution.time_ms = execution.time_ms.max(Some(cost.time_ms));
            execution.memory_mb = execution.memory_mb.max(Some(cost.memory_mb));
            if result.verdict() == GradeVerdict::TimeLimit {
                time_outs += 1;
            }
            results.push(Some(result));
            tell(Progress::Running(results.len()));
            if time_outs == MAX_TIME_OUTS {
                break;
            }
        }
        Ok(results)
    }

    /// The score is settled by now, so trouble here only ends the search for a better explanation.
    fn run_rounds(
        &mut self,
        suite: &TestSuite,
        grader: &mut Grader<'_>,
        tell: &mut dyn FnMut(Progress),
    ) {
        let _span = tracing::info_span!("shrink").entered();
        let began = Instant::now();
        loop {
            let boards = grader.next_boards();
            if boards.is_empty() {
                return;
            }
            tell(Progress::Shrinking);
            let in_time = boards
                .iter()
                .take_while(|_| began.elapsed() < MAX_SHRINKING_TIME);
            let results: Vec<_> = in_time
                .map_while(|board| Some(self.result(suite, board).ok()?.0))
                .collect();
            let is_cut_short = results.len() < boards.len();
            grader.add_round(results);
            if is_cut_short {
                return;
            }
        }
    }

    fn result(&mut self, suite: &TestSuite, board: &Board) -> io::Result<(CaseResult, Cost)> {
        self.spec.input = board.to_string();
        let finished = self.supervisor.run(&self.spec)?;
        let cost = Cost {
            time_ms: finished.cpu.as_millis() as u64,
            memory_mb: finished.memory_bytes.div_ceil(1 << 20),
        };

        let built_folder = format!("{}/build/", self.supervisor.scratch.display());
        let run = Run {
            termination: crash::termination(
                &finished,
                &self.spec.limits,
                self.main_name.as_deref(),
                &built_folder,
            ),
            output: finished.stdout,
        };
        let result = CaseResult::new(board, suite.spec.problem, &run).map_err(io::Error::other)?;
        Ok((result, cost))
    }
}

struct Cost {
    time_ms: u64,
    memory_mb: u64,
}
