//! A task: everything that decides a score. It is written as [`TaskFields`], and checked into a [`Task`].

mod check;
mod fields;
pub mod file;
mod scoring;

pub use check::TaskError;
pub use fields::{ExactTask, TaskFields};
pub use scoring::Scoring;

use crate::generate::GenerateError;
use crate::grader::program::Language;
use crate::grader::suite::{Case, Group, SuiteSpec};
use crate::puzzle::Board;
use crate::solver::Budget;

#[derive(Clone)]
pub struct Task {
    pub cases: CaseList,
    pub scoring: Scoring,
    /// What a score of 100 is worth.
    pub points: Option<f64>,
    /// For the sources that it fits.
    pub language: Option<&'static Language>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
}

/// The part of a task that decides its cases.
#[derive(Clone, PartialEq, Eq)]
pub struct CaseList {
    pub spec: SuiteSpec,
    /// How many are generated.
    pub count: usize,
    /// The teacher's own, which come first.
    pub boards: Vec<Board>,
}

impl CaseList {
    #[cfg(test)]
    pub fn generated(spec: SuiteSpec, count: usize) -> Self {
        let boards = Vec::new();
        Self {
            spec,
            count,
            boards,
        }
    }

    pub fn total(&self) -> usize {
        self.count.saturating_add(self.boards.len())
    }

    pub fn make(&self, budget: &Budget) -> Result<Vec<Case>, GenerateError> {
        let mut cases = Vec::new();
        for (number, board) in (1..).zip(&self.boards) {
            budget.check(0)?;
            // Generated cases keep their numbers, and these sort before them.
            let name = format!("000-own-{number:04}");
            cases.push(Case::new(
                name,
                Group::Own,
                board.clone(),
                self.spec.problem,
                budget,
            )?);
        }
        if self.count > 0 {
            cases.extend(self.spec.cases(self.count, budget)?);
        }
        Ok(cases)
    }
}
