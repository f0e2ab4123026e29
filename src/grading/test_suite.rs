//! A suite's cases, with what the grading of many programs on them can share.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::CaseList;
use super::suspects::Predictions;
use crate::generate::{Case, GenerateError, Generator, Group, SuiteSpec};
use crate::solver::Budget;

pub struct TestSuite {
    pub spec: SuiteSpec,
    pub cases: Vec<Case>,
    /// The indices of each group's cases.
    pub groups: BTreeMap<Group, Vec<usize>>,
    /// For each case. Only a wrong program needs them, and then the whole class shares them.
    predictions: OnceLock<Vec<Option<Predictions>>>,
    other_generators_answers: OnceLock<Vec<isize>>,
}

/// A longer suite goes on with random boards, which add much to the cost of a diagnosis and little else.
pub const MAX_STUDIED_CASES: usize = 200;
/// Enough cases to recognise a suite by its answers.
const RECOGNISED_CASES: usize = 20;

impl TestSuite {
    pub fn new(list: &CaseList, budget: &Budget) -> Result<Self, GenerateError> {
        let cases = list.make(budget)?;
        Ok(Self {
            spec: list.spec,
            groups: groups(&cases),
            cases,
            predictions: OnceLock::new(),
            other_generators_answers: OnceLock::new(),
        })
    }

    /// For the first cases.
    pub(super) fn predictions(&self) -> &[Option<Predictions>] {
        let predict = |case: &Case| Predictions::new(&case.board, self.spec.problem);
        let studied = self.cases.iter().take(MAX_STUDIED_CASES);
        self.predictions
            .get_or_init(|| studied.map(predict).collect())
    }

    pub(super) fn other_generator(&self) -> Generator {
        match self.spec.generator {
            Generator::V1 => Generator::V2,
            Generator::V2 => Generator::V1,
        }
    }

    /// The answers to the first cases that the other generator makes of the same seed. There are
    /// none for a task with limits of its own, which no suite without a task can be mistaken for.
    pub(super) fn other_generators_answers(&self) -> &[isize] {
        self.other_generators_answers.get_or_init(|| {
            if self.spec.problem.is_variant() {
                return Vec::new();
            }
            let other = SuiteSpec {
                generator: self.other_generator(),
                ..self.spec
            };
            let cases = other.cases(RECOGNISED_CASES, &Budget::default());
            cases.iter().flatten().map(|case| case.answer).collect()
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
