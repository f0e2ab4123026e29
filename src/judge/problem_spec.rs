//! A problem with the limits that apply to it, which a task may change.

use super::Problem;

/// Baekjoon's limit on a board's rows and columns.
pub const USUAL_MAX_SIDE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProblemSpec {
    /// It decides what is printed.
    pub base: Problem,
    pub max_moves: Option<u64>,
    pub max_side: usize,
}

impl From<Problem> for ProblemSpec {
    fn from(base: Problem) -> Self {
        Self {
            base,
            max_moves: base.max_moves(),
            max_side: USUAL_MAX_SIDE,
        }
    }
}

impl ProblemSpec {
    /// Whether a limit differs from Baekjoon's.
    #[cfg(feature = "server")]
    pub fn is_variant(self) -> bool {
        self != self.base.into()
    }

    pub fn first_token(self, min_moves: Option<usize>) -> isize {
        self.base.first_token(min_moves)
    }
}
