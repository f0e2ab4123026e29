//! Makes boards of a given difficulty and test suites from a seed, and shrinks counterexamples.
//!
//! What a seed gives is a promise to users, so all but `shrink` is frozen: a change that moves the golden
//! tests belongs in a new generator version. For the same reason there is no floating point here, and
//! nothing depends on how a search finds its answer.

mod case;
mod detours;
mod difficulty;
mod edits;
mod group;
mod random;
mod shrink;
mod suite;
#[cfg(test)]
mod tests;
mod v1;
mod v2;
mod v3;
mod variant;

pub use case::Case;
pub use difficulty::{Boards, Wanted};
pub use group::Group;
pub use shrink::{complexity, shrink, simplifications};
pub use suite::{DEFAULT_CASES, SuiteSpec};
pub use v2::telling_boards;
pub use variant::CASES_AROUND_THE_LIMIT;

use crate::puzzle::Board;
use crate::solver::{Budget, Options, SearchError, min_moves, min_moves_if_small};

/// A version of what a seed gives. Once released, it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Generator {
    V1 = 1,
    V2 = 2,
    V3 = 3,
}

impl Generator {
    pub const ALL: [Self; 3] = [Self::V1, Self::V2, Self::V3];
    pub const NEWEST: Self = Self::V3;

    /// Generator 3 only adds cases to a suite, so it has no boards of its own to `generate`.
    pub fn makes_boards(self) -> bool {
        self != Self::V3
    }

    pub fn numbered(number: u64) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|generator| generator.number() == number)
    }

    pub fn number(self) -> u64 {
        self as u64
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("the generator's steps ran out before it found {0}")]
    NotFound(String),
}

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
    let mut random = random::Random::new(Generator::V2, 0, 3);
    std::iter::repeat_with(move || {
        let size = [(); 2].map(|()| random.pick(&[5, 6, 7, 8, 9, 10, 10, 10]));
        random.board(size)
    })
}
