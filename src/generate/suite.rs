//! A problem's test cases, most telling first.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::case::{Case, Planned};
use super::random::Random;
use super::{GenerateError, Generator, Group, v1, v2};
use crate::judge::Problem;
use crate::puzzle::Board;
use crate::solver::Budget;

/// Enough for every planned case, so at this count a suite exposes every mistake and has its full breadth.
pub const DEFAULT_CASES: u64 = 100;

/// All that decides a suite's cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SuiteSpec {
    pub problem: Problem,
    pub seed: u64,
    pub generator: Generator,
}

impl SuiteSpec {
    /// The first `count` cases.
    pub fn cases(self, count: usize, budget: &Budget) -> Result<Vec<Case>, GenerateError> {
        let mut cases = CaseGenerator::new(self, budget)?;
        (0..count).map(|_| cases.next_case()).collect()
    }
}

/// Distinct cases without end: the planned ones, then random ones. The first do not depend on how many are taken.
pub struct CaseGenerator<'a> {
    problem: Problem,
    planned: VecDeque<Planned>,
    random: Random,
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
        let mut random = Random::new(generator, seed, problem.number().into());
        let planned = match generator {
            Generator::V1 => v1::plan(problem, &mut random, budget)?,
            Generator::V2 => v2::plan(problem, &mut random, budget)?,
        };
        Ok(Self {
            problem,
            planned,
            random,
            budget,
            seen: FxHashSet::default(),
        })
    }

    pub fn next_case(&mut self) -> Result<Case, GenerateError> {
        loop {
            self.budget.check(0)?;
            let planned = self.planned.pop_front();
            let Planned {
                label,
                group,
                board,
            } = planned.unwrap_or_else(|| self.random_case());
            if self.seen.insert(board.clone()) {
                let name = format!("{:03}-{label}", self.seen.len());
                return Ok(Case::new(name, group, board, self.problem)?);
            }
        }
    }

    fn random_case(&mut self) -> Planned {
        let size = [(); 2].map(|()| self.random.pick(&[5, 6, 7, 8, 9, 10, 10, 10]));
        Planned {
            label: "random".to_owned(),
            group: Group::Assorted,
            board: self.random.board(size),
        }
    }
}
