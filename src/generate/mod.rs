//! Makes boards of a given difficulty from a seed.
//!
//! What a seed gives is a promise to users, so this is frozen: a change that moves the golden
//! tests belongs in a new generator version. For the same reason there is no floating point here, and
//! nothing depends on how a search finds its answer.

pub mod difficulty;
mod edits;
pub mod random;
#[cfg(test)]
mod tests;

pub use difficulty::{Boards, Wanted};

use crate::solver::SearchError;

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
