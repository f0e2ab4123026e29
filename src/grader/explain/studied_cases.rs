//! The cases of a suite that explanations look at, with what the models of mistakes print on them.

use std::sync::OnceLock;

use super::suspects::Predictions;
use crate::grader::suite::{Case, Group};
use crate::judge::ProblemSpec;
use crate::puzzle::Board;

/// A longer suite goes on with random boards, which add much to the cost of a diagnosis and little else.
pub const MAX_STUDIED_CASES: usize = 200;

pub struct StudiedCases {
    pub(super) problem: ProblemSpec,
    /// Whether the suite has no generated case, so that the caller asks about its own boards alone.
    pub(super) has_only_given_boards: bool,
    boards: Vec<Board>,
    /// Only a wrong program needs them, and then the whole class shares them.
    predictions: OnceLock<Vec<Option<Predictions>>>,
}

impl StudiedCases {
    pub fn new(problem: ProblemSpec, cases: &[Case]) -> Self {
        let studied = cases.iter().take(MAX_STUDIED_CASES);
        Self {
            problem,
            has_only_given_boards: cases.iter().all(|case| case.group == Group::Own),
            boards: studied.map(|case| case.board.clone()).collect(),
            predictions: OnceLock::new(),
        }
    }

    pub(super) fn predictions(&self) -> &[Option<Predictions>] {
        let predict = |board| Predictions::new(board, self.problem);
        self.predictions
            .get_or_init(|| self.boards.iter().map(predict).collect())
    }
}
