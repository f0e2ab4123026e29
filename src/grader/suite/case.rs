//! One test case.

use super::Group;
use crate::judge::mistakes::{self, Trial};
use crate::judge::{Checker, Mistake, ProblemSpec};
use crate::puzzle::Board;
use crate::solver::{Budget, SearchError};

/// A case before it has its number.
pub(super) struct Planned {
    pub label: String,
    pub group: Group,
    pub board: Board,
}

pub struct Case {
    /// Its number and what it is for, such as `007-corner-hole`.
    pub name: String,
    pub group: Group,
    pub board: Board,
    /// A right output, as judge text.
    pub output: String,
    /// The number that it starts with.
    pub answer: isize,
}

impl Case {
    pub fn new(
        name: String,
        group: Group,
        board: Board,
        problem: ProblemSpec,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let checker = Checker::new(&board, problem, budget)?;
        let output = checker.expected();
        let answer = checker.right_number();
        Ok(Self {
            name,
            group,
            board,
            output,
            answer,
        })
    }

    /// The mistakes of which some variant fails here.
    pub fn catches(&self, problem: ProblemSpec) -> Vec<&'static Mistake> {
        let trial = Trial::new(&self.board, problem);
        trial
            .map(|trial| mistakes::with_a_variant(problem, |variant| trial.exposes(variant)))
            .unwrap_or_default()
    }
}
