//! A breadth-first search backwards from the winning states, which the forward search meets. Its
//! deepest level is called its edge.
//!
//! On an open board the states within `d` moves grow as `d` to the fourth power, two for each
//! marble. Two searches of half the depth therefore meet far fewer than one.

use rustc_hash::FxHashSet;

use super::bounds::{Bounds, NEVER};
use super::grouped::Grouped;
use super::lanes::{HOLE, Lane, Lanes, Pair, Tilted, WAYS, Way};
use super::pair_set::{PairSet, Place};
use super::reach::Reach;
use super::{Budget, SearchError};
use crate::puzzle::Direction;

const STATES_PER_CHECK: usize = 1024;

pub(super) struct Perimeter<'a> {
    lanes: &'a Lanes,
    /// No sequence gets to a state in fewer moves.
    pub from_start: Bounds,
    /// The longest sequence that is looked for.
    pub limit: u32,
    red_origins: Origins,
    blue_origins: Origins,
    seen: PairSet,
    /// The states that win in exactly one move, in two, and so on.
    levels: Vec<Level>,
    keeps_levels: bool,
    pub states: usize,
    forgotten_states: usize,
}

/// The states at one distance from the win, by the first [`Way`] that brings each nearer.
///
/// To find the way home, it is enough to know who must go the second way. So behind the edge the
/// first list is dropped, which halves the memory, unless whole levels are wanted.
type Level = [Vec<Pair>; 2];

impl<'a> Perimeter<'a> {
    /// It leaves out the states in which a marble is where it can never be, or not in time.
    pub fn new(
        lanes: &'a Lanes,
        reach: &Reach,
        to_hole: &[u16],
        keeps_levels: bool,
        limit: u32,
    ) -> Result<Self, SearchError> {
        let [reds, blues] = &reach.0;
        let red_origins = Origins::new(lanes, reds);
        let mut seen = PairSet::for_blue_in(lanes.count(), &reach.blue_lanes(to_hole));
        let mut winning = Level::default();
        for way in WAYS {
            for &red in red_origins.of(HOLE, way) {
                let same_axis = (usize::from(red % 2)..lanes.count()).step_by(2);
                let others =
                    same_axis.filter(|&blue| blues[blue] != NEVER && blue != usize::from(red));
                for blue in others {
                    let blue = blue as Lane;
                    let pair = Pair { red, blue };
                    if lanes.tilt(pair, way) == Tilted::Won && seen.insert(pair)? {
                        winning[way].push(pair);
                    }
                }
            }
        }
        Ok(Self {
            lanes,
            from_start: Bounds::new(reds, blues, |_| true),
            limit,
            red_origins,
            blue_origins: Origins::new(lanes, blues),
            seen,
            keeps_levels,
            states: winning.iter().map(Vec::len).sum(),
            forgotten_states: 0,
            levels: vec![winning],
        })
    }

    pub fn depth(&self) -> u32 {
        self.levels.len() as u32
    }

    /// The states that are `depth` moves from the win.
    pub fn edge(&self) -> impl Iterator<Item = Pair> + Clone {
        self.levels.last().into_iter().flatten().flatten().copied()
    }

    pub fn edge_length(&self) -> usize {
        self.levels.last().into_iter().flatten().map(Vec::len).sum()
    }

    pub fn contains(&self, pair: Pair) -> bool {
        self.seen.contains(pair)
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes() + (self.states - self.forgotten_states) * size_of::<Pair>()
    }

    /// Goes one move further back. `other_bytes` is what the rest of the search holds.
    pub fn advance(&mut self, budget: &Budget, other_bytes: usize) -> Result<(), SearchError> {
        let mut edge = self.levels.pop().unwrap_or_default();
        let mut next = Level::default();
        for way in WAYS {
            next[way] = self.new_predecessors(&edge, way, budget, other_bytes)?;
            self.states += next[way].len();
        }
        if !self.keeps_levels {
            self.forgotten_states += std::mem::take(&mut edge[0]).len();
        }
        self.levels.extend([edge, next]);
        Ok(())
    }

    /// The unseen states that one way leads from into `edge`, which are seen from now on.
    fn new_predecessors(
        &mut self,
        edge: &Level,
        way: Way,
        budget: &Budget,
        other_bytes: usize,
    ) -> Result<Vec<Pair>, SearchError> {
        let mut new = Vec::with_capacity(edge[way].len() + edge[way].len() / 8);
        let mut candidates = Vec::new();
        let mut places = Vec::new();
        // The edge has been taken from the levels, and these states are one move beyond it.
        let moves_before = self.limit.saturating_sub(self.depth() + 2);
        for pairs in edge.iter().flat_map(|pairs| pairs.chunks(STATES_PER_CHECK)) {
            budget.check(other_bytes + self.bytes() + size_of_val(&new[..]))?;
            candidates.clear();
            for &pair in pairs {
                self.add_predecessors(pair, way, &mut candidates);
            }
            places.resize(candidates.len(), Place::UNWANTED);
            for (place, &pair) in places.iter_mut().zip(&candidates) {
                let is_in_time = u32::from(self.from_start.of(pair)) <= moves_before;
                *place = self.seen.place_for(pair)?.only_if(is_in_time);
            }
            self.seen.fetch(&places);

            let mut count = 0;
            for (index, &place) in places.iter().enumerate() {
                candidates[count] = candidates[index];
                count += usize::from(self.seen.insert_at(place));
            }
            new.extend_from_slice(&candidates[..count]);
        }
        new.shrink_to_fit();
        Ok(new)
    }

    #[inline(always)]
    fn add_predecessors(&self, pair: Pair, way: Way, found: &mut Vec<Pair>) {
        let lanes = self.lanes;
        let leads_here = |before: &Pair| lanes.tilt(*before, way) == Tilted::To(pair);
        let blue_lane = pair.blue_lane();
        let blues = self.blue_origins.of(blue_lane, way);

        for &red in self.red_origins.of(pair.red, way) {
            for &blue in blues {
                // Marbles that end in one lane may do so in the other order.
                let before = Pair { red, blue };
                if blue_lane != pair.red || (red != blue && leads_here(&before)) {
                    found.push(before);
                }
            }
            if lanes.short_end(red, way) == blue_lane {
                found.extend(Pair::sharing(red).into_iter().filter(leads_here));
            }
        }
        for &blue in blues {
            if lanes.short_end(blue, way) == pair.red {
                found.extend(Pair::sharing(blue).into_iter().filter(leads_here));
            }
        }
    }

    /// From these states of the edge, those that each further move can lead to on a shortest way.
    pub fn levels_from(&self, first: Vec<Pair>) -> Vec<Vec<Pair>> {
        let mut levels = vec![first];
        for nearer in self.levels.iter().rev().skip(1) {
            let mut successors = FxHashSet::default();
            let mut is_red_lane = vec![false; self.lanes.count()];
            for &pair in levels.last().into_iter().flatten() {
                for (_, tilted) in self.lanes.tilts(pair) {
                    if let Tilted::To(next) = tilted {
                        successors.insert(next);
                        is_red_lane[usize::from(next.red)] = true;
                    }
                }
            }
            let is_successor =
                |pair: &&Pair| is_red_lane[usize::from(pair.red)] && successors.contains(*pair);
            levels.push(
                nearer
                    .iter()
                    .flatten()
                    .filter(is_successor)
                    .copied()
                    .collect(),
            );
        }
        levels
    }

    /// The alphabetically first shortest way from a state of the edge.
    pub fn moves_from(&self, mut pair: Pair) -> Vec<Direction> {
        let mut moves = Vec::new();
        for [_, by_second_way] in self.levels.iter().rev() {
            let way = usize::from(by_second_way.contains(&pair));
            let (direction, tilted) = self.lanes.tilts(pair)[way];
            moves.push(direction);
            if let Tilted::To(next) = tilted {
                pair = next;
            }
        }
        moves
    }
}

/// For each lane and way, the lanes from which a lone marble rolls into it.
struct Origins(Grouped<Lane>);

impl Origins {
    fn new(lanes: &Lanes, moves_to: &[u16]) -> Self {
        let reached = (0..lanes.count()).filter(|&lane| moves_to[lane] != NEVER);
        let rolls = reached.flat_map(|lane| {
            let lane = lane as Lane;
            WAYS.map(|way| (Self::slot(lanes.end(lane, way), way), lane))
        });
        Self(Grouped::new(WAYS.len() * lanes.count(), rolls))
    }

    fn slot(lane: Lane, way: Way) -> usize {
        usize::from(lane) * WAYS.len() + way
    }

    #[inline(always)]
    fn of(&self, lane: Lane, way: Way) -> &[Lane] {
        self.0.of(Self::slot(lane, way))
    }
}
