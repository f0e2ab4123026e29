//! The lanes that each marble could ever be in, and how soon at best.

use std::collections::VecDeque;

use super::bounds::NEVER;
use super::lanes::{HOLE, Lane, Lanes, Pair, WAYS};

/// For red and for blue, by lane: the fewest moves that bring it there, or [`NEVER`].
#[derive(Clone)]
pub(super) struct Reach(pub [Vec<u16>; 2]);

impl Reach {
    /// A marble stops short only behind the other, so only in a lane that both have reached.
    pub fn of(lanes: &Lanes, states: &[Pair]) -> Self {
        let mut reach = Self([(); 2].map(|()| vec![NEVER; lanes.count()]));
        let mut queue = VecDeque::new();
        for pair in states {
            queue.extend(reach.arrive(0, pair.red, 0));
            queue.extend(reach.arrive(1, pair.blue_lane(), 0));
        }

        while let Some((marble, lane, moves)) = queue.pop_front() {
            let is_shared = reach.0[1 - marble][usize::from(lane)] <= moves;
            let next = (moves + 1).min(NEVER - 1);
            for way in WAYS {
                queue.extend(reach.arrive(marble, lanes.end(lane, way), next));
                if is_shared {
                    queue.extend(reach.arrive(0, lanes.short_end(lane, way), next));
                    queue.extend(reach.arrive(1, lanes.short_end(lane, way), next));
                }
            }
        }
        reach
    }

    /// Gives the arrival back if it is the marble's first in that lane.
    fn arrive(&mut self, marble: usize, lane: Lane, moves: u16) -> Option<(usize, Lane, u16)> {
        let known = &mut self.0[marble][usize::from(lane)];
        (lane > HOLE && *known == NEVER).then(|| {
            *known = moves;
            (marble, lane, moves)
        })
    }

    /// The lanes that blue can be in, by `distance`.
    pub fn blue_lanes(&self, distance: &[u16]) -> Vec<Lane> {
        let reached = self.0[1]
            .iter()
            .enumerate()
            .filter(|(_, moves)| **moves != NEVER);
        let mut lanes: Vec<Lane> = reached.map(|(lane, _)| lane as Lane).collect();
        lanes.sort_by_key(|&lane| distance[usize::from(lane)]);
        lanes
    }

    pub fn is_shared(&self, lane: Lane) -> bool {
        self.0.iter().all(|moves| moves[usize::from(lane)] != NEVER)
    }
}
