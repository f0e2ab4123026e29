//! Hints: all that we can tell a learner about a failure, other than the name of a known mistake.

mod wording;

use super::features::BoardFeature;
use super::{CaseResult, Crash, Exit, Termination, outputs};
use crate::judge::Problem;
use crate::program::{NotRunReason, Place};
use crate::puzzle::Direction;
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    ReadsLocalFile,
    /// It is a right solution of this other problem.
    WrongProblem(Problem),
    DebugOutput,
    VoidMain,
    /// C# that Mono's compiler rejects may only be too new for it.
    OldCompiler,
    /// It does not compile, and looks like the language of this name.
    WrongLanguage(&'static str),
    DigitZero(Place),
    EndlessLoop,
    Unstable,
    /// Each count is too high by this much.
    CountOffset(isize),
    /// Where there is no solution it prints this, which may be nothing.
    NoSolutionOutput(String),
    NoSolutionCrash,
    /// What it means by each letter, in the order of [`Direction::ALL`].
    LettersSwapped([Direction; 4]),
    SequenceReversed,
    OneDirection(&'static [Direction]),
    MemoryError(MemoryFault, Option<Place>),
    CompilerWarning(Warning, Place),
    /// Every board on which it fails has this feature.
    FailuresShare(BoardFeature),
}

/// Undefined behaviour in C or C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryFault {
    Index {
        index: i64,
        length: u64,
    },
    /// Outside an array or a container, where the checks do not tell the index.
    OutOfBounds,
    BadPointer,
    Arithmetic,
    /// The program is right once its variables start at zero.
    Uninitialised,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    MissingReturn,
    /// With the variable's name.
    Uninitialised(String),
}

impl Hint {
    pub fn id(&self) -> &'static str {
        match self {
            Self::ReadsLocalFile => "reads_local_file",
            Self::WrongProblem(_) => "wrong_problem",
            Self::DebugOutput => "debug_output",
            Self::VoidMain => "void_main",
            Self::OldCompiler => "old_compiler",
            Self::WrongLanguage(_) => "wrong_language",
            Self::DigitZero(_) => "digit_zero",
            Self::EndlessLoop => "endless_loop",
            Self::Unstable => "unstable",
            Self::CountOffset(_) => "count_offset",
            Self::NoSolutionOutput(_) | Self::NoSolutionCrash => "no_solution_output",
            Self::LettersSwapped(_) => "letters_swapped",
            Self::SequenceReversed => "sequence_reversed",
            Self::OneDirection(_) => "one_direction",
            Self::MemoryError(..) => "memory_error",
            Self::CompilerWarning(..) => "compiler_warning",
            Self::FailuresShare(_) => "failures_share",
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::DigitZero(place) | Self::CompilerWarning(_, place) => Some(place),
            Self::MemoryError(_, place) => place.as_ref(),
            _ => None,
        }
    }

    /// Whether the numbers that the program prints still tell of its search.
    pub(super) fn leaves_numbers_meaningful(&self) -> bool {
        matches!(
            self,
            Self::WrongProblem(_)
                | Self::DebugOutput
                | Self::LettersSwapped(_)
                | Self::SequenceReversed
        )
    }
}

/// What we know of a program apart from its outputs. None of it is told unless the program fails.
#[derive(Clone, Default)]
pub struct Clues {
    pub opens_a_file: bool,
    pub has_void_main: bool,
    pub has_old_compiler: bool,
    /// The name of another language that the source looks more like.
    pub other_language: Option<&'static str>,
    /// Where it takes the digit `0` for the hole.
    pub digit_zero: Option<Place>,
    /// What a rebuild with checks has found.
    pub findings: Vec<Hint>,
}

pub(super) fn before_running(reason: &NotRunReason, clues: &Clues) -> Option<Hint> {
    let NotRunReason::Rejected(complaint) = reason else {
        return None;
    };
    if let Some(language) = clues.other_language {
        Some(Hint::WrongLanguage(language))
    } else if clues.has_void_main && complaint.contains("must return") {
        Some(Hint::VoidMain)
    } else {
        clues.has_old_compiler.then_some(Hint::OldCompiler)
    }
}

/// The causes of failure that lie outside the search itself.
pub(super) fn accidents(
    problem: Problem,
    results: &[&CaseResult],
    clues: &Clues,
    budget: &Budget,
) -> Vec<Hint> {
    let mut hints = Vec::new();

    let is_blind = results.iter().all(|result| result.got == results[0].got);
    let misses_a_file = |crash: &Crash| {
        MISSING_FILE
            .iter()
            .any(|sign| crash.last_words.contains(sign))
    };
    if (clues.opens_a_file && is_blind) || crashes(results).any(misses_a_file) {
        hints.push(Hint::ReadsLocalFile);
    }

    if let Some(other) = outputs::other_problem(problem, results, budget) {
        hints.push(Hint::WrongProblem(other));
    } else {
        hints.extend(outputs::have_debug_prints(results).then_some(Hint::DebugOutput));
        hints.extend(clues.digit_zero.clone().map(Hint::DigitZero));
        hints.extend(outputs::count_offset(problem, results).map(Hint::CountOffset));
        hints.extend(outputs::no_solution_output(results));
        hints.extend(outputs::misspelt_sequences(results));
    }

    let only_exits_badly = |crash: &Crash| matches!(crash.exit, Exit::Code(_));
    if clues.has_void_main && crashes(results).any(only_exits_badly) {
        hints.push(Hint::VoidMain);
    }
    if hints.is_empty() && outputs::are_unstable(results) {
        hints.push(Hint::Unstable);
    }
    hints
}

fn crashes<'a>(results: &[&'a CaseResult]) -> impl Iterator<Item = &'a Crash> {
    results.iter().filter_map(|result| match &result.outcome {
        Err(Termination::Crash(crash)) => Some(crash),
        _ => None,
    })
}
