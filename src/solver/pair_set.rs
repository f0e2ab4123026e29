//! The visited set for large boards: a row of bits for each of red's lanes, made when it is first needed,
//! so that an easy board stays cheap however large it is.

use super::lanes::Pair;

pub(super) struct PairSet {
    words_per_row: usize,
    /// Where each lane's row starts in `words`, or 0 if it has none yet.
    row_of: Vec<u32>,
    words: Vec<u64>,
}

impl PairSet {
    pub fn new(lanes: usize) -> Self {
        Self {
            words_per_row: lanes.div_ceil(2 * 64),
            row_of: vec![0; lanes],
            words: vec![0],
        }
    }

    /// Keeps the rows, which the next round will need again.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Spare capacity is left out: it is never touched, so it is never resident.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.row_of[..]) + size_of_val(&self.words[..])
    }

    pub fn contains(&self, pair: Pair) -> bool {
        let row = self.row_of[usize::from(pair.red)] as usize;
        let column = usize::from(pair.blue >> 1);
        row != 0 && self.words[row + column / 64] & (1 << (column % 64)) != 0
    }

    /// Inserts the pair if it is `wanted`, and tells whether that made it new. It does not branch on either,
    /// so that the cache misses of many states overlap.
    #[inline(always)]
    pub fn insert_if(&mut self, wanted: bool, pair: Pair) -> bool {
        let row = &mut self.row_of[usize::from(pair.red)];
        if *row == 0 {
            *row = self.words.len() as u32;
            self.words.resize(self.words.len() + self.words_per_row, 0);
        }
        // Both lanes lie on one axis, so blue's lowest bit tells nothing.
        let column = usize::from(pair.blue >> 1);
        let word = &mut self.words[*row as usize + column / 64];
        let bit = u64::from(wanted) << (column % 64);
        let is_new = !*word & bit != 0;
        *word |= bit;
        is_new
    }
}
