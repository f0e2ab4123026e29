//! Makes boards of a given difficulty and test suites from a seed, and shrinks counterexamples.
//!
//! What a seed gives is a promise to users, so all but `shrink` is frozen: a change that moves the golden
//! tests belongs in a new generator version. For the same reason there is no floating point here, and
//! nothing depends on how a search finds its answer.

mod breadth;
mod difficulty;
mod edits;
mod random;
mod shrink;
mod suite;
#[cfg(test)]
mod tests;
mod traps;

pub use difficulty::{Boards, Wanted};
pub use shrink::shrink;
pub use suite::{Case, DEFAULT_CASES, Suite};

use crate::puzzle::Board;
use crate::solver::{Options, SearchError, min_moves};

/// The only version so far, and the default for ever.
pub const GENERATOR: u64 = 1;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("the generator's steps ran out before it found {0}")]
    NotFound(String),
}

/// The minimum with no limit. A search with no budget cannot fail.
fn depth(board: &Board) -> Option<usize> {
    min_moves(board, &Options::default()).ok().flatten()
}
