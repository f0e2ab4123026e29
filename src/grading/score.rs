//! What passed, and what that is worth.

use super::TestSuite;
use crate::generate::Group;

/// How a score of 0 to 100 comes about.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize, utoipa::ToSchema,
)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum Scoring {
    /// The share of cases passed
    Cases,
    /// The share of groups in which every case passed, so that a constant earns 0
    Groups,
    /// 100 if every case passed, else 0
    All,
}

#[derive(Clone, Copy)]
pub struct GroupScore {
    pub group: Group,
    pub passed: usize,
    pub not_run: usize,
    pub total: usize,
}

impl GroupScore {
    pub fn failed(&self) -> usize {
        self.total - self.passed - self.not_run
    }
}

pub struct Scorecard {
    pub groups: Vec<GroupScore>,
}

impl Scorecard {
    /// `has_passed` is asked about each case by its index, and gives `None` for one that was not run.
    pub(super) fn new(suite: &TestSuite, has_passed: impl Fn(usize) -> Option<bool>) -> Self {
        let groups = suite.groups.iter().map(|(&group, cases)| GroupScore {
            group,
            passed: cases
                .iter()
                .filter(|&&case| has_passed(case) == Some(true))
                .count(),
            not_run: cases
                .iter()
                .filter(|&&case| has_passed(case).is_none())
                .count(),
            total: cases.len(),
        });
        Self {
            groups: groups.collect(),
        }
    }

    pub fn passed(&self) -> usize {
        self.groups.iter().map(|group| group.passed).sum()
    }

    pub fn not_run(&self) -> usize {
        self.groups.iter().map(|group| group.not_run).sum()
    }

    pub fn is_perfect(&self) -> bool {
        self.groups.iter().all(|group| group.passed == group.total)
    }

    /// To two decimals, rounded down so that only a perfect program has 100.
    pub fn score(&self, scoring: Scoring) -> f64 {
        let cases: usize = self.groups.iter().map(|group| group.total).sum();
        let whole_groups = self
            .groups
            .iter()
            .filter(|group| group.passed == group.total);
        let (earned, possible) = match scoring {
            Scoring::Cases => (self.passed(), cases),
            Scoring::Groups => (whole_groups.count(), self.groups.len()),
            Scoring::All => (usize::from(self.passed() == cases), 1),
        };
        (earned * 10_000 / possible.max(1)) as f64 / 100.0
    }
}
