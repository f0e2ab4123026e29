//! What searching back from the hole tells cheaply, by following one marble at a time: the fewest
//! moves that a state could still need, and often that it can never win.
//!
//! Red is *home free* in a lane from which it reaches the hole alone. Anywhere else it needs blue's
//! *help*: to be stopped a cell short, behind blue.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::bounds::{Bounds, NEVER};
use super::grouped::Grouped;
use super::lanes::{HOLE, Lane, Lanes, Pair, Roll, Tilted, WAYS};

/// Where a roll into some lane comes from.
#[derive(Clone, Copy, Default)]
struct Origin {
    lane: Lane,
    is_helped: bool,
}

pub(super) struct Backward {
    /// By the lane rolled into.
    sources: Grouped<Origin>,
    /// By lane. An easy board never needs it.
    home_free: OnceCell<Vec<bool>>,
    /// No sequence wins from a state in fewer moves.
    pub bounds: Bounds,
}

impl Backward {
    pub fn new(lanes: &Lanes) -> Self {
        let sources = lanes.rolls().map(|roll| {
            let source = Origin {
                lane: roll.from,
                is_helped: roll.is_helped,
            };
            (usize::from(roll.to), source)
        });
        let zeros = vec![0; lanes.count()];
        let mut backward = Self {
            sources: Grouped::new(lanes.count(), sources),
            home_free: OnceCell::new(),
            bounds: Bounds::new(&zeros, &zeros, |_| false),
        };
        backward.bounds = Bounds::new(&backward.distances(|_| true), &zeros, |_| false);
        backward
    }

    /// Raises the bounds, at the cost of a few passes over the lanes. Help now counts only where
    /// both marbles can be, and only once blue has got there.
    pub fn tighten(&mut self, lanes: &Lanes, is_shared: impl Fn(Lane) -> bool) {
        let helped = self.distances(&is_shared);
        let home_free = self.home_free();
        let helps = last_helps(lanes, |red| home_free[usize::from(red)])
            .filter(|roll| is_shared(roll.from))
            .map(|roll| (helped[usize::from(roll.to)] + 1, roll.from));
        let blue = self.distances_after(helps.collect(), &is_shared);
        self.bounds = Bounds::new(&helped, &blue, |red| !home_free[red]);
    }

    /// By lane, the fewest moves to one of the `goals`, plus the moves that come with that goal.
    fn distances_after(
        &self,
        mut goals: Vec<(u16, Lane)>,
        can_help: impl Fn(Lane) -> bool,
    ) -> Vec<u16> {
        goals.sort_unstable_by_key(|&(moves, _)| Reverse(moves));
        let mut distances = vec![NEVER; self.sources.keys()];
        let mut level = Vec::new();
        let mut next_level = Vec::new();
        let mut distance = 0;
        while !level.is_empty() || !goals.is_empty() {
            while let Some((_, lane)) = goals.pop_if(|(moves, _)| *moves <= distance) {
                level.push(lane);
            }
            for lane in level.drain(..) {
                if distances[usize::from(lane)] == NEVER {
                    distances[usize::from(lane)] = distance;
                    let sources = self.sources(lane).iter();
                    let possible =
                        sources.filter(|source| !source.is_helped || can_help(source.lane));
                    next_level.extend(possible.map(|source| source.lane));
                }
            }
            std::mem::swap(&mut level, &mut next_level);
            // A bound that is too low is still a bound, but `NEVER` would be false.
            distance = (distance + 1).min(NEVER - 1);
        }
        distances
    }

    /// For red and for blue, by lane: the fewest moves to a lane that it has in one of these states.
    pub fn distances_to(&self, states: impl Iterator<Item = Pair> + Clone) -> [Vec<u16>; 2] {
        let reds = states.clone().map(|pair| pair.red);
        let blues = states.map(|pair| pair.blue_lane());
        [
            self.distances_to_lanes(reds, |_| true),
            self.distances_to_lanes(blues, |_| true),
        ]
    }

    /// From how many lanes red reaches the hole with no help.
    pub fn home_free_lanes(&self) -> usize {
        self.home_free().iter().filter(|&&is_free| is_free).count()
    }

    fn home_free(&self) -> &[bool] {
        self.home_free.get_or_init(|| {
            let alone = self.distances(|_| false);
            alone.into_iter().map(|moves| moves != NEVER).collect()
        })
    }

    pub fn bytes(&self) -> usize {
        self.sources.bytes() + self.bounds.bytes()
    }

    fn sources(&self, lane: Lane) -> &[Origin] {
        self.sources.of(usize::from(lane))
    }

    /// Red's distance to the hole from each lane, with help in the lanes where it can have it.
    pub fn distances(&self, can_help: impl Fn(Lane) -> bool) -> Vec<u16> {
        self.distances_to_lanes([HOLE], can_help)
    }

    /// By lane, the fewest moves to one of the `goals`.
    fn distances_to_lanes(
        &self,
        goals: impl IntoIterator<Item = Lane>,
        can_help: impl Fn(Lane) -> bool,
    ) -> Vec<u16> {
        let mut distances = vec![NEVER; self.sources.keys()];
        let mut queue = VecDeque::new();
        for goal in goals {
            if std::mem::replace(&mut distances[usize::from(goal)], 0) == NEVER {
                queue.push_back(goal);
            }
        }

        while let Some(to) = queue.pop_front() {
            let further = (distances[usize::from(to)] + 1).min(NEVER - 1);
            for source in self.sources(to) {
                let distance = &mut distances[usize::from(source.lane)];
                if *distance == NEVER && (!source.is_helped || can_help(source.lane)) {
                    *distance = further;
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
        let home_free = self.home_free();
        let is_home_free = |red: Lane| home_free[usize::from(red)];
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

/// The rolls behind blue that make red home free. Unless red starts so, every solution has one.
fn last_helps(lanes: &Lanes, is_home_free: impl Fn(Lane) -> bool) -> impl Iterator<Item = Roll> {
    let rolls = lanes.rolls();
    rolls.filter(move |roll| roll.is_helped && is_home_free(roll.to) && !is_home_free(roll.from))
}

/// The states in which red cannot get home alone, and after one tilt behind blue it can.
fn moments_of_help(lanes: &Lanes, is_home_free: impl Fn(Lane) -> bool) -> Vec<Pair> {
    let gets_home_free = |pair, way| match lanes.tilt(pair, way) {
        Tilted::To(next) => is_home_free(next.red),
        Tilted::Won | Tilted::Lost => false,
    };
    last_helps(lanes, &is_home_free)
        .flat_map(|roll| Pair::sharing(roll.from))
        .filter(|&pair| WAYS.iter().any(|&way| gets_home_free(pair, way)))
        .collect()
}
