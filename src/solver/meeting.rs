//! The search from both ends of a large board: forwards from the start, and backwards from the win.
//!
//! It advances whichever end is cheaper, until a state belongs to both. Until then no sequence is as
//! short as the two depths together. So every state in which they first meet lies on a shortest
//! sequence, and the first of those lies on the alphabetically first.
//!
//! If it grows large, a beam search finds some solution, whose length becomes the limit. From then
//! on the bounds are renewed now and then, so that they drop ever more states.

use super::backward::Backward;
use super::beam::Beam;
use super::bounds::Bounds;
use super::forward::{FirstMoves, Forward, Gate};
use super::lanes::Lanes;
use super::perimeter::Perimeter;
use super::reach::Reach;
use super::{Budget, SearchError};
use crate::puzzle::Direction;

/// The beam search gives up at so many times the least that a solution could need.
const BEAM_DEPTH_FACTOR: u32 = 6;

/// What a state costs to explore, forwards and backwards, in proportion.
const FORWARD_COST: usize = 1;
const BACKWARD_COST: usize = 3;

pub(super) struct Meeting<'a, 'lanes> {
    pub lanes: &'a Lanes,
    pub budget: &'a Budget,
    pub first_moves: FirstMoves<'a>,
    pub backward: &'a Backward,
    pub forward: &'a mut Forward<'lanes>,
    /// Its limit holds for both ends.
    pub perimeter: &'a mut Perimeter<'lanes>,
    /// No sequence wins from a state in fewer moves.
    pub to_win: Bounds,
    /// It gains the states that neither end holds when the search is over.
    pub states_explored: &'a mut usize,
}

impl Meeting<'_, '_> {
    /// The alphabetically first shortest sequence. None has fewer than `least` moves.
    pub fn search(
        mut self,
        least: u32,
        states_per_renewal: usize,
    ) -> Result<Option<Vec<Direction>>, SearchError> {
        let mut win = self.begin_forward()?;
        let mut has_run_beam = false;
        let mut states_at_renewal = 0;
        let mut may_have_met = true;

        while win.is_none() && self.forward.depth + self.perimeter.depth() <= self.perimeter.limit {
            if may_have_met && let Some(moves) = self.moves_through_both_ends() {
                return Ok(Some(moves));
            }
            if self.forward.level.is_empty() || self.perimeter.edge_length() == 0 {
                break;
            }

            let states = self.forward.states_explored() + self.perimeter.states;
            let is_renewal_due = states > states_at_renewal + states_per_renewal;
            if is_renewal_due && !has_run_beam {
                // Not sooner: a lower limit drops few states until the bounds are renewed, and many
                // searches end before that.
                self.lower_limit(least)?;
                has_run_beam = true;

                // The beam has used the visited set. Beginning again costs less than a second set.
                *self.states_explored += self.forward.states_explored();
                win = self.begin_forward()?;
            } else if is_renewal_due {
                self.renew_bounds();
                states_at_renewal = states;
            } else if self.is_forward_cheaper() {
                win = self.advance_forward()?;
                may_have_met = true;
            } else {
                self.perimeter.advance(self.budget, self.forward.bytes())?;
                let seen = &self.forward.seen;
                may_have_met = self.perimeter.edge().any(|pair| seen.contains(pair));
            }
        }
        Ok(win)
    }

    fn begin_forward(&mut self) -> Result<Option<Vec<Direction>>, SearchError> {
        let mut gate = Gate::new(&self.to_win, self.perimeter.limit);
        self.forward.begin(self.first_moves, &mut gate)
    }

    fn advance_forward(&mut self) -> Result<Option<Vec<Direction>>, SearchError> {
        let mut gate = Gate::new(&self.to_win, self.perimeter.limit - self.forward.depth);
        self.forward
            .advance(&mut gate, self.budget, self.perimeter.bytes())
    }

    fn is_forward_cheaper(&self) -> bool {
        FORWARD_COST * self.forward.level.len() <= BACKWARD_COST * self.perimeter.edge_length()
    }

    /// The sequence through the first state that belongs to both ends, if there is one.
    fn moves_through_both_ends(&self) -> Option<Vec<Direction>> {
        let level = &self.forward.level;
        let place = level
            .iter()
            .position(|&pair| self.perimeter.contains(pair))?;
        let rest = self.perimeter.moves_from(level[place]);
        Some([self.forward.moves_to(place), rest].concat())
    }

    /// Makes the length of the beam search's solution the limit, if it finds one.
    fn lower_limit(&mut self, least: u32) -> Result<(), SearchError> {
        let limit = self.perimeter.limit;
        let forward_bytes = self.forward.bytes() - self.forward.seen.bytes();
        let beam = Beam {
            lanes: self.lanes,
            bounds: &self.to_win,
            budget: self.budget,
            other_bytes: self.perimeter.bytes() + forward_bytes,
            seen: &mut self.forward.seen,
            states_explored: self.states_explored,
        };
        let beam_limit = limit.min(least.saturating_mul(BEAM_DEPTH_FACTOR));
        self.perimeter.limit = beam.length(self.first_moves, beam_limit)?.unwrap_or(limit);
        Ok(())
    }

    /// Every solution passes through both edges, which the bounds can therefore count from.
    fn renew_bounds(&mut self) {
        let to_edge = self.backward.distances_to(self.perimeter.edge());
        self.to_win.raise(self.perimeter.depth(), &to_edge);

        let from_level = Reach::of(self.lanes, &self.forward.level);
        self.perimeter
            .from_start
            .raise(self.forward.depth, &from_level.0);
    }
}
