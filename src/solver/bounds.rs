//! Lower bounds on a number of moves, from each marble's lane alone.
//!
//! Following one marble takes a pass over the lanes, where following both takes one over all pairs of
//! them. So these bounds are cheap enough to renew many times in one search.

use super::lanes::{HOLE, Pair};

/// The bound of a lane from which there is no way at all.
pub(super) const NEVER: u16 = u16::MAX;

/// Each list is by lane.
#[derive(Clone)]
pub(super) struct Bounds {
    red: Vec<RedBound>,
    blue: Vec<u16>,
}

#[derive(Clone, Copy)]
struct RedBound {
    moves: u16,
    /// All ones if blue's bound holds while red is in this lane, and else 0.
    blue_mask: u16,
}

impl Bounds {
    pub fn new(red: &[u16], blue: &[u16], blue_matters: impl Fn(usize) -> bool) -> Self {
        let bound = |(lane, &moves)| RedBound {
            moves,
            blue_mask: if blue_matters(lane) { u16::MAX } else { 0 },
        };
        let mut blue = blue.to_vec();
        // These stand for a blue that shares red's lane, which red's own bound speaks for.
        blue[..usize::from(HOLE)].fill(0);
        Self {
            red: red.iter().enumerate().map(bound).collect(),
            blue,
        }
    }

    /// Takes in bounds that count from `moves` on.
    pub fn raise(&mut self, moves: u32, [red, blue]: &[Vec<u16>; 2]) {
        let raised = |bound: u16, further: u16| match further {
            NEVER => NEVER,
            // A bound that is too low is still a bound, but `NEVER` would be false.
            _ => bound.max((moves + u32::from(further)).min(u32::from(NEVER - 1)) as u16),
        };
        for lane in usize::from(HOLE)..self.blue.len() {
            self.red[lane].moves = raised(self.red[lane].moves, red[lane]);
            self.blue[lane] = raised(self.blue[lane], blue[lane]);
        }
    }

    /// Red's bound and blue's.
    #[inline(always)]
    pub fn both(&self, pair: Pair) -> [u16; 2] {
        let red = self.red[usize::from(pair.red)];
        [red.moves, self.blue[usize::from(pair.blue)] & red.blue_mask]
    }

    #[inline(always)]
    pub fn of(&self, pair: Pair) -> u16 {
        let [red, blue] = self.both(pair);
        red.max(blue)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.red[..]) + size_of_val(&self.blue[..])
    }
}
