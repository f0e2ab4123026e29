//! The rules that a modelled solution follows, with a switch for each thing that students get wrong.

use crate::puzzle::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// The order in which tilts are tried.
    pub(super) order: [Direction; 4],
    pub(super) visited: Visited,
    /// Whether a state is marked as visited when it leaves the queue, and not when it enters.
    pub(super) marks_on_leaving: bool,
    /// Whether a win is queued like any state, and the limit is tested after the test for a win.
    /// A win on the last move then counts only if no other state of that depth comes before it.
    pub(super) tests_limit_late: bool,
    /// Whether it keeps no visited set, and only turns onto the other axis after each tilt.
    pub(super) always_turns: bool,
    pub(super) walk: Walk,
    pub(super) tilting: Tilting,
    /// The directions in which `tilting` applies. The others are right.
    pub(super) scope: &'static [Direction],
}

/// What happens in one tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tilting {
    pub collision: Collision,
    pub hole: Hole,
    pub blue_fall: BlueFall,
    pub both_falling_wins: bool,
    pub skip: Skip,
    /// Whether the letter left at red's start, and at blue's, stops a marble as a wall does.
    pub start_blocks: [bool; 2],
}

impl Rules {
    pub(super) const RIGHT: Self = Self {
        order: Direction::ALL,
        visited: Visited::Pair,
        marks_on_leaving: false,
        tests_limit_late: false,
        always_turns: false,
        walk: Walk::BreadthFirst,
        tilting: Tilting::RIGHT,
        scope: &Direction::ALL,
    };

    pub(super) fn tilting_in(&self, direction: Direction) -> &Tilting {
        if self.scope.contains(&direction) {
            &self.tilting
        } else {
            &Tilting::RIGHT
        }
    }
}

impl Tilting {
    pub const RIGHT: Self = Self {
        collision: Collision::Part([Front::Leader; 4]),
        hole: Hole::Open,
        blue_fall: BlueFall::Loses,
        both_falling_wins: false,
        skip: Skip::Never,
        start_blocks: [false; 2],
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Marble {
    Red,
    Blue,
}

/// When a state counts as seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Visited {
    Pair,
    RedCell,
    BothCells,
    EitherCell,
    /// Each cell is numbered `row * height + col`.
    ByHeight,
    /// Each cell is numbered `row + col`.
    BySum,
    /// The pair, but it cannot tell which marble is which.
    Unordered,
    /// One of red's row, red's column, blue's row and blue's column is left out.
    Without(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Walk {
    BreadthFirst,
    /// A state is never entered twice, even by a shorter way.
    DepthFirst,
    /// No more states than this are ever queued.
    ShortQueue(usize),
    /// The first move cannot be either of these.
    NeverFirst([Direction; 2]),
    /// The remaining directions are not tried after a tilt in which blue falls.
    BreakOnLoss,
    /// Nor after one that leads to a visited state.
    BreakOnVisited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Collision {
    /// Both roll freely and are then parted; for each direction, the one that is put in front.
    Part([Front; 4]),
    /// This one rolls, as far as the other lets it, and then the other.
    OneByOne(Marble),
    Overlap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Front {
    Leader,
    Follower,
    Always(Marble),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Hole {
    Open,
    PluggedByRed,
    /// Takes only a marble that stops on it, and any that rolled to the same cell.
    AtRest,
    /// The same, but the marbles are parted first.
    AtRestAfterParting,
    /// Or they are parted last, and one that is put back onto the hole stays there.
    AtRestBeforeParting,
    /// Red rolls on with a flag set, and wins only if the pair where they stop is unvisited.
    FlaggedThenVisited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum BlueFall {
    Loses,
    Vanishes,
    RestsOnTheHole,
    EndsTheSearch,
    /// But only when red falls in the same tilt.
    EndsTheSearchWithRed,
}

/// Tilts that are dropped because a marble did not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Skip {
    Never,
    IfStill(Marble),
    IfBlueStillUnlessWon,
    IfEitherStill,
}
