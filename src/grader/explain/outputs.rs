//! What a program's outputs show when they are read side by side, with no model of its search.

use rustc_hash::{FxHashMap, FxHashSet};

use super::features::is_large;
use super::hints::Hint;
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::judge::{Checker, Problem, ProblemSpec, Reason, Tokens};
use crate::puzzle::{Direction, Outcome};
use crate::solver::Budget;

/// Fewer outputs than this show no pattern.
const MIN_OUTPUTS: usize = 6;
/// Only large boards use any of it, and a default suite of them takes a small part.
const CHECKS_PER_OTHER_PROBLEM: usize = 20_000;

/// Whether it printed different numbers on different boards.
fn numbers_vary(results: &[&CaseResult]) -> bool {
    let mut numbers = results.iter().filter_map(|result| result.number);
    let first = numbers.next();
    numbers.any(|number| Some(number) != first)
}

fn are_right_for(problem: Problem, results: &[&CaseResult], budget: &Budget) -> bool {
    let share = budget.and_checks(CHECKS_PER_OTHER_PROBLEM);
    results.iter().all(|result| {
        let checker = Checker::new(&result.board, problem, &share);
        let checked = checker.and_then(|checker| checker.check(&Tokens::of(result.got.as_bytes())));
        result.outcome.is_ok() && checked.is_ok_and(|checked| checked.reason() == Reason::Correct)
    })
}

/// Whether a variant's move limit is all that it misses, on the boards that the original problem allows.
pub fn original_limit(
    problem: ProblemSpec,
    results: &[&CaseResult],
    budget: &Budget,
) -> Option<Hint> {
    let original = problem.base.max_moves();
    let limit = problem.max_moves.filter(|&limit| Some(limit) != original)?;
    let allowed = results.iter().filter(|result| !is_large(&result.board));
    let allowed: Vec<_> = allowed.copied().collect();
    let is_so = numbers_vary(&allowed)
        && allowed.iter().any(|result| !result.passed())
        && are_right_for(problem.base, &allowed, budget);
    is_so.then_some(Hint::OriginalLimit { original, limit })
}

/// The other problem that it is a right solution of, or whose form its answers have.
pub fn other_problem(
    problem: Problem,
    results: &[&CaseResult],
    budget: &Budget,
) -> Option<Problem> {
    let solves = |other: Problem| are_right_for(other, results, budget);
    let mut others = Problem::ALL.into_iter().filter(|&other| other != problem);
    let solved = others.find(|&other| numbers_vary(results) && solves(other));
    solved.or((problem != Problem::Path && prints_sequences(results)).then_some(Problem::Path))
}

/// Whether each count that it prints comes with that many moves, and nothing else.
fn prints_sequences(results: &[&CaseResult]) -> bool {
    let counted: Vec<_> = results
        .iter()
        .filter(|result| result.number > Some(0))
        .collect();
    counted.len() >= MIN_OUTPUTS
        && counted.iter().all(|result| {
            let length = printed_moves(result).map(|moves| moves.len().cast_signed());
            length == result.number && result.got.split_whitespace().count() == 2
        })
}

/// What it prints, if that is the same on boards that have different answers.
pub fn constant(results: &[&CaseResult]) -> Option<String> {
    let first = results.first()?;
    let is_constant = results.len() >= MIN_OUTPUTS
        && results
            .iter()
            .all(|result| result.outcome.is_ok() && result.got == first.got)
        && results
            .iter()
            .any(|result| result.right_number != first.right_number);
    is_constant.then(|| first.got.trim().to_owned())
}

/// The least count that it printed above the move limit.
pub fn over_the_limit(problem: ProblemSpec, results: &[&CaseResult]) -> Option<Hint> {
    let limit = problem
        .max_moves
        .filter(|_| problem.base != Problem::Escape)?;
    let is_last = answer_last(results);
    let counts = results
        .iter()
        .filter_map(|result| count_printed(result, is_last));
    let count = counts.filter(|&count| count > limit as isize).min()?;
    Some(Hint::OverTheLimit { count, limit })
}

/// Before other words, a number may be any debug print.
pub fn count_printed(result: &CaseResult, answers_last: bool) -> Option<isize> {
    match result.buries_an_answer {
        true => result.last_number.filter(|_| answers_last),
        false => result.number,
    }
}

/// Whether most of its malformed outputs have more than an answer: an answer too, or a board or a list.
pub fn debug_prints(results: &[&CaseResult]) -> Option<Hint> {
    let malformed = results
        .iter()
        .filter(|result| result.verdict() == GradeVerdict::MalformedOutput);
    let mut wordy = malformed.clone().filter(|result| result.is_wordy);
    if 2 * wordy.clone().count() <= malformed.count() {
        None
    } else if results.iter().any(|result| result.buries_an_answer) {
        Some(Hint::DebugOutput)
    } else {
        let has_data = wordy.any(|result| result.got.contains(['#', '[']));
        has_data.then_some(Hint::DebugOutputAlone)
    }
}

/// Whether its answer comes after its debug prints, and not before them.
pub fn answer_last(results: &[&CaseResult]) -> bool {
    let right_at = |end: fn(&CaseResult) -> Option<isize>| {
        let buried = results.iter().filter(|result| result.buries_an_answer);
        buried
            .filter(|result| end(result) == Some(result.right_number))
            .count()
    };
    right_at(|result| result.last_number) > right_at(|result| result.number)
}

/// Whether it ended on one board in two ways. Running out of time once is no such sign.
pub fn are_unstable(results: &[&CaseResult]) -> bool {
    let mut first_by_board = FxHashMap::default();
    let mut ended = results
        .iter()
        .filter(|result| result.verdict() != GradeVerdict::TimeLimit);
    ended.any(|result| {
        let ending = (result.verdict(), result.number, result.last_number);
        *first_by_board.entry(&result.board).or_insert(ending) != ending
    })
}

/// The number by which every count is off. Near the limit such a program may also print -1.
pub fn count_offset(problem: Problem, results: &[&CaseResult]) -> Option<isize> {
    let solvable = results.iter().filter(|result| result.min_moves.is_some());
    let counts: Vec<_> = solvable
        .filter(|result| !result.buries_an_answer)
        .filter_map(|result| {
            Some((
                result.number.filter(|&number| number != -1)?,
                result.right_number,
            ))
        })
        .collect();
    let &(first, first_right) = counts.first()?;
    let offset = first.checked_sub(first_right)?;

    let is_constant = counts
        .iter()
        .all(|&(number, right)| number.checked_sub(right) == Some(offset));
    let spans_depths = counts
        .iter()
        .any(|&(_, right)| right.abs_diff(first_right) >= 2);
    let is_telling = problem != Problem::Escape && counts.len() >= MIN_OUTPUTS && spans_depths;
    (is_telling && is_constant && offset != 0).then_some(offset)
}

/// What it does wherever there is no solution, if that is always the same wrong thing and most of
/// its other answers are right.
pub fn no_solution_output(results: &[&CaseResult]) -> Option<Hint> {
    let (solvable, unsolvable): (Vec<&CaseResult>, Vec<_>) = results
        .iter()
        .partition(|result| result.min_moves.is_some());
    let first = unsolvable.first()?;
    let passed = solvable.iter().filter(|result| result.passed());
    let right_answers: FxHashSet<_> = passed.clone().map(|result| result.right_number).collect();
    let is_clear = unsolvable.len() >= MIN_OUTPUTS
        && 2 * passed.count() > solvable.len()
        // A constant is right on some boards too.
        && right_answers.iter().any(|&right| Some(right) != first.number);
    if !is_clear {
        return None;
    }

    let has_crashed = |result: &&CaseResult| result.verdict() == GradeVerdict::RuntimeError;
    if unsolvable.iter().all(has_crashed) {
        return Some(Hint::NoSolutionCrash);
    }
    let is_alike = |result: &&CaseResult| {
        result.outcome.is_ok() && !result.passed() && result.got == first.got
    };
    let printed = first.got.trim();
    let is_one_word = !printed.contains(char::is_whitespace);
    (is_one_word && unsolvable.iter().all(is_alike))
        .then(|| Hint::NoSolutionOutput(printed.to_owned()))
}

/// How its sequences would be right, where its counts are: read backwards, or with other letters.
pub fn misspelt_sequences(results: &[&CaseResult]) -> Option<Hint> {
    let sequences: Vec<_> = results
        .iter()
        .filter_map(|&result| Some((result, sequence(result)?)))
        .collect();
    if sequences
        .iter()
        .filter(|(result, _)| !result.passed())
        .count()
        < MIN_OUTPUTS
    {
        return None;
    }
    let all_win = |respell: &dyn Fn(&[Direction]) -> Vec<Direction>| {
        sequences.iter().all(|(result, moves)| {
            let moves = respell(moves);
            let end = result.board.replay(&moves).last();
            end.is_some_and(|(_, marbles)| marbles.outcome() == Outcome::RedEscaped)
        })
    };

    // Then it fails for another reason, such as more output after them.
    if all_win(&<[_]>::to_vec) {
        return None;
    }
    if all_win(&|moves| moves.iter().rev().copied().collect()) {
        return Some(Hint::SequenceReversed);
    }
    let meant = Direction::orders().into_iter().find(|meant| {
        all_win(&|moves| moves.iter().map(|&letter| meant[letter as usize]).collect())
    });
    meant.map(Hint::LettersSwapped)
}

fn printed_moves(result: &CaseResult) -> Option<Vec<Direction>> {
    let letters = result.got.split_whitespace().nth(1)?.chars();
    letters.map(Direction::from_letter).collect()
}

/// The moves that it printed, if there are as many as the minimum.
pub fn sequence(result: &CaseResult) -> Option<Vec<Direction>> {
    let moves = printed_moves(result)?;
    let is_shortest =
        result.number == Some(result.right_number) && result.min_moves == Some(moves.len());
    is_shortest.then_some(moves)
}
