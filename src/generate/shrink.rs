//! Makes a failing board as small and plain as it can be while it still fails.

use rustc_hash::FxHashSet;

use super::depth;
use crate::puzzle::{Board, Direction, Position};

/// Calls `failure` at most `max_tries` times, and gives what it said of the simplest board that failed.
/// A legal test stays legal.
pub fn shrink<T>(
    board: &Board,
    max_tries: usize,
    mut failure: impl FnMut(&Board) -> Option<T>,
) -> Option<T> {
    let (mut tried, mut candidates, mut simplest) =
        (FxHashSet::default(), simpler_than(board).into_iter(), None);
    while let Some(board) = candidates.next().filter(|_| tried.len() < max_tries) {
        if tried.insert(board.clone())
            && let Some(found) = failure(&board)
        {
            (candidates, simplest) = (simpler_than(&board).into_iter(), Some(found));
        }
    }
    simplest
}

/// The boldest first: a row or column less, a move further on, a floor cell walled up.
fn simpler_than(board: &Board) -> Vec<Board> {
    let lines = (0..2).flat_map(|axis| (1..board.size()[axis] - 1).map(move |line| (axis, line)));
    let cut = lines.filter_map(|(axis, line)| board.without_line(axis, line));

    // An unsolvable board has no nearer end, so there it is enough that the marbles move up or left.
    let progress = |board: &Board| (depth(board).unwrap_or(usize::MAX), board.pieces());
    let tilted = Direction::ALL
        .into_iter()
        .filter_map(|direction| board.after(&[direction]));
    let advanced = tilted.filter(|next| progress(next) < progress(board));

    let cells =
        (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| Position { row, col }));
    let walled = cells
        .filter(|&cell| !board.is_wall(cell))
        .filter_map(|cell| board.toggled(&[cell]));
    cut.chain(advanced).chain(walled).collect()
}
