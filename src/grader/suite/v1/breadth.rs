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

const KINDS: &[Kind] = &[
    // A real solution read out of bounds after red fell, and only with ten rows.
    Kind {
        name: "both-fall",
        group: Group::Falling,
        size: LARGEST,
        wall_percent: 30,
        turns: 4,
        fits: both_fall_at_the_edge,
    },
    Kind {
        name: "smallest",
        group: Group::BoardShapes,
        size: [3, 5],
        wall_percent: 0,
        turns: 2,
        fits: |board| needs(board, 1),
    },
    Kind {
        name: "smallest",
        group: Group::BoardShapes,
        size: [4, 4],
        wall_percent: 0,
        turns: 1,
        fits: |board| needs(board, 1),
    },
    Kind {
        name: "narrow",
        group: Group::BoardShapes,
        size: [3, 10],
        wall_percent: 0,
        turns: 2,
        fits: |board| needs(board, 1),
    },
    Kind {
        name: "narrow",
        group: Group::BoardShapes,
        size: [3, 10],
        wall_percent: 0,
        turns: 2,
        fits: is_unsolvable,
    },
    Kind {
        name: "corner-hole",
        group: Group::BoardShapes,
        size: LARGEST,
        wall_percent: 25,
        turns: 4,
        fits: |board| board.hole() == Position { row: 1, col: 1 } && needs(board, 4),
    },
    Kind {
        name: "ties",
        group: Group::BoardShapes,
        size: [6, 7],
        wall_percent: 20,
        turns: 2,
        fits: has_ties,
    },
    Kind {
        name: "ties",
        group: Group::BoardShapes,
        size: LARGEST,
        wall_percent: 20,
        turns: 2,
        fits: has_ties,
    },
    Kind {
        name: "open",
        group: Group::BoardShapes,
        size: LARGEST,
        wall_percent: 0,
        turns: 1,
        fits: |board| needs(board, 2),
    },
    Kind {
        name: "open",
        group: Group::BoardShapes,
        size: LARGEST,
        wall_percent: 0,
        turns: 1,
        fits: is_unsolvable,
    },
    Kind {
        name: "dense",
        group: Group::BoardShapes,
        size: LARGEST,
        wall_percent: 45,
        turns: 1,
        fits: |board| needs(board, 6),
    },
    Kind {
        name: "dense",
        group: Group::BoardShapes,
        size: LARGEST,
        wall_percent: 45,
        turns: 1,
        fits: is_unsolvable,
    },
    Kind {
        name: "unsolvable",
        group: Group::BoardShapes,
        size: LARGEST,
        wall_percent: 15,
        turns: 1,
        fits: is_unsolvable,
    },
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
