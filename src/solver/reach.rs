//! The lanes that each marble could ever be in, whatever the timing.

use super::lanes::{HOLE, Lane, Lanes, WAYS};

pub(super) struct Reach {
    /// By lane.
    pub red: Vec<bool>,
    pub blue: Vec<bool>,
}

impl Reach {
    /// A marble stops short only behind the other, so only in a lane that both can reach.
    pub fn new(lanes: &Lanes) -> Self {
        let mut reached = [vec![false; lanes.count()], vec![false; lanes.count()]];
        let mut pending: Vec<(usize, Lane)> = Vec::new();
        for start in lanes.starts {
            pending.extend([(0, start.red), (1, start.blue_lane())]);
        }

        while let Some((marble, lane)) = pending.pop() {
            if lane <= HOLE || reached[marble][usize::from(lane)] {
                continue;
            }
            reached[marble][usize::from(lane)] = true;
            let is_shared = reached[1 - marble][usize::from(lane)];
            for way in WAYS {
                pending.push((marble, lanes.end(lane, way)));
                if is_shared {
                    let short_end = lanes.short_end(lane, way);
                    pending.extend([(0, short_end), (1, short_end)]);
                }
            }
        }

        let [red, blue] = reached;
        Self { red, blue }
    }

    pub fn is_shared(&self, lane: Lane) -> bool {
        self.red[usize::from(lane)] && self.blue[usize::from(lane)]
    }
}
