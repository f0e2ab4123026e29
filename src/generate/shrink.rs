//! Shrinks a board: makes it smaller and plainer, while it stays a legal test.

use super::depth;
use crate::puzzle::{Board, Direction, Position};

/// How much there is to take in: the area, then the floor. Less is simpler.
pub fn bulk(board: &Board) -> (usize, usize) {
    (board.rows() * board.cols(), floor(board).count())
}

/// The simplest board found on which a quick test still holds.
pub fn shrink(board: &Board, holds: impl FnMut(&Board) -> bool) -> Board {
    let steps = [Step::Cut(0), Step::Cut(1), Step::Advance, Step::WallUp];
    descend(board, &steps, holds)
        .pop()
        .unwrap_or_else(|| board.clone())
}

/// Simpler boards to try where each try is dear, as a run of a program is. The boldest come first.
///
/// Only a few rounds of them are tried, so most go many steps at once. A failure that is not
/// understood most often survives steps that keep the answer.
pub fn simplifications(board: &Board) -> Vec<Board> {
    let minimum = depth(board);
    let keeps_the_answer = |next: &Board| depth(next) == minimum;
    let [rows, cols] = [Step::Cut(0), Step::Cut(1)];

    let descents = [
        descend(board, &[rows, cols], keeps_the_answer),
        descend(board, &[cols], keeps_the_answer),
        descend(board, &[rows], keeps_the_answer),
        descend(board, &[Step::Advance, cols], |_| true),
        descend(board, &[Step::Advance, rows], |_| true),
        descend(board, &[Step::WallUp], keeps_the_answer),
    ];
    let mut boards = Vec::new();
    for share in [1, 2] {
        let stages = descents.iter().filter(|stages| !stages.is_empty());
        boards.extend(stages.map(|stages| stages[(stages.len() - 1) / share].clone()));
    }
    for step in [rows, cols, Step::Advance, Step::WallUp] {
        boards.extend(step.apply(board));
    }
    boards
}

/// Takes any of the steps for as long as the test holds, and gives each board on the way.
fn descend(board: &Board, steps: &[Step], mut holds: impl FnMut(&Board) -> bool) -> Vec<Board> {
    let mut stages: Vec<Board> = Vec::new();
    loop {
        let current = stages.last().unwrap_or(board);
        let mut candidates = steps.iter().flat_map(|step| step.apply(current));
        let found = candidates.find(&mut holds);
        drop(candidates);
        match found {
            Some(simpler) => stages.push(simpler),
            None => return stages,
        }
    }
}

#[derive(Clone, Copy)]
enum Step {
    /// Takes out a row (0) or a column (1).
    Cut(usize),
    /// Plays one move.
    Advance,
    /// Walls up one cell.
    WallUp,
}

impl Step {
    /// Every way to take this step.
    fn apply(self, board: &Board) -> Box<dyn Iterator<Item = Board> + '_> {
        match self {
            Self::Cut(axis) => {
                let lines = 1..board.size()[axis] - 1;
                Box::new(lines.filter_map(move |line| board.without_line(axis, line)))
            }
            Self::Advance => {
                let before = progress(board);
                let tilted = Direction::ALL
                    .into_iter()
                    .filter_map(|tilt| board.after(&[tilt]));
                Box::new(tilted.filter(move |next| progress(next) < before))
            }
            // A large board has too many cells to try each, and is better cut down first.
            Self::WallUp if !board.walls().is_small() => Box::new(std::iter::empty()),
            Self::WallUp => Box::new(floor(board).filter_map(|cell| board.toggled(&[cell]))),
        }
    }
}

/// An unsolvable board has no nearer end, so there it is enough that the marbles move up or left.
fn progress(board: &Board) -> (usize, [Position; 3]) {
    (depth(board).unwrap_or(usize::MAX), board.pieces())
}

fn floor(board: &Board) -> impl Iterator<Item = Position> {
    let cells_of = move |row| (0..board.cols()).map(move |col| Position { row, col });
    (0..board.rows())
        .flat_map(cells_of)
        .filter(|&cell| !board.is_wall(cell))
}
