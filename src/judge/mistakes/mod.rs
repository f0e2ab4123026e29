//! Runnable models of the mistakes that real solutions make.
//!
//! A *mistake* has an id and a sentence. Each of its *variants* is one wrong solution that we can run.
//! A grade compares a program with the variants in every way that they could be written: see `family`.

mod catalogue;
#[cfg(feature = "server")]
mod family;
mod grid;
mod model;
mod rules;
#[cfg(test)]
mod tests;

pub use catalogue::{CATALOGUE, MistakeId};
#[cfg(feature = "server")]
pub(crate) use family::Model;
use grid::Grid;
use rules::Rules;

use super::ProblemSpec;
use crate::puzzle::Board;
use crate::solver::min_moves_if_small;

/// A known way to get the puzzle wrong.
#[derive(Debug)]
pub struct Mistake {
    pub(crate) id: MistakeId,
    description: &'static str,
    /// One for each direction, cap or search order in which the mistake can be made.
    variants: Vec<Variant>,
    /// Those made in one direction only, which generator 2 also sets traps for.
    #[cfg_attr(
        not(any(test, feature = "server")),
        expect(dead_code, reason = "only generator 2 needs them")
    )]
    one_way_variants: Vec<Variant>,
    /// Those that no generator knows. Only a grade tries them.
    later_variants: Vec<Variant>,
}

impl Mistake {
    /// Its name in the HTTP API, such as `visited_red_only`.
    pub fn id(&self) -> &'static str {
        self.id.into()
    }

    /// One sentence that a student can act on.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The variants that can show in a problem.
    pub(crate) fn variants(
        &self,
        problem: impl Into<ProblemSpec>,
    ) -> impl Iterator<Item = &Variant> {
        let problem = problem.into();
        self.variants.iter().filter(move |variant| match variant {
            Variant::Limit(_) => problem.max_moves.is_some(),
            Variant::Cap(_) => problem.max_moves.is_none(),
            Variant::Rules(_) => true,
        })
    }

    /// The same, and those in one direction only.
    #[cfg(feature = "server")]
    pub(crate) fn all_variants(
        &self,
        problem: impl Into<ProblemSpec>,
    ) -> impl Iterator<Item = &Variant> {
        self.variants(problem).chain(&self.one_way_variants)
    }
}

/// One wrong solution.
#[derive(Debug)]
pub(crate) enum Variant {
    /// Right but for its move limit, which is off by this much.
    Limit(isize),
    /// Right, but it gives up after this many moves where the problem has no limit.
    Cap(usize),
    Rules(Rules),
}

/// The mistakes of which some variant passes `test`.
pub(crate) fn with_a_variant(
    problem: ProblemSpec,
    mut test: impl FnMut(&Variant) -> bool,
) -> Vec<&'static Mistake> {
    CATALOGUE
        .iter()
        .filter(|mistake| mistake.variants(problem).any(&mut test))
        .collect()
}

/// A board, ready for wrong solutions to be run on it.
pub(crate) struct Trial {
    grid: Grid,
    problem: ProblemSpec,
    /// The true minimum with no limit, which all the variants of the limit share.
    min_moves: Option<usize>,
}

impl Trial {
    /// Only a small board is cheap enough.
    pub fn new(board: &Board, problem: impl Into<ProblemSpec>) -> Option<Self> {
        Some(Self {
            grid: Grid::new(board)?,
            problem: problem.into(),
            min_moves: min_moves_if_small(board)?,
        })
    }

    /// The first token of that solution's output.
    pub fn printed_by(&self, variant: &Variant) -> isize {
        match *variant {
            Variant::Limit(error) => self.printed_within(self.limit().saturating_add_signed(error)),
            Variant::Cap(limit) => self.printed_within(limit),
            Variant::Rules(rules) => self
                .problem
                .first_token(rules.search(&self.grid, self.limit())),
        }
    }

    #[cfg(feature = "server")]
    pub fn exposes(&self, variant: &Variant) -> bool {
        self.printed_by(variant) != self.right_number()
    }

    #[cfg(feature = "server")]
    pub fn right_number(&self) -> isize {
        self.printed_within(self.limit())
    }

    /// The true minimum, whatever the limit.
    pub fn min_moves(&self) -> Option<usize> {
        self.min_moves
    }

    fn printed_within(&self, limit: usize) -> isize {
        self.problem
            .first_token(self.min_moves().filter(|&moves| moves <= limit))
    }

    fn limit(&self) -> usize {
        self.problem
            .max_moves
            .map_or(usize::MAX, |limit| limit as usize)
    }
}
