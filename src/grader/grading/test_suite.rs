//! A suite's cases, with what the grading of many programs on them can share.

use std::collections::BTreeMap;

use crate::generate::GenerateError;
use crate::grader::explain::StudiedCases;
use crate::grader::suite::{Case, Group, SuiteSpec};
use crate::grader::task::CaseList;
use crate::solver::Budget;

pub struct TestSuite {
    pub spec: SuiteSpec,
    pub cases: Vec<Case>,
    /// The indices of each group's cases.
    pub groups: BTreeMap<Group, Vec<usize>>,
    pub studied: StudiedCases,
}

impl TestSuite {
    pub fn new(list: &CaseList, budget: &Budget) -> Result<Self, GenerateError> {
        let cases = list.make(budget)?;
        Ok(Self {
            spec: list.spec,
            groups: groups(&cases),
            studied: StudiedCases::new(list.spec.problem, &cases),
            cases,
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
