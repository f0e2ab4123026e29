//! Shrinks a board: makes it smaller and plainer, while it stays a legal test.

use super::{depth, depth_within};
use crate::puzzle::{Board, Direction, Position};
use crate::solver::Budget;

/// The work of one descent from a large board. It is enough to cut down any generated case.
const CHECKS_PER_DESCENT: usize = 6000;

/// The area, and then the number of floor cells. Less is simpler.
pub fn complexity(board: &Board) -> (usize, usize) {
    (board.area(), floor(board).count())
}

/// The simplest board found on which a quick test still holds. The board must be small.
pub fn shrink(board: &Board, holds: impl FnMut(&Board) -> bool) -> Board {
    let steps = [
        Simplification::Cut(0),
        Simplification::Cut(1),
        Simplification::Advance,
        Simplification::WallUp,
    ];
    let mut stages = descend(board, &steps, &|board| Some(depth(board)), holds);
    stages.pop().unwrap_or_else(|| board.clone())
}

/// Gives a board's minimum, or `None` once its budget has run out.
type DepthOf<'a> = &'a dyn Fn(&Board) -> Option<Option<usize>>;

/// Simpler boards to try where each try is costly, as a run of a program is. The largest cuts come first.
///
/// Only a few rounds of them are tried, so most go many steps at once. A failure that is not
/// understood most often survives steps that keep the answer.
pub fn simplifications(board: &Board, budget: &Budget) -> Vec<Board> {
    let counted = || {
        let share = budget.and_checks(CHECKS_PER_DESCENT);
        move |board: &Board| depth_within(board, &share).ok()
    };
    let minimum = counted()(board);
    let keeping_the_answer = |steps: &[Simplification]| {
        let depth_of = counted();
        descend(board, steps, &depth_of, |next| {
            minimum.is_some() && depth_of(next) == minimum
        })
    };
    let [rows, cols] = [Simplification::Cut(0), Simplification::Cut(1)];

    let descents = [
        keeping_the_answer(&[rows, cols]),
        keeping_the_answer(&[cols]),
        keeping_the_answer(&[rows]),
        descend(board, &[Simplification::Advance, cols], &counted(), |_| {
            true
        }),
        descend(board, &[Simplification::Advance, rows], &counted(), |_| {
            true
        }),
        keeping_the_answer(&[Simplification::WallUp]),
    ];
    let mut boards = Vec::new();
    for share in [1, 2] {
        let stages = descents.iter().filter(|stages| !stages.is_empty());
        boards.extend(stages.map(|stages| stages[(stages.len() - 1) / share].clone()));
    }
    for step in [rows, cols, Simplification::Advance, Simplification::WallUp] {
        boards.extend(step.apply(board, &counted()));
    }
    boards
}

/// Takes any of the steps for as long as the test holds, and gives each board on the way.
fn descend(
    board: &Board,
    steps: &[Simplification],
    depth_of: DepthOf<'_>,
    mut holds: impl FnMut(&Board) -> bool,
) -> Vec<Board> {
    let mut stages: Vec<Board> = Vec::new();
    loop {
        let current = stages.last().unwrap_or(board);
        let mut candidates = steps.iter().flat_map(|step| step.apply(current, depth_of));
        let found = candidates.find(&mut holds);
        drop(candidates);
        match found {
            Some(simpler) => stages.push(simpler),
            None => return stages,
        }
    }
}

#[derive(Clone, Copy)]
enum Simplification {
    /// Takes out a row (0) or a column (1).
    Cut(usize),
    /// Plays one move.
    Advance,
    /// Walls up one cell.
    WallUp,
}

impl Simplification {
    /// Every way to take this step.
    fn apply<'a>(
        self,
        board: &'a Board,
        depth_of: DepthOf<'a>,
    ) -> Box<dyn Iterator<Item = Board> + 'a> {
        match self {
            Self::Cut(axis) => {
                let lines = 1..board.size()[axis] - 1;
                Box::new(lines.filter_map(move |line| board.without_line(axis, line)))
            }
            Self::Advance => {
                let before = progress(board, depth_of);
                let tilted = Direction::ALL
                    .into_iter()
                    .filter_map(|tilt| board.after(&[tilt]).ok());
                Box::new(tilted.filter(move |next| {
                    progress(next, depth_of).is_some_and(|after| Some(after) < before)
                }))
            }
            // A large board has too many cells to try each, and is better cut down first.
            Self::WallUp if !board.walls().is_small() => Box::new(std::iter::empty()),
            Self::WallUp => Box::new(floor(board).filter_map(|cell| board.toggled(&[cell]))),
        }
    }
}

/// An unsolvable board has no nearer end, so there it is enough that the marbles move up or left.
fn progress(board: &Board, depth_of: DepthOf<'_>) -> Option<(usize, [Position; 3])> {
    Some((depth_of(board)?.unwrap_or(usize::MAX), board.pieces()))
}

fn floor(board: &Board) -> impl Iterator<Item = Position> {
    let cells_of = move |row| (0..board.cols()).map(move |col| Position { row, col });
    (0..board.rows())
        .flat_map(cells_of)
        .filter(|&cell| !board.is_wall(cell))
}
