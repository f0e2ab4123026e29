//! Makes test suites from a seed, and shrinks counterexamples. All but `shrink` is frozen, as `generate` is.

mod case;
mod detours;
mod group;
mod resize;
mod shrink;
mod spec;
#[cfg(test)]
mod tests;
mod v1;
mod v2;
mod v3;
mod variant;

pub use case::Case;
pub use group::Group;
pub use shrink::{complexity, shrink, simplifications};
pub use spec::{DEFAULT_CASES, SuiteSpec};
pub use v2::telling_boards;
pub use variant::CASES_AROUND_THE_LIMIT;

use crate::generate::Generator;
use crate::generate::random::Random;
use crate::puzzle::Board;
use crate::solver::{Budget, Options, SearchError, min_moves, min_moves_if_small};

/// The minimum with no limit, on a board of the judge's sizes.
pub fn depth(board: &Board) -> Option<usize> {
    debug_assert!(board.walls().is_small(), "a larger board needs a budget");
    min_moves_if_small(board).flatten()
}

/// The same on a board of any size.
fn depth_within(board: &Board, budget: &Budget) -> Result<Option<usize>, SearchError> {
    if let Some(depth) = min_moves_if_small(board) {
        return Ok(depth);
    }
    // A search that is over at once never checks, but setting it up is work too.
    budget.check(0)?;
    min_moves(board, &Options::bounded(None, budget))
}

/// The same random boards every time, of the judge's sizes.
pub fn ordinary_boards() -> impl Iterator<Item = Board> {
    let mut random = Random::new(Generator::V2, 0, 3);
    std::iter::repeat_with(move || {
        let size = [(); 2].map(|()| random.pick(&[5, 6, 7, 8, 9, 10, 10, 10]));
        random.board(size)
    })
}
