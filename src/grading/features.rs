//! What a program's failures share, for when no model fits.

use rustc_hash::FxHashSet;

use super::CaseResult;
use crate::judge::{ProblemSpec, USUAL_MAX_SIDE};
use crate::puzzle::{Board, Direction, Marbles, Outcome, Position};
use crate::solver::{Options, solve};

/// A feature is told only if so many cases would all have it by chance less than once in this many times.
const ODDS: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardFeature {
    /// A side is over Baekjoon's limit.
    Large,
    TenRows,
    TenColumns,
    Wide,
    Tall,
    NoSolution,
    Solution,
    Needs(usize),
    NeedsAtLeast(usize),
    /// On the shortest way out or, where there is none, within reach.
    MarblesMeet {
        vertically: bool,
    },
    BothCanFall,
    BlueCanFall,
    LongRoll,
    FirstMove(Direction),
    LastMove(Direction),
}

/// The rarest feature that every failure has, if that is unlikely to be chance.
/// `cases` are the suite's results with their boards' features; `others` can only speak against one.
pub fn shared<'a>(
    problem: ProblemSpec,
    cases: &[(&CaseResult, &[BoardFeature])],
    others: impl Iterator<Item = &'a CaseResult>,
) -> Option<BoardFeature> {
    let failures: Vec<_> = cases
        .iter()
        .filter(|(result, _)| !result.passed())
        .collect();
    let mut common = failures.first()?.1.to_vec();
    for (_, features) in &failures {
        common.retain(|one| features.contains(one));
    }

    let frequency = |one: &BoardFeature| {
        cases
            .iter()
            .filter(|(_, features)| features.contains(one))
            .count()
    };
    let chance = |one: &BoardFeature| {
        (frequency(one) as f64 / cases.len() as f64).powi(failures.len() as i32)
    };
    common.retain(|one| chance(one) * ODDS < 1.0);

    for other in others.filter(|other| !other.passed()) {
        if !common.is_empty() {
            let features = of(&other.board, problem);
            common.retain(|one| features.contains(one));
        }
    }
    common.into_iter().min_by_key(frequency)
}

pub fn of(board: &Board, problem: ProblemSpec) -> Vec<BoardFeature> {
    let sizes = [
        (
            board.rows().max(board.cols()) > USUAL_MAX_SIDE,
            BoardFeature::Large,
        ),
        (board.rows() == 10, BoardFeature::TenRows),
        (board.cols() == 10, BoardFeature::TenColumns),
        (board.cols() > board.rows(), BoardFeature::Wide),
        (board.rows() > board.cols(), BoardFeature::Tall),
    ];
    let mut features: Vec<_> = sizes
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, one)| one)
        .collect();

    let search = solve(board, &Options::default()).ok();
    let moves = search.and_then(|search| search.moves).unwrap_or_default();
    if let (Some(&first), Some(&last)) = (moves.first(), moves.last()) {
        features.extend([
            BoardFeature::Needs(moves.len()),
            BoardFeature::FirstMove(first),
            BoardFeature::LastMove(last),
        ]);
        features.extend(
            [2, 6, 11]
                .into_iter()
                .filter(|&least| moves.len() >= least)
                .map(BoardFeature::NeedsAtLeast),
        );
    }
    let is_in_time = problem
        .max_moves
        .is_none_or(|limit| moves.len() as u64 <= limit);
    features.push(if !moves.is_empty() && is_in_time {
        BoardFeature::Solution
    } else {
        BoardFeature::NoSolution
    });

    // A large board has too many states to visit them all.
    if !board.walls().is_small() {
        return features;
    }

    let mut add = |one| {
        if !features.contains(&one) {
            features.push(one);
        }
    };
    for (before, direction, after) in tilts_within_reach(board) {
        match after.outcome() {
            Outcome::BothFell => [BoardFeature::BothCanFall, BoardFeature::BlueCanFall]
                .into_iter()
                .for_each(&mut add),
            Outcome::BlueFell => add(BoardFeature::BlueCanFall),
            _ => {}
        }
        if distance(before.red, after.red).max(distance(before.blue, after.blue)) == 7 {
            add(BoardFeature::LongRoll);
        }
        if moves.is_empty() && have_met(after, direction) {
            add(BoardFeature::MarblesMeet {
                vertically: direction.is_vertical(),
            });
        }
    }
    for (direction, after) in board.replay(&moves) {
        if have_met(after, direction) {
            add(BoardFeature::MarblesMeet {
                vertically: direction.is_vertical(),
            });
        }
    }
    features
}

fn tilts_within_reach(board: &Board) -> Vec<(Marbles, Direction, Marbles)> {
    let mut seen = FxHashSet::from_iter([board.start()]);
    let mut pending = vec![board.start()];
    let mut tilts = Vec::new();
    while let Some(before) = pending.pop() {
        for direction in Direction::ALL {
            let after = board.tilt(before, direction);
            tilts.push((before, direction, after));
            if after.outcome() == Outcome::InPlay && seen.insert(after) {
                pending.push(after);
            }
        }
    }
    tilts
}

fn distance(from: Option<Position>, to: Option<Position>) -> usize {
    from.zip(to).map_or(0, |(from, to)| {
        from.row.abs_diff(to.row) + from.col.abs_diff(to.col)
    })
}

fn have_met(marbles: Marbles, direction: Direction) -> bool {
    let both = marbles.red.zip(marbles.blue);
    both.is_some_and(|(red, blue)| red.step(direction) == blue || blue.step(direction) == red)
}
