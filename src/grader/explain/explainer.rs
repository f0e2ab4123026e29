//! One program's results on a suite, and on the further boards that explain its failure.
//!
//! `rounds` chooses those boards, and `explanation` reads the cause from the results.

use super::StudiedCases;
use super::suspects::Predictions;
use crate::grader::run::CaseResult;
use crate::grader::suite::complexity;
use crate::solver::Budget;

pub struct Explainer<'a> {
    pub(super) studied: &'a StudiedCases,
    /// When it stops, the explanation is cut short. The score needs none of it.
    pub(super) budget: &'a Budget,
    /// One for each case; `None` if it was not run.
    pub(super) results: Vec<Option<CaseResult>>,
    /// On further boards. They can improve the counterexample and the explanation, but never change
    /// the verdict or the score.
    pub(super) extras: Vec<CaseResult>,
    /// One for each extra.
    pub(super) predictions: Vec<Option<Predictions>>,
    pub(super) rounds: usize,
}

impl<'a> Explainer<'a> {
    pub fn new(
        studied: &'a StudiedCases,
        results: Vec<Option<CaseResult>>,
        budget: &'a Budget,
    ) -> Self {
        Self {
            studied,
            budget,
            results,
            extras: Vec::new(),
            predictions: Vec::new(),
            rounds: 0,
        }
    }

    pub fn add_round(&mut self, results: Vec<CaseResult>) {
        let predict = |result: &CaseResult| Predictions::new(&result.board, self.studied.problem);
        self.predictions.extend(results.iter().map(predict));
        self.extras.extend(results);
        self.rounds += 1;
    }

    pub fn results(&self) -> &[Option<CaseResult>] {
        &self.results
    }

    /// The cases that were run.
    pub(super) fn cases(&self) -> impl DoubleEndedIterator<Item = &CaseResult> {
        self.results.iter().flatten()
    }

    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = &CaseResult> {
        self.cases().chain(&self.extras)
    }

    pub fn failed_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases().filter(|result| !result.passed())
    }

    /// Of the boards that fail as the first failing case does. Ties go to the board tried last.
    pub fn simplest_failure(&self) -> Option<&CaseResult> {
        let verdict = self.failed_cases().next()?.verdict();
        let alike = self.all().filter(|result| result.verdict() == verdict);
        alike.rev().min_by_key(|result| complexity(&result.board))
    }
}
