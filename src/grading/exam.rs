//! A suite, made ready for any number of programs to be graded on it.

use std::collections::BTreeMap;

use std::sync::OnceLock;

use super::suspects::Predictions;
use super::traits::{self, Trait};
use crate::generate::{Case, GenerateError, Group, Recipe};
use crate::solver::Budget;

pub struct Exam {
    pub recipe: Recipe,
    pub cases: Vec<Case>,
    /// The indices of each group's cases.
    pub groups: BTreeMap<Group, Vec<usize>>,
    /// For each case. Only a wrong program needs them, and then the whole class shares them.
    studies: OnceLock<Vec<Study>>,
}

pub(super) struct Study {
    pub predictions: Option<Predictions>,
    pub traits: Vec<Trait>,
}

/// A longer suite goes on with random boards, which add much to the cost of a diagnosis and little else.
const MAX_STUDIED_CASES: usize = 200;

impl Exam {
    pub fn new(recipe: Recipe, count: usize, budget: &Budget) -> Result<Self, GenerateError> {
        let cases = recipe.cases(count, budget)?;
        Ok(Self {
            recipe,
            groups: groups(&cases),
            cases,
            studies: OnceLock::new(),
        })
    }

    /// For the first cases.
    pub(super) fn studies(&self) -> &[Study] {
        let problem = self.recipe.problem;
        let study = |case: &Case| Study {
            predictions: Predictions::new(&case.board, problem),
            traits: traits::of(&case.board, problem),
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
    let answer = |&index: &usize| cases[index].output.lines().next();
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
        group == Group::Assorted || is_uniform(members)
    });
    let assorted: Vec<_> = loose.flat_map(|(_, members)| members).collect();
    match groups.first_entry() {
        Some(first) if is_uniform(&assorted) => first.into_mut().extend(assorted),
        _ => _ = groups.insert(Group::Assorted, assorted),
    }
    groups
}
