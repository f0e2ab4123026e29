//! Generator 1's cases for bugs that we have no model of: extreme sizes, pieces in unusual places, and
//! boards with several shortest solutions.

use crate::generate::GenerateError;
use crate::generate::random::{Random, Size};
use crate::grader::suite::case::Planned;
use crate::grader::suite::{Group, depth};
use crate::puzzle::{Board, Direction, Outcome, Position};
use crate::solver::{Budget, analyze};

pub const LARGEST: Size = [10, 10];
const MAX_TRIES: usize = 100_000;

struct Kind {
    name: &'static str,
    group: Group,
    size: Size,
    wall_percent: usize,
    /// How many of the board's four turns are cases.
    turns: usize,
    fits: fn(&Board) -> bool,
}

const fn kind(
    name: &'static str,
    size: Size,
    wall_percent: usize,
    turns: usize,
    fits: fn(&Board) -> bool,
) -> Kind {
    Kind {
        name,
        group: Group::BoardShapes,
        size,
        wall_percent,
        turns,
        fits,
    }
}

const KINDS: &[Kind] = &[
    // A real solution read out of bounds after red fell, and only with ten rows.
    Kind {
        group: Group::Falling,
        ..kind("both-fall", LARGEST, 30, 4, both_fall_at_the_edge)
    },
    kind("smallest", [3, 5], 0, 2, |board| needs(board, 1)),
    kind("smallest", [4, 4], 0, 1, |board| needs(board, 1)),
    kind("narrow", [3, 10], 0, 2, |board| needs(board, 1)),
    kind("narrow", [3, 10], 0, 2, is_unsolvable),
    kind("corner-hole", LARGEST, 25, 4, |board| {
        board.hole() == Position { row: 1, col: 1 } && needs(board, 4)
    }),
    kind("ties", [6, 7], 20, 2, has_ties),
    kind("ties", LARGEST, 20, 2, has_ties),
    kind("open", LARGEST, 0, 1, |board| needs(board, 2)),
    kind("open", LARGEST, 0, 1, is_unsolvable),
    kind("dense", LARGEST, 45, 1, |board| needs(board, 6)),
    kind("dense", LARGEST, 45, 1, is_unsolvable),
    kind("unsolvable", LARGEST, 15, 1, is_unsolvable),
];

pub fn cases(random: &mut Random) -> Result<Vec<Planned>, GenerateError> {
    let mut cases = Vec::new();
    for kind in KINDS {
        let board = (0..MAX_TRIES)
            .map(|_| random.board_with(kind.size, kind.wall_percent))
            .find(kind.fits);
        let board = board.ok_or_else(|| {
            GenerateError::NotFound(format!("a board for the case {}", kind.name))
        })?;
        cases.extend(board.turns().take(kind.turns).map(|board| Planned {
            label: kind.name.to_owned(),
            group: kind.group,
            board,
        }));
    }
    Ok(cases)
}

/// Solvable within every problem's limit, and not in fewer moves than this.
fn needs(board: &Board, at_least: usize) -> bool {
    depth(board).is_some_and(|depth| (at_least..=10).contains(&depth))
}

fn is_unsolvable(board: &Board) -> bool {
    depth(board).is_none()
}

fn both_fall_at_the_edge(board: &Board) -> bool {
    board.hole().row == board.rows() - 2
        && board.tilt(board.start(), Direction::Down).outcome() == Outcome::BothFell
}

fn has_ties(board: &Board) -> bool {
    // A board of the judge's sizes takes a few dozen.
    const MAX_CHECKS: usize = 1 << 20;
    needs(board, 4)
        && analyze(board, &Budget::of_checks(MAX_CHECKS))
            .is_ok_and(|shortest| shortest.count() >= 3)
}
