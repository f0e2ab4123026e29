//! Causes of failure that are not in the algorithm. Each needs evidence from what the program did.

use super::features::BoardFeature;
use super::{CaseResult, Crash, Exit, GradeVerdict, NotRunReason, Termination};
use crate::judge::{Problem, Reason, Verdict, verify};
use crate::solver::Budget;

/// What runtimes say when a file is missing or out of reach.
const MISSING_FILE: [&str; 8] = [
    "FileNotFound",
    "NoSuchFile",
    "DirectoryNotFound",
    "ENOENT",
    "o such file or directory",
    "PermissionError",
    "EACCES",
    "NotFound, message",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    ReadsLocalFile,
    /// It is a right solution of this other problem.
    WrongProblem(Problem),
    DebugOutput,
    VoidMain,
    /// C# that Mono's compiler rejects may only be too new for it.
    OldCompiler,
    /// Every board on which it fails has this feature.
    FailuresShare(BoardFeature),
}

impl Hint {
    pub fn id(self) -> &'static str {
        match self {
            Self::ReadsLocalFile => "reads_local_file",
            Self::WrongProblem(_) => "wrong_problem",
            Self::DebugOutput => "debug_output",
            Self::VoidMain => "void_main",
            Self::OldCompiler => "old_compiler",
            Self::FailuresShare(_) => "failures_share",
        }
    }
}

/// What a glance at the source suggests, where there is a source. It proves nothing alone.
#[derive(Clone, Copy, Default)]
pub struct Clues {
    pub opens_a_file: bool,
    pub has_void_main: bool,
    pub has_old_compiler: bool,
}

pub(super) fn before_running(reason: &NotRunReason, clues: Clues) -> Vec<Hint> {
    match reason {
        NotRunReason::Rejected(complaint)
            if clues.has_void_main && complaint.contains("must return") =>
        {
            vec![Hint::VoidMain]
        }
        NotRunReason::Rejected(_) if clues.has_old_compiler => vec![Hint::OldCompiler],
        _ => Vec::new(),
    }
}

/// For results of which some failed.
pub(super) fn from_results(problem: Problem, results: &[&CaseResult], clues: Clues) -> Vec<Hint> {
    let mut hints = Vec::new();
    let mut numbers = results.iter().filter_map(|result| result.number);
    let first_number = numbers.next();
    let answers_vary = numbers.any(|number| Some(number) != first_number);

    let misses_a_file = |crash: &Crash| {
        MISSING_FILE
            .iter()
            .any(|sign| crash.last_words.contains(sign))
    };
    if !answers_vary && clues.opens_a_file && is_blind(results)
        || crashes(results).any(misses_a_file)
    {
        hints.push(Hint::ReadsLocalFile);
    }

    let other_problem = Problem::ALL
        .into_iter()
        .find(|&other| other != problem && answers_vary && solves(other, results));
    if let Some(other) = other_problem {
        hints.push(Hint::WrongProblem(other));
    } else if mostly_buries_the_answer(results) {
        hints.push(Hint::DebugOutput);
    }

    let only_exits_badly = |crash: &Crash| matches!(crash.exit, Exit::Code(_));
    if clues.has_void_main && crashes(results).any(only_exits_badly) {
        hints.push(Hint::VoidMain);
    }
    hints
}

fn crashes<'a>(results: &[&'a CaseResult]) -> impl Iterator<Item = &'a Crash> {
    results.iter().filter_map(|result| match &result.outcome {
        Err(Termination::Crash(crash)) => Some(crash),
        _ => None,
    })
}

/// Whether it prints the same whatever the board.
fn is_blind(results: &[&CaseResult]) -> bool {
    results.iter().all(|result| result.got == results[0].got)
}

fn solves(problem: Problem, results: &[&CaseResult]) -> bool {
    results.iter().all(|result| {
        let judgement = verify(&result.board, problem, &result.got, &Budget::default());
        result.outcome.is_ok()
            && judgement.is_ok_and(|judgement| judgement.reason == Reason::Correct)
    })
}

fn mostly_buries_the_answer(results: &[&CaseResult]) -> bool {
    let malformed = GradeVerdict::Judged(Verdict::MalformedOutput);
    let malformed = results
        .iter()
        .filter(|result| result.verdict() == malformed);
    let buried = results.iter().filter(|result| result.buries_the_answer);
    2 * buried.count() > malformed.count()
}
