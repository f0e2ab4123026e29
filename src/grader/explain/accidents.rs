//! Finds the causes of failure that lie outside a program's search, such as debug prints.

use super::{Clues, Hint, outputs};
use crate::grader::run::{CaseResult, Crash, Exit, Termination};
use crate::judge::{Problem, ProblemSpec};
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

/// The causes of failure that lie outside the search itself, the plainest first.
pub(super) fn find(
    spec: ProblemSpec,
    results: &[&CaseResult],
    clues: &Clues,
    budget: &Budget,
) -> Vec<Hint> {
    let is_blind = results.iter().all(|result| result.got == results[0].got);
    let misses_a_file = |crash: &Crash| {
        MISSING_FILE
            .iter()
            .any(|sign| crash.stderr_tail.contains(sign))
    };
    if (clues.opens_a_file && is_blind) || crashes(results).any(misses_a_file) {
        return vec![Hint::ReadsLocalFile];
    }

    let mut hints = Vec::new();
    let problem = spec.base;
    if let Some(hint) = outputs::original_limit(spec, results, budget) {
        hints.push(hint);
    } else if let Some(other) = outputs::other_problem(problem, results, budget) {
        hints.push(Hint::WrongProblem(other));
    } else {
        hints.extend(outputs::debug_prints(results));
        hints.extend(clues.digit_zero.clone().map(Hint::DigitZero));
        hints.extend(outputs::count_offset(problem, results).map(Hint::CountOffset));
        hints.extend(outputs::no_solution_output(results));
        if problem == Problem::Path {
            hints.extend(outputs::misspelt_sequences(results));
        }
    }

    let only_exits_badly = |crash: &Crash| matches!(crash.exit, Exit::Code(_));
    if clues.has_void_main && crashes(results).any(only_exits_badly) {
        hints.push(Hint::VoidMain);
    }
    if hints.is_empty() {
        hints.extend(outputs::constant(results).map(Hint::ConstantOutput));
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
