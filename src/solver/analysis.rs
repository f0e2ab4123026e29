//! Counts and lists all the shortest sequences of a board.

use rustc_hash::FxHashMap;

use super::backward::Backward;
use super::lanes::{Lanes, Pair, Tilted};
use super::pair_set::PairSet;
use super::{Budget, SearchError};
use crate::puzzle::{Board, Direction};

const STATES_PER_CHECK: usize = 1024;
/// A hash table's entry, with the room that the table keeps free.
const BYTES_PER_ENTRY: usize = 2 * size_of::<(Pair, u64)>();

/// The shortest sequences of one board, as counts: there can be far too many to list.
pub struct Shortest {
    lanes: Lanes,
    /// By the number of moves made, less one: in how many ways each state wins in the moves that are left.
    ways: Vec<FxHashMap<Pair, u64>>,
}

impl Shortest {
    /// `min_moves` must be the board's true minimum.
    pub fn of(board: &Board, min_moves: usize, budget: &Budget) -> Result<Self, SearchError> {
        let lanes = Lanes::new(board);
        let mut levels = levels(&lanes, min_moves, budget)?;
        let mut bytes = levels.iter().map(|level| size_of_val(&level[..])).sum();
        let mut shortest = Self {
            lanes,
            ways: vec![FxHashMap::default(); levels.len()],
        };
        while let Some(level) = levels.pop() {
            let made = levels.len() + 1;
            for pairs in level.chunks(STATES_PER_CHECK) {
                budget.check(bytes)?;
                for &pair in pairs {
                    let ways = shortest.total(&shortest.lanes.tilts(pair), made + 1);
                    if ways > 0 {
                        shortest.ways[made - 1].insert(pair, ways);
                        bytes += BYTES_PER_ENTRY;
                    }
                }
            }
        }
        Ok(shortest)
    }

    /// Saturates.
    pub fn count(&self) -> u64 {
        self.total(&self.lanes.first_tilts(), 1)
    }

    /// In alphabetical order.
    pub fn sequences(&self) -> impl Iterator<Item = Vec<Direction>> {
        (0..self.count()).map(|rank| self.sequence(rank))
    }

    /// Skips whole subtrees by their counts, so any rank costs only its own length.
    fn sequence(&self, mut rank: u64) -> Vec<Direction> {
        let mut moves = Vec::new();
        let mut choices = self.lanes.first_tilts().to_vec();
        while !choices.is_empty() {
            let (direction, tilted) = choices.remove(0);
            let ways = self.ways_after(tilted, moves.len() + 1);
            if rank >= ways {
                rank -= ways;
                continue;
            }
            moves.push(direction);
            choices = match tilted {
                Tilted::To(pair) => self.lanes.tilts(pair).to_vec(),
                Tilted::Won | Tilted::Lost => Vec::new(),
            };
        }
        moves
    }

    fn total(&self, tilts: &[(Direction, Tilted)], made: usize) -> u64 {
        tilts
            .iter()
            .map(|&(_, tilted)| self.ways_after(tilted, made))
            .fold(0, u64::saturating_add)
    }

    fn ways_after(&self, tilted: Tilted, made: usize) -> u64 {
        match tilted {
            Tilted::Won => 1,
            Tilted::Lost => 0,
            Tilted::To(pair) => self
                .ways
                .get(made - 1)
                .and_then(|ways| ways.get(&pair))
                .map_or(0, |&ways| ways),
        }
    }
}

/// The states first reached after each move but the last, less those that are too far from the hole.
fn levels(lanes: &Lanes, min_moves: usize, budget: &Budget) -> Result<Vec<Vec<Pair>>, SearchError> {
    let backward = Backward::new(lanes);
    let mut seen = PairSet::new(lanes.count());
    let mut levels: Vec<Vec<Pair>> = Vec::new();
    let mut states = 0;

    for moves_left in (1..min_moves).rev() {
        let level = levels.last().map_or(&lanes.starts[..], Vec::as_slice);
        let mut next_level = Vec::new();
        for pairs in level.chunks(STATES_PER_CHECK) {
            budget.check(seen.bytes() + (states + next_level.len()) * size_of::<Pair>())?;
            for (_, tilted) in pairs.iter().flat_map(|&pair| lanes.tilts(pair)) {
                let Tilted::To(next) = tilted else { continue };
                let is_in_reach = usize::from(backward.lower_bound(next.red)) <= moves_left;
                if seen.insert_if(is_in_reach, next) {
                    next_level.push(next);
                }
            }
        }
        states += next_level.len();
        levels.push(next_level);
    }
    Ok(levels)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::{Options, min_moves};
    use crate::testing::{boards, seeded, winning_sequences};

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn agrees_with_trying_every_sequence(board in boards(22)) {
            if let Some(length) = min_moves(&board, &Options::within(Some(8))).unwrap() {
                let shortest = Shortest::of(&board, length, &Budget::default()).unwrap();
                let all = winning_sequences(&board, length);
                prop_assert_eq!(shortest.count(), all.len() as u64);
                prop_assert_eq!(shortest.sequences().collect::<Vec<_>>(), all);
            }
        }
    }
}
