//! Breadth-first search for boards over 16 by 16, which can have millions of states.
//!
//! It runs in rounds. Each has a bound on the length, and drops a state when the moves made, plus
//! the least that it still needs, are over it. No state of a sequence within the bound is dropped,
//! so the first win is still the alphabetically first shortest.
//!
//! That least count follows each marble alone. It is far too low when the two are hard to bring
//! together, and then the rounds would be many. So they give way to one search from both ends, the
//! [`Meeting`].

use super::backward::Backward;
use super::forward::{FirstMoves, Forward, Gate};
use super::lanes::Pair;
use super::lanes::{Lanes, Tilted};
use super::meeting::Meeting;
use super::pair_set::PairSet;
use super::perimeter::Perimeter;
use super::reach::Reach;
use super::{Budget, Search, SearchError};
use crate::puzzle::{Board, Direction};

/// A proof that a board is unsolvable costs more for each state, so it gets only a share of a
/// round's states.
const STATES_PER_PROOF_STATE: usize = 16;
const MIN_PROOF_STATES: usize = 256;
const MAX_PROOF_STATES: usize = 16_384;

/// After how many states for each lane the costlier methods are worth setting up.
#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    pub before_reach: usize,
    pub before_meeting: usize,
    /// Between renewals of the bounds, in the search from both ends.
    pub before_renewal: usize,
}

impl Thresholds {
    pub const USUAL: Self = Self {
        before_reach: 2,
        before_meeting: 16,
        before_renewal: 128,
    };

    /// So that small boards put every method to the test.
    #[cfg(test)]
    pub const NONE: Self = Self {
        before_reach: 0,
        before_meeting: 0,
        before_renewal: 0,
    };
}

pub(super) fn search(board: &Board, limit: u32, budget: &Budget) -> Result<Search, SearchError> {
    search_with(board, limit, budget, Thresholds::USUAL)
}

pub(super) fn search_with(
    board: &Board,
    limit: u32,
    budget: &Budget,
    thresholds: Thresholds,
) -> Result<Search, SearchError> {
    let lanes = Lanes::new(board);
    let mut explorer = Explorer::new(&lanes, budget, thresholds, false);
    let moves = explorer.find(&lanes.first_tilts(), limit)?;
    Ok(Search {
        moves,
        states_explored: explorer.states_explored as u64,
    })
}

pub(super) struct Explorer<'a> {
    lanes: &'a Lanes,
    budget: &'a Budget,
    thresholds: Thresholds,
    keeps_levels: bool,
    backward: Backward,
    reach: Option<Reach>,
    forward: Forward<'a>,
    /// If the last search went from both ends.
    perimeter: Option<Perimeter<'a>>,
    pub states_explored: usize,
    states_before_meeting: usize,
}

enum Round {
    Won(Vec<Direction>),
    /// No win, but a higher bound would let more states in.
    CutByBound,
    /// No win, under any bound.
    Exhausted,
    /// Given up, in favour of the search from both ends.
    TooCostly,
}

impl<'a> Explorer<'a> {
    pub fn new(
        lanes: &'a Lanes,
        budget: &'a Budget,
        thresholds: Thresholds,
        keeps_levels: bool,
    ) -> Self {
        Self {
            lanes,
            budget,
            thresholds,
            keeps_levels,
            backward: Backward::new(lanes),
            reach: None,
            forward: Forward::new(lanes, keeps_levels),
            perimeter: None,
            states_explored: 0,
            states_before_meeting: usize::MAX,
        }
    }

    /// The alphabetically first shortest sequence that begins with one of `first_moves`.
    pub fn find(
        &mut self,
        first_moves: FirstMoves<'_>,
        limit: u32,
    ) -> Result<Option<Vec<Direction>>, SearchError> {
        self.perimeter = None;
        let least = first_moves.iter().filter_map(|&(_, tilted)| match tilted {
            Tilted::Won => Some(1),
            Tilted::To(pair) => Some(1 + u32::from(self.backward.bounds.of(pair))),
            Tilted::Lost => None,
        });
        let Some(least) = least.min().filter(|&least| least <= limit) else {
            return Ok(None);
        };

        let mut bound = RisingBound::starting_at(least);
        loop {
            let round = self.run_round(first_moves, bound.moves.min(limit))?;
            let states = self.forward.states_explored();
            self.states_explored += states;

            match round {
                Round::Won(moves) => return Ok(Some(moves)),
                Round::Exhausted => return Ok(None),
                Round::CutByBound if bound.moves >= limit || self.is_hopeless(states) => {
                    return Ok(None);
                }
                Round::CutByBound => bound.raise_after(states),
                Round::TooCostly => {}
            }
            self.narrow_help();
            if self.states_explored >= self.states_before_meeting
                && let Some(reach) = self.reach.clone()
            {
                return self.meet(&reach, first_moves, least, limit);
            }
        }
    }

    fn run_round(&mut self, first_moves: FirstMoves<'_>, bound: u32) -> Result<Round, SearchError> {
        let mut gate = Gate::new(&self.backward.bounds, bound);
        let mut win = self.forward.begin(first_moves, &mut gate)?;
        while win.is_none() && !self.forward.level.is_empty() {
            if self.states_explored + self.forward.states_explored() >= self.states_before_meeting {
                return Ok(Round::TooCostly);
            }
            win = self
                .forward
                .advance(&mut gate, self.budget, self.backward.bytes())?;
        }
        Ok(match win {
            Some(moves) => Round::Won(moves),
            None if gate.has_cut => Round::CutByBound,
            None => Round::Exhausted,
        })
    }

    fn is_hopeless(&self, states_in_round: usize) -> bool {
        let allowance = MAX_PROOF_STATES.min(states_in_round / STATES_PER_PROOF_STATE);
        allowance >= MIN_PROOF_STATES && self.backward.proves_unsolvable(self.lanes, allowance)
    }

    /// From now on, help counts only in the lanes that both marbles can reach.
    fn narrow_help(&mut self) {
        let lanes = self.lanes.count();
        if self.reach.is_some() || self.states_explored < self.thresholds.before_reach * lanes {
            return;
        }
        let reach = Reach::of(self.lanes, &self.lanes.starts);
        self.backward
            .tighten(self.lanes, |lane| reach.is_shared(lane));
        self.reach = Some(reach);

        // Going back from the win first meets blue anywhere, with red in each lane from which it
        // gets home alone. That pays only when the rounds have already cost as much.
        self.states_before_meeting = match self.thresholds.before_meeting {
            0 => 0,
            least => least.max(self.backward.home_free_lanes() / 2) * lanes,
        };
    }

    /// Searches from both ends. No solution has fewer than `least` moves.
    fn meet(
        &mut self,
        reach: &Reach,
        first_moves: FirstMoves<'_>,
        least: u32,
        limit: u32,
    ) -> Result<Option<Vec<Direction>>, SearchError> {
        let to_hole = self.backward.distances(|_| true);
        let mut perimeter = Perimeter::new(self.lanes, reach, &to_hole, self.keeps_levels, limit)?;
        let [_, from_start] = &reach.0;
        self.forward.seen = PairSet::for_blue_in(self.lanes.count(), &reach.blue_lanes(from_start));

        let meeting = Meeting {
            lanes: self.lanes,
            budget: self.budget,
            first_moves,
            backward: &self.backward,
            forward: &mut self.forward,
            perimeter: &mut perimeter,
            to_win: self.backward.bounds.clone(),
            states_explored: &mut self.states_explored,
        };
        let win = meeting.search(least, self.thresholds.before_renewal * self.lanes.count())?;

        self.states_explored += self.forward.states_explored() + perimeter.states;
        self.perimeter = Some(perimeter);
        Ok(win)
    }

    /// After a win in two moves or more: from the last move but one back to the first, states that
    /// include all that the shortest sequences reach.
    pub fn levels_backwards(&mut self) -> impl Iterator<Item = Vec<Pair>> {
        let mut last = std::mem::take(&mut self.forward.level);
        let from_last = match self.perimeter.take() {
            None => vec![last],
            Some(perimeter) => {
                last.retain(|&pair| perimeter.contains(pair));
                perimeter.levels_from(last)
            }
        };
        from_last
            .into_iter()
            .rev()
            .chain(self.forward.earlier_levels())
    }

    pub fn bytes(&self) -> usize {
        self.forward.bytes()
    }
}

/// Rounds repeat each other's work, which is cheap only while each is much larger than the last.
/// So the bound rises faster when they are not.
struct RisingBound {
    moves: u32,
    step: u32,
    previous_states: usize,
}

impl RisingBound {
    fn starting_at(moves: u32) -> Self {
        Self {
            moves,
            step: 1,
            previous_states: 0,
        }
    }

    fn raise_after(&mut self, states: usize) {
        if states < 3 * self.previous_states {
            self.step = self.step.saturating_mul(4);
        } else if states < 8 * self.previous_states {
            self.step = self.step.saturating_mul(2);
        }
        self.moves = self.moves.saturating_add(self.step);
        self.previous_states = states;
    }
}
