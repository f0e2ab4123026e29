//! The visited set for large boards. One flat bitset would take 512 MiB at 256 by 256, so it is paged.

use super::rolls::Pair;

/// A page holds the bits of one red cell and 512 neighbouring blue cells.
type Page = [u64; 8];
const PAGE_BITS: usize = 8 * size_of::<Page>();

/// Index 0 of `directories` and of `pages` is a dummy, so that 0 can mean "not made yet".
pub(super) struct PairSet {
    pages_per_red: usize,
    /// For each red cell, where its run of `directories` starts.
    directory_of: Vec<u32>,
    directories: Vec<u32>,
    pages: Vec<Page>,
}

impl PairSet {
    pub fn new(cells: usize) -> Self {
        Self {
            pages_per_red: cells.div_ceil(PAGE_BITS),
            directory_of: vec![0; cells],
            directories: vec![0],
            pages: vec![Page::default()],
        }
    }

    /// Empties the set but keeps its pages, which the next round will touch again.
    pub fn clear(&mut self) {
        self.pages.fill(Page::default());
    }

    /// Spare capacity is left out: it is never touched, so it is never resident.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.directory_of[..])
            + size_of_val(&self.directories[..])
            + size_of_val(&self.pages[..])
    }

    /// Tells whether the pair is new.
    #[inline]
    pub fn insert(&mut self, pair: Pair) -> bool {
        let blue = usize::from(pair.blue);
        let directory = &mut self.directory_of[usize::from(pair.red)];
        if *directory == 0 {
            *directory = self.directories.len() as u32;
            self.directories.resize(self.directories.len() + self.pages_per_red, 0);
        }
        let page = &mut self.directories[*directory as usize + blue / PAGE_BITS];
        if *page == 0 {
            *page = self.pages.len() as u32;
            self.pages.push(Page::default());
        }
        let (word, bit) = (&mut self.pages[*page as usize][blue % PAGE_BITS / 64], 1 << (blue % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
