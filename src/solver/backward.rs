//! What searching back from the hole tells cheaply: how far red is from escaping at best, and often that it
//! never can.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::lanes::{HOLE, Lane, Lanes, Pair, Tilted, WAYS};

/// The distance of a lane from which red cannot reach the hole.
pub(super) const NEVER: u16 = u16::MAX;

/// Where a roll into some lane comes from.
#[derive(Clone, Copy, Default)]
struct Source {
    lane: Lane,
    is_helped: bool,
}

pub(super) struct Backward {
    /// The moves into each lane are `sources[first_source[lane]..first_source[lane + 1]]`.
    first_source: Vec<u32>,
    sources: Vec<Source>,
    lower_bounds: Vec<u16>,
}

impl Backward {
    pub fn new(lanes: &Lanes) -> Self {
        // A counting sort by the lane rolled into: count, add up, and fill each range from its end.
        let mut first_source = vec![0; lanes.count() + 1];
        lanes
            .rolls()
            .for_each(|roll| first_source[usize::from(roll.to)] += 1);

        let mut total = 0;
        for count in &mut first_source {
            total += *count;
            *count = total;
        }

        let mut sources = vec![Source::default(); total as usize];
        lanes.rolls().for_each(|roll| {
            let place = &mut first_source[usize::from(roll.to)];
            *place -= 1;
            sources[*place as usize] = Source {
                lane: roll.from,
                is_helped: roll.is_helped,
            };
        });

        let mut backward = Self {
            first_source,
            sources,
            lower_bounds: Vec::new(),
        };
        backward.lower_bounds = backward.distances(|_| true);
        backward
    }

    pub fn allow_help_only_in(&mut self, can_help: impl Fn(Lane) -> bool) {
        self.lower_bounds = self.distances(can_help);
    }

    /// From how many lanes red reaches the hole with no help.
    pub fn home_free_lanes(&self) -> usize {
        let distances = self.distances(|_| false);
        distances
            .into_iter()
            .filter(|&distance| distance != NEVER)
            .count()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.first_source[..])
            + size_of_val(&self.sources[..])
            + size_of_val(&self.lower_bounds[..])
    }

    /// No sequence wins in fewer moves with red in this lane: it is the distance if blue always helps.
    #[inline]
    pub fn lower_bound(&self, red: Lane) -> u16 {
        self.lower_bounds[usize::from(red)]
    }

    fn sources(&self, lane: Lane) -> &[Source] {
        let lane = usize::from(lane);
        &self.sources[self.first_source[lane] as usize..self.first_source[lane + 1] as usize]
    }

    /// Red's distance to the hole from each lane, with help in the lanes where it can have it.
    fn distances(&self, can_help: impl Fn(Lane) -> bool) -> Vec<u16> {
        let mut distances = vec![NEVER; self.first_source.len() - 1];
        distances[usize::from(HOLE)] = 0;
        let mut queue = VecDeque::from([HOLE]);
        while let Some(to) = queue.pop_front() {
            for source in self.sources(to) {
                let from = usize::from(source.lane);
                if distances[from] == NEVER && (!source.is_helped || can_help(source.lane)) {
                    distances[from] = distances[usize::from(to)] + 1;
                    queue.push_back(source.lane);
                }
            }
        }
        distances
    }

    /// If red cannot reach the hole alone, blue must at some point stop it in a lane from which it can.
    /// On most unsolvable boards few states lead to such a moment, and the start is not among them.
    /// False means unknown, which is also the answer once more than `max_states` have been found.
    pub fn proves_unsolvable(&self, lanes: &Lanes, max_states: usize) -> bool {
        let distances = self.distances(|_| false);
        let is_home_free = |red: Lane| distances[usize::from(red)] != NEVER;
        if lanes.starts.iter().any(|start| is_home_free(start.red)) {
            return false;
        }

        let mut pending = moments_of_help(lanes, is_home_free);
        let mut seen: FxHashSet<Pair> = pending.iter().copied().collect();
        while let Some(pair) = pending.pop() {
            if lanes.starts.contains(&pair) || seen.len() > max_states {
                return false;
            }
            self.for_each_predecessor(lanes, pair, |before| {
                if seen.insert(before) {
                    pending.push(before);
                }
            });
        }
        true
    }

    fn for_each_predecessor(&self, lanes: &Lanes, pair: Pair, mut visit: impl FnMut(Pair)) {
        let mut consider = |before: Pair| {
            if WAYS
                .map(|way| lanes.tilt(before, way))
                .contains(&Tilted::To(pair))
            {
                visit(before);
            }
        };
        for red in self.sources(pair.red) {
            for blue in self.sources(pair.blue_lane()) {
                if red.lane == blue.lane {
                    Pair::sharing(red.lane).into_iter().for_each(&mut consider);
                } else {
                    consider(Pair {
                        red: red.lane,
                        blue: blue.lane,
                    });
                }
            }
        }
    }
}

/// The states in which red cannot get home alone, and after one tilt behind blue it can.
fn moments_of_help(lanes: &Lanes, is_home_free: impl Fn(Lane) -> bool) -> Vec<Pair> {
    let gets_home_free = |pair, way| match lanes.tilt(pair, way) {
        Tilted::To(next) => is_home_free(next.red),
        Tilted::Won | Tilted::Lost => false,
    };
    lanes
        .rolls()
        .filter(|roll| roll.is_helped && is_home_free(roll.to) && !is_home_free(roll.from))
        .flat_map(|roll| Pair::sharing(roll.from))
        .filter(|&pair| WAYS.iter().any(|&way| gets_home_free(pair, way)))
        .collect()
}
