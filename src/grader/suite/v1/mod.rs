//! Generator 1: cases that catch the first fifteen mistakes of the catalogue, and some unusual boards
//! besides.

mod breadth;
mod traps;

use std::collections::VecDeque;

use super::Group;
use super::case::Planned;
use crate::generate::random::{Random, Size};
use crate::generate::{GenerateError, Wanted};
use crate::judge::Problem;
use crate::solver::Budget;
use breadth::LARGEST;
use traps::Unexposed;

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

/// The planned cases, the most telling first.
pub fn plan(
    problem: Problem,
    random: &mut Random,
    budget: &Budget,
) -> Result<VecDeque<Planned>, GenerateError> {
    let mut depths = AROUND_THE_LIMIT.to_vec();
    if problem.max_moves().is_none() {
        depths.extend(DEEP);
    }

    let mut planned = Vec::new();
    for (size, moves) in depths {
        let wanted = Wanted::exactly(size, moves);
        let board = wanted.find(random, budget, |_| true)?;
        planned.push(Planned {
            label: format!("needs-{moves}"),
            group: Group::MoveCount,
            board,
        });
    }
    planned.extend(breadth::cases(random)?);
    planned.extend(traps::cases(problem, random, budget)?);
    Ok(most_telling_first(planned, problem))
}

/// Greedily, the case that exposes most of what is left; once nothing is, the rest as they came.
fn most_telling_first(mut cases: Vec<Planned>, problem: Problem) -> VecDeque<Planned> {
    let mut ordered = VecDeque::new();
    let mut unexposed = Unexposed::all(problem);
    loop {
        let outcomes = cases
            .iter()
            .map(|case| unexposed.after([case.board.clone()]))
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
