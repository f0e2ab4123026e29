//! Remembers how a breadth-first search reached each state, in two bits a state.
//!
//! States are numbered in the order in which they are found, which is also the order in which they
//! are explored. So no parent needs storing: it is enough to note, for each tilt in turn, whether it
//! led to a new state. The first that did found the first state after the roots, and so on.
//!
//! ```text
//! state explored    0     1     2     3     (0 and 1 are the roots)
//! its two tilts    1 1   0 0   0 1   1 0
//! state found      2 3           4   5
//! ```
//!
//! Walking back from 5: it came from 3 by the first way, and 3 from 0 by the second.

use super::lanes::{WAYS, Way};
use crate::puzzle::Direction;

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Default)]
pub(super) struct Trail {
    /// The first moves that led to a state.
    roots: Vec<Direction>,
    /// A bit for each tilt, lowest first.
    words: Vec<u64>,
    tilts: usize,
}

impl Trail {
    pub fn clear(&mut self) {
        self.roots.clear();
        self.words.clear();
        self.tilts = 0;
    }

    pub fn add_root(&mut self, first_move: Direction) {
        self.roots.push(first_move);
    }

    /// Notes for each of the next tilts whether it led to a new state.
    #[inline(always)]
    pub fn add_tilts(&mut self, tilts: impl Iterator<Item = bool>) {
        let mut count = self.tilts;
        // The last word is held apart while it fills.
        let mut word = self.words.pop().unwrap_or(0);
        for is_new in tilts {
            word |= u64::from(is_new) << (count % WORD_BITS);
            count += 1;
            if count.is_multiple_of(WORD_BITS) {
                self.words.push(std::mem::take(&mut word));
            }
        }
        self.words.push(word);
        self.tilts = count;
    }

    pub fn states_explored(&self) -> usize {
        self.tilts / WAYS.len()
    }

    /// Whether this tilt of an explored state led to a new one.
    pub fn found_new(&self, state: usize, way: Way) -> bool {
        let tilt = state * WAYS.len() + way;
        self.words[tilt / WORD_BITS] & (1 << (tilt % WORD_BITS)) != 0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// The moves to a state, by its number.
    pub fn moves_to(&self, mut state: usize) -> Vec<Direction> {
        let found_by = |word: &u64| word.count_ones() as usize;
        let mut first_found = self.roots.len() + self.words.iter().map(found_by).sum::<usize>();
        let mut ways_back: Vec<Way> = Vec::new();

        // A parent comes before its child, so one pass backwards meets them all.
        for (index, word) in self.words.iter().enumerate().rev() {
            first_found -= found_by(word);
            while state >= first_found {
                let tilt = index * WORD_BITS + place_of_one(*word, state - first_found);
                ways_back.push(tilt % WAYS.len());
                state = tilt / WAYS.len();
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

/// The place of the set bit that has so many others below it.
fn place_of_one(mut word: u64, ones_below: usize) -> usize {
    for _ in 0..ones_below {
        // Clears the lowest.
        word &= word - 1;
    }
    word.trailing_zeros() as usize
}
