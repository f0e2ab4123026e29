//! Finds traps: small boards on which a model of a known mistake gives a wrong answer.

use crate::generate::GenerateError;
use crate::generate::random::{Random, Size};
use crate::grader::suite::Group;
use crate::grader::suite::case::Planned;
use crate::judge::Problem;
use crate::judge::mistakes::{CATALOGUE, MistakeId, Trial, Variant};
use crate::puzzle::Board;
use crate::solver::Budget;

/// The catalogue may grow, but a seed's suite may not change.
const MISTAKES_OF_THIS_GENERATOR: usize = 15;
/// At most 42 cells, which a student can follow by hand.
const SIZES: [Size; 7] = [[5, 7], [7, 5], [5, 8], [8, 5], [6, 6], [6, 7], [7, 6]];
const MAX_TRIES: usize = 2_000_000;
/// Choosing the best of a few makes for fewer traps, which leaves more of a suite for breadth.
const CANDIDATES: usize = 6;

/// The wrong solutions that some boards have not exposed, each with its mistake's id.
#[derive(Clone)]
pub struct Unexposed {
    problem: Problem,
    variants: Vec<(MistakeId, &'static Variant)>,
}

impl Unexposed {
    pub fn all(problem: Problem) -> Self {
        let mistakes = CATALOGUE[..MISTAKES_OF_THIS_GENERATOR].iter();
        let variants = mistakes.flat_map(|mistake| {
            mistake
                .variants(problem)
                .map(|variant| (mistake.id, variant))
        });
        Self {
            problem,
            variants: variants.collect(),
        }
    }

    pub fn after(&self, boards: impl IntoIterator<Item = Board>) -> Self {
        let mut left = self.clone();
        for trial in boards
            .into_iter()
            .filter_map(|board| Trial::new(&board, self.problem))
        {
            left.variants.retain(|(_, variant)| !trial.exposes(variant));
        }
        left
    }

    /// How many mistakes and how many variants are left; less is better.
    pub fn extent(&self) -> (usize, usize) {
        (self.by_mistake().count(), self.variants.len())
    }

    fn by_mistake(&self) -> impl Iterator<Item = Self> {
        let groups = self.variants.chunk_by(|one, other| one.0 == other.0);
        groups.map(|variants| Self {
            problem: self.problem,
            variants: variants.to_vec(),
        })
    }
}

/// For each mistake in the rules, boards that expose all its variants, each in its four turns.
pub fn cases(
    problem: Problem,
    random: &mut Random,
    budget: &Budget,
) -> Result<Vec<Planned>, GenerateError> {
    let mut cases = Vec::new();
    for mut unexposed in Unexposed::all(problem).by_mistake() {
        while let Some(&(id, variant @ Variant::Rules(_))) = unexposed.variants.first() {
            budget.check(0)?;
            let name: &str = id.into();
            let boards = (0..MAX_TRIES).map(|_| {
                let size = random.pick(&SIZES);
                random.board(size)
            });
            let exposes = |board: &Board| {
                Trial::new(board, problem).is_some_and(|trial| trial.exposes(variant))
            };
            let candidates = boards
                .filter(exposes)
                .take(CANDIDATES)
                .map(|board| (unexposed.after(board.turns()), board));
            let best = candidates.min_by_key(|(left, _)| left.extent());
            let (left, trap) = best
                .ok_or_else(|| GenerateError::NotFound(format!("a board that exposes {name}")))?;
            cases.extend(trap.turns().map(|board| Planned {
                label: name.replace('_', "-"),
                group: Group::of(id),
                board,
            }));
            unexposed = left;
        }
    }
    Ok(cases)
}
