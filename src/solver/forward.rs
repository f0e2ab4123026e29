//! The breadth-first search from the start of a large board, one level at a time.
//!
//! States are found in alphabetical order of their first shortest sequences, which is what gives
//! the tie-break.

use std::ops::Range;

use super::bounds::{Bounds, NEVER};
use super::lanes::{Lanes, Pair, Tilted, WAYS, Way};
use super::pair_set::{PairSet, Place};
use super::trail::Trail;
use super::{Budget, SearchError};
use crate::puzzle::Direction;

const STATES_PER_CHECK: usize = 1024;

const LEVELS_PER_CHECKPOINT: usize = 16;

/// The first moves to try, in alphabetical order, and where each leads.
pub(super) type FirstMoves<'a> = &'a [(Direction, Tilted)];

/// It is begun again for each round, and keeps its memory.
pub(super) struct Forward<'a> {
    lanes: &'a Lanes,
    pub seen: PairSet,
    trail: Trail,
    /// The states that are `depth` moves from the start.
    pub level: Vec<Pair>,
    pub depth: u32,
    /// Some of the levels before that one, if they are wanted, each with its first state's number.
    checkpoints: Option<Vec<(usize, Vec<Pair>)>>,
    next_level: Vec<Pair>,
    /// Where each tilt of the states in hand leads, and its place in `seen`.
    found: Vec<[Pair; 2]>,
    places: Vec<[Place; 2]>,
}

impl<'a> Forward<'a> {
    pub fn new(lanes: &'a Lanes, keeps_levels: bool) -> Self {
        Self {
            lanes,
            seen: PairSet::new(lanes.count()),
            trail: Trail::default(),
            level: Vec::new(),
            depth: 0,
            checkpoints: keeps_levels.then(Vec::new),
            next_level: Vec::new(),
            found: Vec::new(),
            places: Vec::new(),
        }
    }

    /// Makes the first move, and gives it if it wins.
    pub fn begin(
        &mut self,
        first_moves: FirstMoves<'_>,
        gate: &mut Gate<'_>,
    ) -> Result<Option<Vec<Direction>>, SearchError> {
        self.seen.clear();
        self.trail.clear();
        self.level.clear();
        self.depth = 1;
        gate.moves_left -= 1;
        if let Some(checkpoints) = &mut self.checkpoints {
            checkpoints.clear();
        }

        for &(direction, tilted) in first_moves {
            match tilted {
                Tilted::Won => return Ok(Some(vec![direction])),
                Tilted::To(pair) if gate.admits(pair) && self.seen.insert(pair)? => {
                    self.trail.add_root(direction);
                    self.level.push(pair);
                }
                Tilted::To(_) | Tilted::Lost => {}
            }
        }
        Ok(None)
    }

    /// Goes one move deeper, unless that wins. `other_bytes` is what the rest of the search holds.
    pub fn advance(
        &mut self,
        gate: &mut Gate<'_>,
        budget: &Budget,
        other_bytes: usize,
    ) -> Result<Option<Vec<Direction>>, SearchError> {
        gate.moves_left -= 1;
        self.next_level.clear();
        let room = self.level.len().min(STATES_PER_CHECK);
        if self.found.len() < room {
            self.found.resize(room, self.lanes.starts);
            self.places.resize(room, [Place::UNWANTED; 2]);
        }

        for start in (0..self.level.len()).step_by(STATES_PER_CHECK) {
            budget.check(other_bytes + self.bytes())?;
            let end = self.level.len().min(start + STATES_PER_CHECK);
            if let Some(moves) = self.tilt_all(start..end, gate)? {
                return Ok(Some(moves));
            }
            self.keep_the_new(end - start);
        }

        if let Some(checkpoints) = &mut self.checkpoints
            && (self.depth as usize - 1).is_multiple_of(LEVELS_PER_CHECKPOINT)
        {
            checkpoints.push((
                self.trail.states_explored() - self.level.len(),
                self.level.clone(),
            ));
        }
        std::mem::swap(&mut self.level, &mut self.next_level);
        self.depth += 1;
        Ok(None)
    }

    /// Fills `found` and `places` from a part of the level, unless a tilt wins.
    fn tilt_all(
        &mut self,
        part: Range<usize>,
        gate: &mut Gate<'_>,
    ) -> Result<Option<Vec<Direction>>, SearchError> {
        let states = &self.level[part];
        let results = self.found.iter_mut().zip(&mut self.places);
        let win = tilt_each(states, results, self.lanes, gate, &mut self.seen)?;
        Ok(win.map(|(index, way)| {
            let mut moves = self.trail.moves_to(self.trail.states_explored() + index);
            moves.push(states[index].directions()[way]);
            moves
        }))
    }

    /// Every state is written and only a new one is counted, since a branch on that could not be predicted.
    #[inline(always)]
    fn keep_the_new(&mut self, tilted_states: usize) {
        let places = self.places[..tilted_states].as_flattened();
        self.seen.fetch(places);

        let found = self.found.as_flattened_mut();
        let mut count = 0;
        let tilts = places.iter().enumerate().map(|(index, &place)| {
            let is_new = self.seen.insert_at(place);
            found[count] = found[index];
            count += usize::from(is_new);
            is_new
        });
        self.trail.add_tilts(tilts);
        self.next_level.extend_from_slice(&found[..count]);
    }

    /// The moves to a state of the present level, by its place there.
    pub fn moves_to(&self, place: usize) -> Vec<Direction> {
        self.trail.moves_to(self.trail.states_explored() + place)
    }

    /// The levels before the present one, the latest first.
    ///
    /// Keeping them all would take four bytes a state. The trail tells which tilts led to new states,
    /// so those between two checkpoints are quickly made again.
    pub fn earlier_levels(&self) -> impl Iterator<Item = Vec<Pair>> {
        let checkpoints = self
            .checkpoints
            .as_deref()
            .unwrap_or_default()
            .iter()
            .enumerate();
        checkpoints
            .rev()
            .flat_map(|(index, (first_state, first_level))| {
                let count = LEVELS_PER_CHECKPOINT
                    .min(self.depth as usize - 1 - index * LEVELS_PER_CHECKPOINT);
                let mut state = *first_state;
                let mut levels = vec![first_level.clone()];
                for earlier in 0..count - 1 {
                    let next = self.level_after(&levels[earlier], state);
                    state += levels[earlier].len();
                    levels.push(next);
                }
                levels.into_iter().rev()
            })
    }

    fn level_after(&self, level: &[Pair], first_state: usize) -> Vec<Pair> {
        let mut next_level = vec![self.lanes.starts[0]; WAYS.len() * level.len() + 1];
        let mut count = 0;
        for (state, &pair) in (first_state..).zip(level) {
            for way in WAYS {
                if let Tilted::To(next) = self.lanes.tilt(pair, way) {
                    next_level[count] = next;
                    count += usize::from(self.trail.found_new(state, way));
                }
            }
        }
        next_level.truncate(count);
        next_level.shrink_to_fit();
        next_level
    }

    pub fn states_explored(&self) -> usize {
        1 + self.trail.states_explored()
    }

    pub fn bytes(&self) -> usize {
        let kept: usize = self
            .checkpoints
            .iter()
            .flatten()
            .map(|(_, level)| level.len())
            .sum();
        let pairs = self.level.capacity() + self.next_level.capacity() + kept;
        self.lanes.bytes() + self.seen.bytes() + self.trail.bytes() + pairs * size_of::<Pair>()
    }
}

/// The inner loop. Apart from `Forward`, the compiler can tell that its stores leave the tables where they are.
/// It gives the first state and way that win.
#[inline(never)]
fn tilt_each<'r>(
    states: &[Pair],
    results: impl Iterator<Item = (&'r mut [Pair; 2], &'r mut [Place; 2])>,
    lanes: &Lanes,
    gate: &mut Gate<'_>,
    seen: &mut PairSet,
) -> Result<Option<(usize, Way)>, SearchError> {
    // A copy stays in registers. After a win or an error, nobody asks what it has cut.
    let mut own_gate = gate.clone();
    for (index, (&pair, (found, places))) in states.iter().zip(results).enumerate() {
        for way in WAYS {
            match lanes.tilt(pair, way) {
                Tilted::Won => return Ok(Some((index, way))),
                Tilted::Lost => places[way] = Place::UNWANTED,
                Tilted::To(next) => {
                    found[way] = next;
                    // Not `place_for`, which would put a `Result` on the hottest path.
                    let place = match seen.place_of(next) {
                        Some(place) => place,
                        None => seen.make_place_for(next)?,
                    };
                    places[way] = place.only_if(own_gate.admits(next));
                }
            }
        }
    }
    *gate = own_gate;
    Ok(None)
}

/// Lets in the states that could still win within a bound.
#[derive(Clone)]
pub(super) struct Gate<'a> {
    bounds: &'a Bounds,
    moves_left: u32,
    /// Whether it has turned away a state that a higher bound would let in.
    pub has_cut: bool,
}

impl<'a> Gate<'a> {
    /// For a search that may make so many more moves, which must be at least one.
    pub fn new(bounds: &'a Bounds, moves: u32) -> Self {
        Self {
            bounds,
            moves_left: moves,
            has_cut: false,
        }
    }

    #[inline(always)]
    fn admits(&mut self, pair: Pair) -> bool {
        let needed = self.bounds.of(pair);
        let is_in_reach = u32::from(needed) <= self.moves_left.min(u32::from(NEVER - 1));
        // `&` and not `&&`, to keep branches out of the inner loop.
        self.has_cut |= (needed != NEVER) & !is_in_reach;
        is_in_reach
    }
}
