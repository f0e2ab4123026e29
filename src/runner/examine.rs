//! Takes one program through an exam: builds it, runs the cases, and then the boards that explain it.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::build::Builder;
use super::order::{Confinement, Order, RunLimits};
use super::toolchain::{Toolchain, Toolchains};
use super::workshop::Workshop;
use super::{Language, Source, crash};
use crate::grading::{
    Attempt, Clues, Exam, Execution, Grade, GradeVerdict, Inquiry, Obstacle, Run,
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
    /// All but the caller's own commands.
    Submitted,
    Everything,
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
        exam: &Exam,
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
                _ => self.confine != Confine::Nothing,
            },
            time_ms: None,
            memory_mb: None,
        };

        tell(Progress::Building);
        let prepared = tracing::info_span!("build", language)
            .in_scope(|| self.prepare(program, &mut execution, budget));
        let inquiry = prepared.and_then(|mut candidate| candidate.sit(exam, &mut execution, tell));
        let mut grade = match inquiry {
            Ok(inquiry) => inquiry.grade(clues),
            Err(obstacle) => Grade::blocked(exam, obstacle, clues),
        };
        grade.execution = Some(execution).filter(|_| grade.marks.is_some());
        grade
    }

    fn prepare<'a>(
        &self,
        program: &Program,
        execution: &mut Execution,
        budget: &'a Budget,
    ) -> Result<Candidate<'a>, Obstacle> {
        let tools = match program {
            Program::Source(source) => source.language.tools,
            _ => &[],
        };
        let toolchain = self.toolchains.find(tools).map_err(Obstacle::Ours)?;
        let mut workshop = Workshop::open(budget)?;
        let built_folder = workshop.scratch.join("build");
        let limits = self.limits.for_language(None);
        let mut order = self.order(&toolchain, workshop.scratch.join("run"), limits);
        let mut main_name = None;

        let own_files = match program {
            Program::Source(source) => {
                let mut builder = Builder {
                    runner: self,
                    workshop: &mut workshop,
                    toolchain: &toolchain,
                    folder: built_folder.clone(),
                };
                let built = builder.build(source)?;
                execution.language = Some(built.language.id);
                order.words = built.words;
                order.limits = self.limits.for_language(Some(built.language));
                main_name = Some(built.main_name);
                vec![built_folder.into()]
            }
            Program::Executable(path) => {
                order.words = vec![path.into()];
                order.words.clone()
            }
            Program::Command(words) => {
                order.words = words.clone();
                if !execution.sandboxed {
                    order.confinement = None;
                    order.inherits_environment = true;
                    order
                        .environment
                        .retain(|(name, _)| name == "TMPDIR" || name == "LC_ALL");
                }
                let is_file = |word: &&OsString| std::path::Path::new(word).is_file();
                words.iter().filter(is_file).cloned().collect()
            }
        };
        if let Some(confinement) = &mut order.confinement {
            confinement.readable.extend(own_files);
            confinement.may_start_processes = !matches!(program, Program::Source(_));
        }
        Ok(Candidate {
            workshop,
            order,
            main_name,
        })
    }

    /// All but the words and the input. The locale is fixed, so that marks do not depend on the grader's.
    pub(super) fn order(&self, toolchain: &Toolchain, folder: PathBuf, limits: RunLimits) -> Order {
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
        Order {
            words: Vec::new(),
            environment,
            inherits_environment: false,
            folder,
            is_folder_fresh: true,
            input: String::new(),
            limits,
            niceness: self.niceness,
            confinement: (self.confine != Confine::Nothing).then_some(confinement),
        }
    }
}

/// A program that is ready to run.
struct Candidate<'a> {
    workshop: Workshop<'a>,
    order: Order,
    main_name: Option<String>,
}

impl Candidate<'_> {
    fn sit<'a>(
        &mut self,
        exam: &'a Exam,
        execution: &mut Execution,
        tell: &mut dyn FnMut(Progress),
    ) -> Result<Inquiry<'a>, Obstacle> {
        let attempts = self.run_cases(exam, execution, tell).map_err(|error| {
            let program = self.order.words[0].to_string_lossy();
            Obstacle::Ours(format!("cannot run {program}: {error}"))
        })?;
        let mut inquiry = Inquiry::new(exam, attempts);
        self.run_rounds(exam, &mut inquiry, tell);
        Ok(inquiry)
    }

    fn run_cases(
        &mut self,
        exam: &Exam,
        execution: &mut Execution,
        tell: &mut dyn FnMut(Progress),
    ) -> io::Result<Vec<Option<Attempt>>> {
        let _span = tracing::info_span!("run").entered();
        let mut attempts = Vec::new();
        let mut time_outs = 0;
        for case in &exam.cases {
            let (attempt, cost) = self.attempt(exam, &case.board)?;
            execution.time_ms = execution.time_ms.max(Some(cost.time_ms));
            execution.memory_mb = execution.memory_mb.max(Some(cost.memory_mb));
            if attempt.verdict() == GradeVerdict::TimeLimit {
                time_outs += 1;
            }
            attempts.push(Some(attempt));
            tell(Progress::Running(attempts.len()));
            if time_outs == MAX_TIME_OUTS {
                break;
            }
        }
        Ok(attempts)
    }

    /// The marks are settled by now, so trouble here only ends the search for a better explanation.
    fn run_rounds(
        &mut self,
        exam: &Exam,
        inquiry: &mut Inquiry<'_>,
        tell: &mut dyn FnMut(Progress),
    ) {
        let _span = tracing::info_span!("shrink").entered();
        let began = Instant::now();
        loop {
            let boards = inquiry.next_boards();
            if boards.is_empty() {
                return;
            }
            tell(Progress::Shrinking);
            let in_time = boards
                .iter()
                .take_while(|_| began.elapsed() < MAX_SHRINKING_TIME);
            let attempts: Vec<_> = in_time
                .map_while(|board| Some(self.attempt(exam, board).ok()?.0))
                .collect();
            let is_cut_short = attempts.len() < boards.len();
            inquiry.add_round(attempts);
            if is_cut_short {
                return;
            }
        }
    }

    fn attempt(&mut self, exam: &Exam, board: &Board) -> io::Result<(Attempt, Cost)> {
        self.order.input = board.to_string();
        let finished = self.workshop.run(&self.order)?;
        let cost = Cost {
            time_ms: finished.cpu.as_millis() as u64,
            memory_mb: finished.memory_bytes.div_ceil(1 << 20),
        };

        let built_folder = format!("{}/build/", self.workshop.scratch.display());
        let run = Run {
            halt: crash::halt(
                &finished,
                &self.order.limits,
                self.main_name.as_deref(),
                &built_folder,
            ),
            output: finished.stdout,
        };
        let attempt = Attempt::new(board, exam.recipe.problem, &run).map_err(io::Error::other)?;
        Ok((attempt, cost))
    }
}

struct Cost {
    time_ms: u64,
    memory_mb: u64,
}
