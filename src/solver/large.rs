//! Breadth-first search for boards over 16 by 16, which can have millions of states.
//!
//! It runs in rounds. Each has a bound on the length, and drops a state when the moves made, plus
//! the least that red still needs, are over it. No state of a sequence within the bound is dropped,
//! so the first win is still the alphabetically first shortest.

use super::backward::{Backward, NEVER};
use super::lanes::{Lanes, Pair, Tilted, WAYS};
use super::pair_set::PairSet;
use super::trail::{NewWays, Trail};
use super::{Budget, Search, SearchError};
use crate::puzzle::{Board, Direction};

const STATES_PER_CHECK: usize = 1024;

/// A proof that a board is unsolvable costs more for each state, so it gets only a share of a
/// round's states.
const STATES_PER_PROOF_STATE: usize = 16;
const MIN_PROOF_STATES: usize = 256;
const MAX_PROOF_STATES: usize = 16_384;

pub(super) fn search(board: &Board, limit: u32, budget: &Budget) -> Result<Search, SearchError> {
    let lanes = Lanes::new(board);
    let backward = Backward::new(&lanes);
    let mut rounds = Rounds {
        lanes: &lanes,
        backward: &backward,
        budget,
        seen: PairSet::new(lanes.count()),
        trail: Trail::default(),
    };
    let [along_rows, along_cols] = lanes.starts.map(|start| backward.lower_bound(start.red));
    let mut bound = RisingBound::starting_at(along_rows.min(along_cols).into());
    let mut states_explored = 0;

    let moves = loop {
        let round = rounds.run(bound.moves.min(limit))?;
        let states = 1 + rounds.trail.states_explored();
        states_explored += states as u64;

        match round {
            Round::Won(moves) => break Some(moves),
            Round::Exhausted => break None,
            Round::CutByBound if bound.moves >= limit => break None,
            Round::CutByBound if rounds.is_hopeless(states) => break None,
            Round::CutByBound => bound.raise_after(states),
        }
    };
    Ok(Search {
        moves,
        states_explored,
    })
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

enum Round {
    Won(Vec<Direction>),
    /// No win, but a higher bound would let more states in.
    CutByBound,
    /// No win, under any bound.
    Exhausted,
}

/// What the rounds share, so that each reuses the memory of the last.
struct Rounds<'a> {
    lanes: &'a Lanes,
    backward: &'a Backward,
    budget: &'a Budget,
    seen: PairSet,
    trail: Trail,
}

impl Rounds<'_> {
    fn is_hopeless(&self, states_in_round: usize) -> bool {
        let allowance = MAX_PROOF_STATES.min(states_in_round / STATES_PER_PROOF_STATE);
        allowance >= MIN_PROOF_STATES && self.backward.proves_unsolvable(self.lanes, allowance)
    }

    fn run(&mut self, bound: u32) -> Result<Round, SearchError> {
        self.seen.clear();
        self.trail.clear();
        let Some(moves_left) = bound.checked_sub(1) else {
            return Ok(Round::Exhausted);
        };
        let mut gate = Gate {
            backward: self.backward,
            moves_left,
            has_cut: false,
        };

        let mut level = Vec::new();
        for (direction, tilted) in self.lanes.first_tilts() {
            match tilted {
                Tilted::Won => return Ok(Round::Won(vec![direction])),
                Tilted::To(pair) if self.seen.insert_if(gate.admits(pair), pair) => {
                    self.trail.add_root(direction);
                    level.push(pair);
                }
                Tilted::To(_) | Tilted::Lost => {}
            }
        }

        let mut next_level = Vec::new();
        let mut found = vec![self.lanes.starts[0]; WAYS.len() * STATES_PER_CHECK];
        while !level.is_empty() {
            gate.moves_left -= 1;
            for pairs in level.chunks(STATES_PER_CHECK) {
                self.check_budget(level.capacity() + next_level.capacity())?;
                match self.explore(pairs, &mut gate, &mut found) {
                    Explored::Won(moves) => return Ok(Round::Won(moves)),
                    Explored::Found(count) => next_level.extend_from_slice(&found[..count]),
                }
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
        }

        if gate.has_cut {
            Ok(Round::CutByBound)
        } else {
            Ok(Round::Exhausted)
        }
    }

    /// Puts the new states at the front of `found`. Every state is written and only a new one is
    /// counted, since a branch on that could not be predicted.
    #[inline(always)]
    fn explore(&mut self, pairs: &[Pair], gate: &mut Gate<'_>, found: &mut [Pair]) -> Explored {
        let mut count = 0;
        for &pair in pairs {
            let mut new_ways = NewWays::default();
            for way in WAYS {
                match self.lanes.tilt(pair, way) {
                    Tilted::Won => return Explored::Won(self.trail.moves_ending_with(way)),
                    Tilted::Lost => {}
                    Tilted::To(next) => {
                        let is_new = self.seen.insert_if(gate.admits(next), next);
                        found[count] = next;
                        count += usize::from(is_new);
                        new_ways.set(way, is_new);
                    }
                }
            }
            self.trail.add_explored(new_ways);
        }
        Explored::Found(count)
    }

    fn check_budget(&self, queued_states: usize) -> Result<(), SearchError> {
        let tables = self.lanes.bytes() + self.backward.bytes();
        let states = self.seen.bytes() + self.trail.bytes() + queued_states * size_of::<Pair>();
        self.budget.check(tables + states)
    }
}

enum Explored {
    Won(Vec<Direction>),
    Found(usize),
}

/// Lets in the states that could still win within the round's bound.
struct Gate<'a> {
    backward: &'a Backward,
    moves_left: u32,
    /// Whether it has turned away a state that a higher bound would let in.
    has_cut: bool,
}

impl Gate<'_> {
    #[inline(always)]
    fn admits(&mut self, pair: Pair) -> bool {
        let needed = self.backward.lower_bound(pair.red);
        let is_possible = needed != NEVER;
        let is_in_reach = u32::from(needed) <= self.moves_left;
        // `&` and not `&&`, to keep branches out of the inner loop.
        self.has_cut |= is_possible & !is_in_reach;
        is_possible & is_in_reach
    }
}
