//! The visited set for large boards: a row of bits for each of red's lanes, made when it is first needed,
//! so that an easy board stays cheap however large it is.
//!
//! On a hard board it far outgrows the caches, and waiting for memory is most of a search. So states
//! are inserted in batches: find their places, fetch them all, and only then insert. And blue's lanes
//! stand in the order in which the search comes to them, so that one level's states share cache lines.

use std::hint::{black_box, select_unpredictable as select};

use super::SearchError;
use super::lanes::{Lane, Pair};

const WORD_BITS: u32 = u64::BITS;
/// A set that is smaller stays in the caches.
const MIN_FETCHED_BYTES: usize = 1 << 20;

/// Which bit of a set stands for a pair.
#[derive(Clone, Copy)]
pub(super) struct Place(u32);

impl Place {
    /// It is always set, so inserting it finds nothing new.
    pub const UNWANTED: Self = Self(0);

    #[inline(always)]
    pub fn only_if(self, is_wanted: bool) -> Self {
        select(is_wanted, self, Self::UNWANTED)
    }

    fn word(self) -> usize {
        (self.0 / WORD_BITS) as usize
    }

    fn bit(self) -> u64 {
        1 << (self.0 % WORD_BITS)
    }
}

pub(super) struct PairSet {
    words_per_row: usize,
    /// The first place of each lane's row, or 0 if it has none yet.
    row_of: Vec<u32>,
    /// Each of blue's lanes' place in a row.
    column_of: Vec<u16>,
    /// The first word is that of [`Place::UNWANTED`].
    words: Vec<u64>,
}

impl PairSet {
    pub fn new(lanes: usize) -> Self {
        // Both marbles' lanes lie on one axis, so the lowest bit of blue's tells nothing.
        let column_of = (0..lanes).map(|lane| (lane / 2) as u16).collect();
        Self::with_columns(column_of, lanes.div_ceil(2))
    }

    /// For states in which blue is in one of these lanes, or shares red's.
    pub fn for_blue_in(lanes: usize, blues: &[Lane]) -> Self {
        let mut column_of = vec![0; lanes];
        let [_, other_order] = Pair::sharing(0);
        column_of[usize::from(other_order.blue)] = 1;
        let mut columns_by_axis = [2; 2];
        for &lane in blues {
            let columns = &mut columns_by_axis[usize::from(lane % 2)];
            column_of[usize::from(lane)] = *columns;
            *columns += 1;
        }
        Self::with_columns(column_of, columns_by_axis[0].max(columns_by_axis[1]).into())
    }

    fn with_columns(column_of: Vec<u16>, columns: usize) -> Self {
        Self {
            words_per_row: columns.div_ceil(WORD_BITS as usize),
            row_of: vec![0; column_of.len()],
            column_of,
            words: vec![u64::MAX],
        }
    }

    /// Keeps the rows, which the next round will need again.
    pub fn clear(&mut self) {
        self.words[1..].fill(0);
    }

    /// Spare capacity is left out: it is never touched, so it is never resident.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.row_of[..])
            + size_of_val(&self.column_of[..])
            + size_of_val(&self.words[..])
    }

    pub fn contains(&self, pair: Pair) -> bool {
        self.place_of(pair)
            .is_some_and(|place| self.words[place.word()] & place.bit() != 0)
    }

    /// Makes the pair's row if it is not made yet.
    #[inline(always)]
    pub fn place_for(&mut self, pair: Pair) -> Result<Place, SearchError> {
        match self.place_of(pair) {
            Some(place) => Ok(place),
            None => self.make_place_for(pair),
        }
    }

    /// `None` if its row is not made yet.
    #[inline(always)]
    pub fn place_of(&self, pair: Pair) -> Option<Place> {
        let row = self.row_of[usize::from(pair.red)];
        (row != 0).then(|| Place(row + self.column(pair)))
    }

    /// The set is a search's one huge block, and it grows by doubling. Under a limit on address
    /// space the system may refuse that before the budget does, which must not end the process.
    #[cold]
    pub fn make_place_for(&mut self, pair: Pair) -> Result<Place, SearchError> {
        self.words
            .try_reserve(self.words_per_row)
            .map_err(|_| SearchError::OutOfMemory)?;

        let row = self.words.len() as u32 * WORD_BITS;
        self.words.resize(self.words.len() + self.words_per_row, 0);
        self.row_of[usize::from(pair.red)] = row;
        Ok(Place(row + self.column(pair)))
    }

    #[inline(always)]
    fn column(&self, pair: Pair) -> u32 {
        self.column_of[usize::from(pair.blue)].into()
    }

    /// Brings places into the cache. The loop is so short that dozens of its misses overlap.
    pub fn fetch(&self, places: &[Place]) {
        if self.bytes() >= MIN_FETCHED_BYTES {
            let words = places.iter().map(|place| self.words[place.word()]);
            black_box(words.fold(0, |all, word| all | word));
        }
    }

    /// Tells whether it is new.
    #[inline(always)]
    pub fn insert_at(&mut self, place: Place) -> bool {
        let word = &mut self.words[place.word()];
        let is_new = *word & place.bit() == 0;
        *word |= place.bit();
        is_new
    }

    /// Tells whether it is new.
    pub fn insert(&mut self, pair: Pair) -> Result<bool, SearchError> {
        let place = self.place_for(pair)?;
        Ok(self.insert_at(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_that_the_system_refuses_is_an_error() {
        let mut set = PairSet::with_columns(vec![0; 2], usize::MAX / 2);
        let pair = Pair { red: 0, blue: 1 };
        assert_eq!(set.insert(pair), Err(SearchError::OutOfMemory));
    }
}
