//! Makes a problem's test cases from a seed. Those that catch the most bugs come first.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::case::{Case, Planned};
use super::variant::VariantCases;
use super::{Group, detours, v1, v2, v3};
use crate::generate::random::Random;
use crate::generate::{GenerateError, Generator};
use crate::judge::ProblemSpec;
use crate::puzzle::Board;
use crate::solver::{Budget, SearchError};

/// Enough for every planned case, so at this count a suite exposes every mistake and has its full breadth.
pub const DEFAULT_CASES: u64 = 100;

/// All that decides a suite's cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SuiteSpec {
    pub problem: ProblemSpec,
    pub seed: u64,
    pub generator: Generator,
}

impl SuiteSpec {
    pub fn new(problem: impl Into<ProblemSpec>, generator: Generator, seed: u64) -> Self {
        Self {
            problem: problem.into(),
            seed,
            generator,
        }
    }

    /// The first `count` cases.
    pub fn cases(self, count: usize, budget: &Budget) -> Result<Vec<Case>, GenerateError> {
        let mut cases = CaseGenerator::new(self, budget)?;
        (0..count).map(|_| cases.next_case()).collect()
    }
}

/// Distinct cases without end: the planned ones, then random ones. The first do not depend on how many are taken.
pub struct CaseGenerator<'a> {
    problem: ProblemSpec,
    usual: UsualCases,
    variant: Option<VariantCases>,
    /// Generator 3's own, and how many of them have been given.
    loop_cases: VecDeque<Planned>,
    given_loop_cases: usize,
    budget: &'a Budget,
    seen: FxHashSet<Board>,
}

impl<'a> CaseGenerator<'a> {
    pub fn new(spec: SuiteSpec, budget: &'a Budget) -> Result<Self, GenerateError> {
        let SuiteSpec {
            problem,
            seed,
            generator,
        } = spec;
        let loop_cases = match (generator, problem.max_moves) {
            (Generator::V3, Some(limit)) => v3::plan(limit, seed, budget)?,
            _ => VecDeque::new(),
        };
        let has_detours = generator == Generator::V3 && problem.base.max_moves().is_some();
        // The other cases of generator 3 are those of generator 2.
        let generator = generator.min(Generator::V2);
        let mut random = Random::new(generator, seed, problem.base.number().into());
        let mut planned = match generator {
            Generator::V1 => v1::plan(problem.base, &mut random, budget)?,
            _ => v2::plan(problem.base, &mut random, budget)?,
        };
        if let Some(case) = has_detours.then(|| detours::plan(seed)).flatten() {
            // It is the last of a default suite, in the place of the second of the two smallest boards.
            planned.insert(planned.len() - 1, case);
        }
        let variant = problem
            .is_variant()
            .then(|| VariantCases::new(problem, generator, seed, budget));
        Ok(Self {
            problem,
            usual: UsualCases { planned, random },
            variant: variant.transpose()?,
            loop_cases,
            given_loop_cases: 0,
            budget,
            seen: FxHashSet::default(),
        })
    }

    pub fn next_case(&mut self) -> Result<Case, GenerateError> {
        loop {
            self.budget.check(0)?;
            let Planned {
                label,
                group,
                board,
            } = self.next_planned()?;
            if self.seen.insert(board.clone()) {
                let name = format!("{:03}-{label}", self.seen.len());
                return Ok(Case::new(name, group, board, self.problem, self.budget)?);
            }
        }
    }

    fn next_planned(&mut self) -> Result<Planned, SearchError> {
        let place = self.seen.len();
        if let Some(planned) = self.loop_cases.pop_front_if(|_| v3::has_place(place)) {
            self.given_loop_cases += 1;
            return Ok(planned);
        }
        match &mut self.variant {
            Some(variant) => {
                let place = place.saturating_sub(self.given_loop_cases);
                variant.case_at(place, || self.usual.next(), self.budget)
            }
            None => Ok(self.usual.next()),
        }
    }
}

/// The cases of the problem as Baekjoon set it.
struct UsualCases {
    planned: VecDeque<Planned>,
    random: Random,
}

impl UsualCases {
    fn next(&mut self) -> Planned {
        if let Some(planned) = self.planned.pop_front() {
            return planned;
        }
        let size = [(); 2].map(|()| self.random.pick(&[5, 6, 7, 8, 9, 10, 10, 10]));
        Planned {
            label: "random".to_owned(),
            group: Group::Assorted,
            board: self.random.board(size),
        }
    }
}
