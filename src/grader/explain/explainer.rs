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

    /// The failures that advice may be about.
    pub(super) fn failures_to_show(&self) -> impl DoubleEndedIterator<Item = &CaseResult> {
        let extras = self
            .extras
            .iter()
            .filter(|_| !self.studied.has_only_given_boards);
        self.cases().chain(extras).filter(|result| !result.passed())
    }

    /// The board that a grade shows.
    pub fn counterexample(&self) -> Option<&CaseResult> {
        self.simplest_like_the_first(self.failures_to_show())
    }

    /// The board that the rounds go on from.
    pub(super) fn simplest_failure(&self) -> Option<&CaseResult> {
        self.simplest_like_the_first(self.all())
    }

    /// Of the boards that fail as the first failing case does. Ties go to the board tried last.
    fn simplest_like_the_first<'r>(
        &self,
        results: impl DoubleEndedIterator<Item = &'r CaseResult>,
    ) -> Option<&'r CaseResult> {
        let verdict = self.failed_cases().next()?.verdict();
        let alike = results.filter(|result| result.verdict() == verdict);
        alike.rev().min_by_key(|result| complexity(&result.board))
    }
}
