//! A problem's test cases, most telling first.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::breadth::{self, LARGEST};
use super::random::{Random, Size};
use super::traps::{self, Unexposed};
use super::{GenerateError, Wanted};
use crate::judge::mistakes::{self, Trial};
use crate::judge::{Mistake, Problem, Referee};
use crate::puzzle::Board;
use crate::solver::{Budget, SearchError};

/// Enough for every planned case, so at this count a suite exposes every mistake and has its full breadth.
pub const DEFAULT_CASES: u64 = 100;

/// Both sides of the limit of ten, on small boards and large.
const AROUND_THE_LIMIT: [(Size, u64); 6] = [
    ([6, 7], 10),
    ([6, 7], 11),
    (LARGEST, 9),
    (LARGEST, 10),
    (LARGEST, 11),
    (LARGEST, 16),
];
const DEEP: [(Size, u64); 6] = [
    ([7, 8], 24),
    (LARGEST, 33),
    (LARGEST, 42),
    (LARGEST, 51),
    (LARGEST, 60),
    (LARGEST, 64),
];

pub struct Case {
    /// Its number and what it is for, such as `007-corner-hole`.
    pub name: String,
    pub board: Board,
    /// A right output, as judge text.
    pub output: String,
}

impl Case {
    pub fn new(name: String, board: Board, problem: Problem) -> Result<Self, SearchError> {
        let output = Referee::new(&board, problem, &Budget::default())?.expected();
        Ok(Self {
            name,
            board,
            output,
        })
    }

    /// The mistakes of which some variant fails here.
    pub fn catches(&self, problem: Problem) -> Vec<&'static Mistake> {
        let trial = Trial::new(&self.board, problem);
        trial
            .map(|trial| mistakes::with_a_variant(problem, |variant| trial.exposes(variant)))
            .unwrap_or_default()
    }
}

/// Distinct cases without end: the planned ones, then random ones. The first do not depend on how many are taken.
pub struct Suite<'a> {
    problem: Problem,
    planned: VecDeque<(String, Board)>,
    random: Random,
    budget: &'a Budget,
    seen: FxHashSet<Board>,
}

impl<'a> Suite<'a> {
    pub fn new(problem: Problem, seed: u64, budget: &'a Budget) -> Result<Self, GenerateError> {
        let mut random = Random::new(seed, problem.number().into());
        let mut planned = Vec::new();
        let deep = if problem.max_moves().is_none() {
            &DEEP[..]
        } else {
            &[]
        };
        for &(size, moves) in AROUND_THE_LIMIT.iter().chain(deep) {
            let board = Wanted {
                size,
                min_moves: Some(moves),
            }
            .find(&mut random, budget, |_| true)?;
            planned.push((format!("needs-{moves}"), board));
        }
        planned.extend(breadth::cases(&mut random)?);
        planned.extend(traps::cases(problem, &mut random, budget)?);
        let planned = most_telling_first(planned, problem);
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
            let (label, board) = self
                .planned
                .pop_front()
                .unwrap_or_else(|| ("random".to_owned(), self.random_board()));
            if self.seen.insert(board.clone()) {
                return Ok(Case::new(
                    format!("{:03}-{label}", self.seen.len()),
                    board,
                    self.problem,
                )?);
            }
        }
    }

    fn random_board(&mut self) -> Board {
        let size = [(); 2].map(|()| self.random.pick(&[5, 6, 7, 8, 9, 10, 10, 10]));
        self.random.board(size)
    }
}

/// Greedily, the case that exposes most of what is left; once nothing is, the rest as they came.
fn most_telling_first(
    mut cases: Vec<(String, Board)>,
    problem: Problem,
) -> VecDeque<(String, Board)> {
    let (mut ordered, mut unexposed) = (VecDeque::new(), Unexposed::all(problem));
    loop {
        let outcomes = cases
            .iter()
            .map(|(_, board)| unexposed.after([board.clone()]))
            .enumerate();
        match outcomes.min_by_key(|(_, left)| left.extent()) {
            Some((index, left)) if left.extent() < unexposed.extent() => {
                ordered.push_back(cases.remove(index));
                unexposed = left;
            }
            _ => return ordered.into_iter().chain(cases).collect(),
        }
    }
}
