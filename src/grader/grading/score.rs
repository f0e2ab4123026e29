//! What passed, and what that is worth.

use std::collections::BTreeMap;

use super::TestSuite;
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::suite::Group;
use crate::grader::task::Scoring;

/// How some cases came out.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub not_run: usize,
    pub total: usize,
}

impl Tally {
    fn add(&mut self, verdict: Option<GradeVerdict>) {
        self.passed += usize::from(verdict == Some(GradeVerdict::Accepted));
        self.not_run += usize::from(verdict.is_none());
        self.total += 1;
    }

    pub fn is_perfect(self) -> bool {
        self.passed == self.total
    }

    fn share(self) -> f64 {
        self.passed as f64 / self.total as f64
    }
}

#[derive(Default)]
pub struct Scorecard {
    pub cases: Tally,
    pub groups: BTreeMap<Group, Tally>,
    /// By the number that a right output starts with.
    pub answers: BTreeMap<isize, Tally>,
}

impl Scorecard {
    /// `results` has an entry for each case that was run, at the case's place.
    pub fn new(suite: &TestSuite, results: &[Option<CaseResult>]) -> Self {
        let mut scorecard = Self::default();
        for (&group, cases) in &suite.groups {
            for &case in cases {
                let verdict = results
                    .get(case)
                    .and_then(Option::as_ref)
                    .map(CaseResult::verdict);
                scorecard.cases.add(verdict);
                scorecard.groups.entry(group).or_default().add(verdict);
                scorecard
                    .answers
                    .entry(suite.cases[case].answer)
                    .or_default()
                    .add(verdict);
            }
        }
        scorecard
    }

    pub fn perfect_groups(&self) -> usize {
        self.groups
            .values()
            .filter(|group| group.is_perfect())
            .count()
    }

    /// The mean, over the right answers, of the share of each one's cases that passed.
    pub fn mean_share(&self) -> f64 {
        self.answers
            .values()
            .map(|answer| answer.share())
            .sum::<f64>()
            / self.answers.len() as f64
    }

    /// To two decimals, rounded down so that only a perfect program has 100.
    pub fn score(&self, scoring: Scoring) -> f64 {
        let share = match scoring {
            Scoring::Cases => self.cases.share(),
            Scoring::Groups => self.perfect_groups() as f64 / self.groups.len() as f64,
            Scoring::All => f64::from(self.cases.is_perfect()),
            Scoring::Balanced if self.answers.len() == 1 => self.mean_share(),
            // A constant passes the cases of one answer, and that much earns nothing.
            Scoring::Balanced => {
                let chance = 1.0 / self.answers.len() as f64;
                ((self.mean_share() - chance) / (1.0 - chance)).max(0.0)
            }
        };
        // Without the margin, a share that is exactly 0.57 but stored a little lower would give 56.99.
        const MARGIN: f64 = 1e-7;
        (share * 10_000.0 + MARGIN).floor() / 100.0
    }
}
