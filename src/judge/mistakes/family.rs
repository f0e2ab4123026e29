//! Every way in which a program could have a mistake.
//!
//! Programs with the same mistake differ in their habits, such as the order of their directions, and so
//! print different wrong numbers. Each habit is a *dimension*: a function that turns one model into all
//! its forms. Every dimension is applied to every mistake, wherever it can change what is printed.

use rustc_hash::FxHashSet;

use super::rules::{BlueFall, Collision, Front, Hole, Rules, Tilting, Visited, Walk};
use super::{Mistake, Trial, Variant};
use crate::judge::ProblemSpec;
use crate::puzzle::Direction;

const DIMENSIONS: [fn(Model) -> Vec<Model>; 5] =
    [scopes, limit_tests, markings, turnings, direction_orders];

/// One wrong solution to one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    rules: Rules,
    /// The most moves that it tries, and the most that it should.
    depth: usize,
    limit: usize,
}

impl Mistake {
    /// All its models in a problem.
    pub(crate) fn family(&self, problem: ProblemSpec) -> Vec<Model> {
        let variants = self.variants.iter().chain(&self.later_variants);
        let mut models: Vec<_> = variants
            .filter_map(|variant| Model::of(variant, problem))
            .collect();
        for dimension in DIMENSIONS {
            let mut known = FxHashSet::default();
            let widened = models.into_iter().flat_map(dimension);
            models = widened.filter(|&model| known.insert(model)).collect();
        }
        models
    }
}

impl Model {
    /// `None` if the variant is no mistake in this problem.
    fn of(variant: &Variant, problem: ProblemSpec) -> Option<Self> {
        let limit = problem.max_moves.map_or(usize::MAX, |limit| limit as usize);
        let (rules, depth) = match *variant {
            Variant::Limit(error) => {
                problem.max_moves?;
                (Rules::RIGHT, limit.saturating_add_signed(error))
            }
            // One move short of the limit is a mistake of its own.
            Variant::Cap(depth) if depth + 1 >= limit => return None,
            Variant::Cap(depth) => (Rules::RIGHT, depth),
            Variant::Rules(rules) => (rules, limit),
        };
        Some(Self {
            rules,
            depth,
            limit,
        })
    }

    fn with(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The first token of its output.
    pub fn prints(&self, trial: &Trial) -> isize {
        // A slip in the limit alone needs a search of its own only at the very depth in dispute.
        let is_in_dispute = self.rules.tests_limit_late && trial.min_moves() == Some(self.depth);
        if self.slips_in_the_limit() && !is_in_dispute {
            return trial.printed_within(self.depth);
        }
        if self.only_loses_solutions() && trial.min_moves().is_none_or(|moves| moves > self.depth) {
            return trial.problem.first_token(None);
        }
        let moves = self.rules.search(&trial.grid, self.depth);
        trial.problem.first_token(moves)
    }

    /// The one direction or axis in which it is wrong, if the others are right.
    pub fn directions(&self) -> Option<&'static [Direction]> {
        let is_wrong = |direction: &Direction| {
            let tilting = self.rules.tilting_in(*direction);
            match (self.rules.walk, tilting.collision) {
                (Walk::NeverFirst(barred), _) => barred.contains(direction),
                (_, Collision::Part(fronts)) if fronts != [Front::Leader; 4] => {
                    fronts[*direction as usize] != Front::Leader
                }
                _ => *tilting != Tilting::RIGHT,
            }
        };
        let wrong: Vec<_> = Direction::ALL.into_iter().filter(is_wrong).collect();
        Direction::SCOPES.into_iter().find(|&scope| scope == wrong)
    }

    /// Whether no one program can be both, as none rolls red first and blue first in the same tilt.
    pub fn contradicts(&self, other: &Self) -> bool {
        let collide_differently = |direction| {
            let [ours, theirs] = [self, other].map(|model| model.wrong_collision_in(direction));
            ours.zip(theirs)
                .is_some_and(|(ours, theirs)| ours != theirs)
        };
        (self.slips_in_the_limit() && other.slips_in_the_limit())
            || Direction::ALL.into_iter().any(collide_differently)
    }

    fn wrong_collision_in(&self, direction: Direction) -> Option<Collision> {
        match self.rules.tilting_in(direction).collision {
            Collision::Part(fronts) if fronts[direction as usize] == Front::Leader => None,
            wrong => Some(wrong),
        }
    }

    /// How many things must be just so for a program to behave like it. Fewer is likelier.
    pub fn assumptions(&self) -> usize {
        usize::from(self.directions().is_some())
            + usize::from(self.depends_on_order())
            + usize::from(self.rules.marks_on_leaving || self.rules.always_turns)
    }

    /// Whether every sequence that it finds really wins.
    fn only_loses_solutions(&self) -> bool {
        let tilting = self.rules.tilting;
        self.gives_up() || tilting == Tilting::RIGHT || tilting.hole == Hole::FlaggedThenVisited
    }

    /// Whether it could print this number at all, which takes no search to tell.
    pub fn may_print(&self, trial: &Trial, number: isize) -> bool {
        let right = trial.printed_within(self.depth);
        let is_too_good = number != trial.problem.first_token(None)
            && (right == trial.problem.first_token(None) || number < right);
        !(self.only_loses_solutions() && is_too_good)
    }

    fn slips_in_the_limit(&self) -> bool {
        self.depth != self.limit || self.rules.tests_limit_late
    }

    /// Whether the visited set can cost it a solution.
    fn depends_on_marking(&self) -> bool {
        let Rules { visited, walk, .. } = self.rules;
        visited != Visited::Pair
            || matches!(walk, Walk::BreakOnVisited | Walk::ShortQueue(_))
            || self.rules.tilting.hole == Hole::FlaggedThenVisited
    }

    fn gives_up(&self) -> bool {
        matches!(
            self.rules.tilting.blue_fall,
            BlueFall::EndsTheSearch | BlueFall::EndsTheSearchWithRed
        )
    }

    fn depends_on_order(&self) -> bool {
        self.gives_up()
            || self.depends_on_marking()
            || self.rules.tests_limit_late
            || matches!(self.rules.walk, Walk::BreakOnLoss | Walk::DepthFirst)
    }
}

/// A slip in a tilt may be in every direction, in one axis, or in one direction.
fn scopes(model: Model) -> Vec<Model> {
    let rules = model.rules;
    let confine = |scope: &'static [Direction]| match rules.tilting.collision {
        // These are listed by direction, so equal models must come out equal.
        Collision::Part(mut fronts) if fronts != [Front::Leader; 4] => {
            for direction in Direction::ALL {
                if !scope.contains(&direction) {
                    fronts[direction as usize] = Front::Leader;
                }
            }
            let collision = Collision::Part(fronts);
            let tilting = Tilting {
                collision,
                ..rules.tilting
            };
            Rules { tilting, ..rules }
        }
        _ => Rules { scope, ..rules },
    };
    let confined = Direction::SCOPES.into_iter().map(confine);
    let wrong = confined.filter(|rules| rules.tilting != Tilting::RIGHT);
    let mut models = vec![model];
    models.extend(wrong.map(|rules| model.with(rules)));
    models
}

/// A wrong limit may be tested after the win. Some wins at the depth in dispute are then found.
fn limit_tests(model: Model) -> Vec<Model> {
    if !model.slips_in_the_limit() {
        return vec![model];
    }
    let late = Model {
        rules: Rules {
            tests_limit_late: true,
            ..model.rules
        },
        depth: model.depth + usize::from(model.depth < model.limit),
        ..model
    };
    // With no limit at all, there is none to test.
    match late.depth > isize::MAX.cast_unsigned() {
        true => vec![model],
        false => vec![model, late],
    }
}

/// States may be marked on entering the queue, or on leaving it.
fn markings(model: Model) -> Vec<Model> {
    if !model.depends_on_marking() {
        return vec![model];
    }
    let late = Rules {
        marks_on_leaving: true,
        ..model.rules
    };
    vec![model, model.with(late)]
}

/// In place of a visited set, a search may never tilt twice in a row on one axis.
fn turnings(model: Model) -> Vec<Model> {
    let needs_a_visited_set = model.depends_on_marking() || model.rules.walk == Walk::DepthFirst;
    if needs_a_visited_set || model.gives_up() || model.slips_in_the_limit() {
        return vec![model];
    }
    let turning = Rules {
        always_turns: true,
        ..model.rules
    };
    vec![model, model.with(turning)]
}

/// The directions may be tried in any order.
fn direction_orders(model: Model) -> Vec<Model> {
    if !model.depends_on_order() {
        return vec![model];
    }
    let in_order = |order| Rules {
        order,
        ..model.rules
    };
    let rules = Direction::orders().into_iter().map(in_order);
    rules.map(|rules| model.with(rules)).collect()
}
