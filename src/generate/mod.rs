//! Makes boards of a given difficulty from a seed.
//!
//! What a seed gives is a promise to users, so this is frozen: a change that moves the golden
//! tests belongs in a new generator version. For the same reason there is no floating point here, and
//! nothing depends on how a search finds its answer.

pub mod difficulty;
mod distinct;
mod edits;
mod levels;
mod quality;
pub mod random;
#[cfg(test)]
mod tests;

pub use difficulty::{Boards, Wanted};
pub use distinct::Distinct;
pub use levels::{Lengths, LevelSpec, Levels};
pub use quality::Filters;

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
    #[error("no board can meet this request, since {0}")]
    Impossible(String),
    #[error(
        "found only {found} of the {wanted} boards: the generator ran out of {} by {} boards that {need}",
        size[0],
        size[1]
    )]
    TooFew {
        found: usize,
        wanted: usize,
        size: random::Size,
        need: String,
    },
    #[error(
        "`tidy` looks at every state, and a board of this size has over {0}; ask for smaller boards"
    )]
    TooManyStates(usize),
}
