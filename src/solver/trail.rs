//! Remembers how a breadth-first search reached each state, in one byte a state.
//!
//! States are numbered in the order in which they are found, which is also the order in which they
//! are explored. So the children of a state have the numbers just after those of the state before
//! it, and no parent needs storing: it is enough to know which ways led to a new state.
//!
//! ```text
//! state      0      1      2      3      4      5
//! new ways   both   none   second first  ...
//! children   2, 3          4      5
//!            (0 and 1 are the roots)
//! ```
//!
//! Walking back from 5: it is the child of 3 by the first way, and 3 that of 0 by the second.

use super::lanes::Way;
use crate::puzzle::Direction;

/// Which of a state's two ways led to a new state: one bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct NewWays(u8);

impl NewWays {
    #[inline(always)]
    pub fn set(&mut self, way: Way, is_new: bool) {
        self.0 |= u8::from(is_new) << way;
    }

    pub fn has(self, way: Way) -> bool {
        self.0 & (1 << way) != 0
    }

    fn count(self) -> usize {
        usize::from(self.has(0)) + usize::from(self.has(1))
    }

    /// The way to a state's first child (0) or its second (1).
    fn way_to(self, child: usize) -> Way {
        if self.has(0) { child } else { 1 }
    }
}

#[derive(Default)]
pub(super) struct Trail {
    /// The first moves that led to a state.
    roots: Vec<Direction>,
    explored: Vec<NewWays>,
}

impl Trail {
    pub fn clear(&mut self) {
        self.roots.clear();
        self.explored.clear();
    }

    pub fn add_root(&mut self, first_move: Direction) {
        self.roots.push(first_move);
    }

    #[inline(always)]
    pub fn add_explored(&mut self, new_ways: impl Iterator<Item = NewWays>) {
        self.explored.extend(new_ways);
    }

    pub fn states_explored(&self) -> usize {
        self.explored.len()
    }

    /// The notes from this state's on.
    #[cfg(feature = "server")]
    pub fn from(&self, state: usize) -> &[NewWays] {
        &self.explored[state..]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.explored[..])
    }

    /// The moves to a state, by its number.
    pub fn moves_to(&self, mut state: usize) -> Vec<Direction> {
        let children: usize = self.explored.iter().map(|ways| ways.count()).sum();
        let mut first_child = self.roots.len() + children;
        let mut ways_back = Vec::new();

        for (candidate, new_ways) in self.explored.iter().enumerate().rev() {
            first_child -= new_ways.count();
            let is_parent = state >= first_child;
            if is_parent {
                ways_back.push(new_ways.way_to(state - first_child));
                state = candidate;
            }
        }

        let mut direction = self.roots[state];
        let mut moves = vec![direction];
        for way in ways_back.into_iter().rev() {
            direction = direction.turns()[way];
            moves.push(direction);
        }
        moves
    }
}
