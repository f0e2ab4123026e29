//! A quick search for some solution, whose length then bounds the exact search.
//!
//! It is a beam search: of each level it keeps only the states that look nearest to the win. On the
//! hardest boards it meets under a tenth of the states, and comes within a few percent of the minimum.

use super::bounds::{Bounds, NEVER};
use super::forward::FirstMoves;
use super::lanes::{Lanes, Pair, Tilted, WAYS};
use super::pair_set::PairSet;
use super::{Budget, SearchError};

/// The beam is as wide as this share of the lanes.
const LANES_PER_STATE: usize = 6;

pub(super) struct Beam<'a> {
    pub lanes: &'a Lanes,
    pub bounds: &'a Bounds,
    pub budget: &'a Budget,
    /// What the exact search holds meanwhile, besides `seen`.
    pub other_bytes: usize,
    /// What it holds is lost.
    pub seen: &'a mut PairSet,
    pub states_explored: &'a mut usize,
}

impl Beam<'_> {
    /// The length of a solution of at most `limit` moves. `None` proves nothing.
    pub fn length(
        self,
        first_moves: FirstMoves<'_>,
        limit: u32,
    ) -> Result<Option<u32>, SearchError> {
        let width = self.lanes.count().div_ceil(LANES_PER_STATE);
        self.seen.clear();

        let mut tilted: Vec<_> = first_moves.iter().map(|&(_, tilted)| tilted).collect();
        let mut level: Vec<(u32, Pair)> = Vec::new();
        for moves in 1..=limit {
            self.budget.check(self.other_bytes + self.seen.bytes())?;
            level.clear();
            for &tilted in &tilted {
                match tilted {
                    Tilted::Won => return Ok(Some(moves)),
                    Tilted::To(pair) => {
                        let [red, blue] = self.bounds.both(pair);
                        // The marble that lags counts most, since the other has to wait for it.
                        let remoteness = u32::from(red.min(blue)) + 3 * u32::from(red.max(blue));
                        if red.max(blue) != NEVER && self.seen.insert(pair)? {
                            level.push((remoteness, pair));
                        }
                    }
                    Tilted::Lost => {}
                }
            }
            if level.is_empty() {
                break;
            }
            if level.len() > width {
                level.select_nth_unstable_by_key(width, |&(remoteness, _)| remoteness);
                level.truncate(width);
            }

            *self.states_explored += level.len();
            tilted.clear();
            for &(_, pair) in &level {
                tilted.extend(WAYS.map(|way| self.lanes.tilt(pair, way)));
            }
        }
        Ok(None)
    }
}
