//! Breadth-first search for boards over 16 by 16, which can have millions of states.
//!
//! It runs in rounds, each dropping the states that cannot win within that round's bound. No state of a
//! sequence within the bound is dropped, so the first win is still the alphabetically first shortest.

use super::backward::{Backward, NEVER};
use super::lanes::{Lanes, Pair, Tilted};
use super::pair_set::PairSet;
use super::{Budget, Search, SearchError};
use crate::puzzle::{Board, Direction};

const STATES_PER_CHECK: usize = 1024;
/// A proof that a board is unsolvable costs more for each state, so it gets only a share of a round's.
const STATES_PER_PROOF_STATE: usize = 16;
const PROOF_STATES: std::ops::RangeInclusive<usize> = 256..=16_384;

pub(super) fn search(board: &Board, limit: u32, budget: &Budget) -> Result<Search, SearchError> {
    let lanes = &Lanes::new(board);
    let backward = &Backward::new(lanes);
    let mut rounds = Rounds {
        lanes,
        backward,
        budget,
        seen: PairSet::new(lanes.count()),
        roots: Vec::new(),
        children: Vec::new(),
    };
    let [along_rows, along_cols] = lanes.starts.map(|start| backward.lower_bound(start.red));
    let mut bound = u32::from(along_rows.min(along_cols));
    let (mut raise, mut previous_states, mut states_explored) = (1_u32, 0, 0);
    loop {
        let round = rounds.run(bound.min(limit))?;
        let states = 1 + rounds.children.len();
        states_explored += states as u64;
        let proof_states = (states / STATES_PER_PROOF_STATE).min(*PROOF_STATES.end());
        let is_hopeless = || {
            PROOF_STATES.contains(&proof_states) && backward.proves_unsolvable(lanes, proof_states)
        };
        match round {
            Round::Won(moves) => {
                return Ok(Search {
                    moves: Some(moves),
                    states_explored,
                });
            }
            Round::CutByBound if bound < limit && !is_hopeless() => {}
            Round::CutByBound | Round::Exhausted => {
                return Ok(Search {
                    moves: None,
                    states_explored,
                });
            }
        }
        // Rounds repeat each other's work, which is cheap only while each is much larger than the last.
        // So the bound rises faster when they are not, and at last it is the limit.
        if states < 8 * previous_states {
            raise = raise.saturating_mul(if states < 3 * previous_states { 4 } else { 2 });
        }
        (bound, previous_states) = (bound.saturating_add(raise), states);
    }
}

enum Round {
    Won(Vec<Direction>),
    CutByBound,
    Exhausted,
}

struct Rounds<'a> {
    lanes: &'a Lanes,
    backward: &'a Backward,
    budget: &'a Budget,
    seen: PairSet,
    /// The first moves that led to a state.
    roots: Vec<Direction>,
    /// For each explored state in order, a bit for each way that led to a new one. That is enough to trace
    /// the path back, at one byte a state.
    children: Vec<u8>,
}

impl Rounds<'_> {
    fn run(&mut self, bound: u32) -> Result<Round, SearchError> {
        let Self {
            lanes,
            backward,
            budget,
            seen,
            roots,
            children,
        } = self;
        seen.clear();
        roots.clear();
        children.clear();
        let Some(mut moves_left) = bound.checked_sub(1) else {
            return Ok(Round::Exhausted);
        };
        let (mut level, mut next_level, mut was_cut) = (Vec::new(), Vec::new(), false);
        let mut is_new = |seen: &mut PairSet, pair: Pair, moves_left: u32| {
            let needed = backward.lower_bound(pair.red);
            let is_in_reach = u32::from(needed) <= moves_left;
            was_cut |= !is_in_reach & (needed != NEVER);
            seen.insert_if(is_in_reach & (needed != NEVER), pair)
        };
        for (direction, tilted) in lanes.first_tilts() {
            match tilted {
                Tilted::Won => return Ok(Round::Won(vec![direction])),
                Tilted::To(pair) if is_new(seen, pair, moves_left) => {
                    roots.push(direction);
                    level.push(pair);
                }
                _ => {}
            }
        }

        let mut found = vec![lanes.starts[0]; 2 * STATES_PER_CHECK];
        while !level.is_empty() {
            moves_left -= 1;
            for pairs in level.chunks(STATES_PER_CHECK) {
                let levels = (level.capacity() + next_level.capacity()) * size_of::<Pair>();
                budget.check(
                    lanes.bytes() + backward.bytes() + seen.bytes() + children.len() + levels,
                )?;
                let mut found_count = 0;
                for &pair in pairs {
                    let mut new_ways = 0;
                    for way in 0..2 {
                        match lanes.tilt(pair, way) {
                            Tilted::Won => return Ok(Round::Won(trace(roots, children, way))),
                            Tilted::Lost => {}
                            Tilted::To(next) => {
                                let is_new = is_new(seen, next, moves_left);
                                found[found_count] = next;
                                found_count += usize::from(is_new);
                                new_ways |= u8::from(is_new) << way;
                            }
                        }
                    }
                    children.push(new_ways);
                }
                next_level.extend_from_slice(&found[..found_count]);
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
        }
        Ok(if was_cut {
            Round::CutByBound
        } else {
            Round::Exhausted
        })
    }
}

/// The path to the state being explored, then `last_way`. States are numbered as they were found, so the
/// children of each have the numbers just after those of the state before it.
fn trace(roots: &[Direction], children: &[u8], last_way: usize) -> Vec<Direction> {
    let count = |ways: u8| usize::from(ways - (ways >> 1));
    let mut first_child = roots.len() + children.iter().copied().map(count).sum::<usize>();
    let (mut ways_back, mut state) = (vec![last_way], children.len());
    for (parent, &ways) in children.iter().enumerate().rev() {
        first_child -= count(ways);
        if state >= first_child {
            ways_back.push(usize::from(state > first_child || ways == 0b10));
            state = parent;
        }
    }
    let mut moves = vec![roots[state]];
    for way in ways_back.into_iter().rev() {
        moves.push(moves[moves.len() - 1].turns()[way]);
    }
    moves
}
