//! Which cells are walls, one bit for each.

use smallvec::{SmallVec, smallvec};

use super::Position;

/// Up to this side a row's walls fit one `u16`, which the quickest paths build on.
pub(crate) const SMALL_SIDE: usize = 16;

/// Row after row, each in as many words as it needs, lowest bit first. Spare bits stay clear.
/// Small grids are stored inline, so that reading one allocates nothing.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Walls {
    pub(super) rows: usize,
    pub(super) cols: usize,
    words: SmallVec<[u16; SMALL_SIDE]>,
}

impl Walls {
    #[inline(always)]
    pub fn empty(rows: usize, cols: usize) -> Self {
        let length = rows * cols.div_ceil(SMALL_SIDE);
        let words = if length <= SMALL_SIDE {
            SmallVec::from_buf([0; SMALL_SIDE])
        } else {
            smallvec![0; length]
        };
        Self { rows, cols, words }
    }

    /// Asks about the cells in reading order.
    pub fn from_fn(rows: usize, cols: usize, mut is_wall: impl FnMut(Position) -> bool) -> Self {
        let mut walls = Self::empty(rows, cols);
        let words_by_row = walls.words.chunks_mut(cols.div_ceil(SMALL_SIDE));
        for (row, words) in (0..rows).zip(words_by_row) {
            for col in 0..cols {
                let bit = u16::from(is_wall(Position { row, col }));
                words[col / SMALL_SIDE] |= bit << (col % SMALL_SIDE);
            }
        }
        walls
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u16] {
        &mut self.words
    }

    /// The index of a cell's word, and the mask of its bit.
    #[inline]
    fn locate(&self, at: Position) -> (usize, u16) {
        let word = at.row * self.cols.div_ceil(SMALL_SIDE) + at.col / SMALL_SIDE;
        (word, 1 << (at.col % SMALL_SIDE))
    }

    /// Everything outside the grid is wall.
    #[inline]
    pub fn has(&self, at: Position) -> bool {
        if at.row >= self.rows || at.col >= self.cols {
            return true;
        }
        let (word, bit) = self.locate(at);
        self.words[word] & bit != 0
    }

    /// Swaps wall and floor in one cell.
    #[cfg(feature = "server")]
    pub fn toggle(&mut self, at: Position) {
        let (word, bit) = self.locate(at);
        self.words[word] ^= bit;
    }

    /// Row after row, whether each cell is not a wall.
    pub fn open_cells(&self) -> Vec<bool> {
        let mut cells = Vec::with_capacity(self.rows * self.cols + SMALL_SIDE);
        let words_by_row = self.words.chunks(self.cols.div_ceil(SMALL_SIDE));
        for (row, words) in (0..self.rows).zip(words_by_row) {
            for word in words {
                let open: [bool; SMALL_SIDE] = std::array::from_fn(|bit| word & (1 << bit) == 0);
                cells.extend(open);
            }
            // A row's last word may have spare bits.
            cells.truncate((row + 1) * self.cols);
        }
        cells
    }

    #[inline]
    pub fn is_small(&self) -> bool {
        self.rows.max(self.cols) <= SMALL_SIDE
    }

    /// One word for each row, if the grid is small.
    #[inline]
    pub fn row_masks(&self) -> Option<&[u16; SMALL_SIDE]> {
        self.words.first_chunk().filter(|_| self.is_small())
    }
}
