//! A suite, made ready for any number of programs to be graded on it.

use std::collections::BTreeMap;

use std::sync::OnceLock;

use super::CaseList;
use super::features::{self, BoardFeature};
use super::suspects::Predictions;
use crate::generate::{Case, GenerateError, Group, SuiteSpec};
use crate::solver::Budget;

pub struct TestSuite {
    pub spec: SuiteSpec,
    pub cases: Vec<Case>,
    /// The indices of each group's cases.
    pub groups: BTreeMap<Group, Vec<usize>>,
    /// For each case. Only a wrong program needs them, and then the whole class shares them.
    studies: OnceLock<Vec<Study>>,
}

pub(super) struct Study {
    pub predictions: Option<Predictions>,
    pub features: Vec<BoardFeature>,
}

/// A longer suite goes on with random boards, which add much to the cost of a diagnosis and little else.
const MAX_STUDIED_CASES: usize = 200;

impl TestSuite {
    pub fn new(list: &CaseList, budget: &Budget) -> Result<Self, GenerateError> {
        let cases = list.make(budget)?;
        Ok(Self {
            spec: list.spec,
            groups: groups(&cases),
            cases,
            studies: OnceLock::new(),
        })
    }

    /// For the first cases.
    pub(super) fn studies(&self) -> &[Study] {
        let problem = self.spec.problem;
        let study = |case: &Case| Study {
            predictions: Predictions::new(&case.board, problem),
            features: features::of(&case.board, problem),
        };
        self.studies.get_or_init(|| {
            self.cases
                .iter()
                .take(MAX_STUDIED_CASES)
                .map(study)
                .collect()
        })
    }
}

/// A constant would pass a group whose cases all have one answer, as a short suite's may.
/// The cases of such groups count as assorted, and if those are alike too, they join the first group.
fn groups(cases: &[Case]) -> BTreeMap<Group, Vec<usize>> {
    let answer = |&index: &usize| cases[index].answer;
    let is_uniform = |members: &[usize]| {
        members
            .iter()
            .all(|case| answer(case) == answer(&members[0]))
    };

    let mut groups: BTreeMap<Group, Vec<usize>> = BTreeMap::new();
    for (index, case) in cases.iter().enumerate() {
        groups.entry(case.group).or_default().push(index);
    }

    let loose = groups.extract_if(.., |&group, members| {
        group == Group::Assorted || (group != Group::Own && is_uniform(members))
    });
    let assorted: Vec<_> = loose.flat_map(|(_, members)| members).collect();
    let first_generated = groups.iter_mut().find(|(group, _)| **group != Group::Own);
    match first_generated {
        _ if assorted.is_empty() => {}
        Some((_, first)) if is_uniform(&assorted) => first.extend(assorted),
        _ => _ = groups.insert(Group::Assorted, assorted),
    }
    groups
}
