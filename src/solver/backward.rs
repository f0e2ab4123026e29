//! What searching back from the hole tells cheaply: how far red is from escaping at best, and often that it
//! never can.

use rustc_hash::FxHashSet;

use super::lanes::{HOLE, Lane, Lanes, Pair, Tilted};

/// The distance of a lane from which red cannot reach the hole.
pub(super) const NEVER: u16 = u16::MAX;

pub(super) struct Backward {
    /// The moves into each lane are `sources[first_source[lane]..first_source[lane + 1]]`.
    first_source: Vec<u32>,
    /// A move's lane, and whether it needs the other marble's help.
    sources: Vec<(Lane, bool)>,
    lower_bounds: Vec<u16>,
}

impl Backward {
    pub fn new(lanes: &Lanes) -> Self {
        let mut first_source = vec![0; lanes.count() + 1];
        lanes
            .moves()
            .for_each(|(_, to, _)| first_source[usize::from(to)] += 1);
        let mut total = 0;
        for count in &mut first_source {
            total += *count;
            *count = total;
        }
        let mut sources = vec![(0, false); total as usize];
        lanes.moves().for_each(|(from, to, helped)| {
            first_source[usize::from(to)] -= 1;
            sources[first_source[usize::from(to)] as usize] = (from, helped);
        });
        let backward = Self {
            first_source,
            sources,
            lower_bounds: Vec::new(),
        };
        Self {
            lower_bounds: backward.distances(true),
            ..backward
        }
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

    fn sources(&self, lane: Lane) -> &[(Lane, bool)] {
        let lane = usize::from(lane);
        &self.sources[self.first_source[lane] as usize..self.first_source[lane + 1] as usize]
    }

    /// Red's distance to the hole from each lane, with help wherever it likes or with none.
    fn distances(&self, with_help: bool) -> Vec<u16> {
        let mut distances = vec![NEVER; self.first_source.len() - 1];
        distances[usize::from(HOLE)] = 0;
        let mut queue = std::collections::VecDeque::from([HOLE]);
        while let Some(to) = queue.pop_front() {
            for &(from, helped) in self.sources(to) {
                if distances[usize::from(from)] == NEVER && (with_help || !helped) {
                    distances[usize::from(from)] = distances[usize::from(to)] + 1;
                    queue.push_back(from);
                }
            }
        }
        distances
    }

    /// If red cannot reach the hole alone, blue must at some point stop it in a lane from which it can.
    /// On most unsolvable boards few states lead to such a moment, and the start is not among them.
    /// False means unknown, which is also the answer once more than `max_states` have been found.
    pub fn proves_unsolvable(&self, lanes: &Lanes, max_states: usize) -> bool {
        let distances = self.distances(false);
        let is_home_free = |pair: &Pair| distances[usize::from(pair.red)] != NEVER;
        if lanes.starts.iter().any(is_home_free) {
            return false;
        }
        let tilts = |pair| [0, 1].map(|way| lanes.tilt(pair, way));
        let helped_home = lanes
            .moves()
            .filter(|&(_, to, helped)| helped && distances[usize::from(to)] != NEVER);
        let mut pending: Vec<Pair> = (helped_home.flat_map(|(from, ..)| Pair::sharing(from)))
            .filter(|&pair| !is_home_free(&pair))
            .filter(|&pair| {
                tilts(pair)
                    .iter()
                    .any(|tilted| matches!(tilted, Tilted::To(next) if is_home_free(next)))
            })
            .collect();
        let mut seen: FxHashSet<Pair> = pending.iter().copied().collect();
        while let Some(pair) = pending.pop() {
            if lanes.starts.contains(&pair) || seen.len() > max_states {
                return false;
            }
            for &(red, _) in self.sources(pair.red) {
                for &(blue, _) in self.sources(pair.blue_lane()) {
                    let before: &[Pair] = if red == blue {
                        &Pair::sharing(red)
                    } else {
                        &[Pair { red, blue }]
                    };
                    pending.extend(before.iter().filter(|&&before| {
                        tilts(before).contains(&Tilted::To(pair)) && seen.insert(before)
                    }));
                }
            }
        }
        true
    }
}
