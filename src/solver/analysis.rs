//! Counts and lists all the shortest sequences of a board.

use std::fmt;

use rustc_hash::FxHashMap;

use super::lanes::{HOLE, Lanes, Pair, Tilted};
use super::large::{Explorer, Thresholds};
use super::{Budget, SearchError, UNLIMITED};
use crate::puzzle::{Board, Direction};

const STATES_PER_CHECK: usize = 4096;
/// A hash table's entry, with the room that the table keeps free.
const BYTES_PER_ENTRY: usize = 2 * size_of::<(Pair, u64)>();

/// Finds all the shortest sequences of a board, and what each tilt leads to. No move limit applies.
pub fn analyze(board: &Board, budget: &Budget) -> Result<Analysis, SearchError> {
    Analysis::with_thresholds(board, budget, Thresholds::USUAL)
}

/// What [`analyze`] finds. It holds the sequences as counts, since there can be far too many to list.
pub struct Analysis {
    lanes: Lanes,
    /// For a first move along the rows, and along the columns. `None` if none of those can win.
    openings: [Option<Opening>; 2],
    #[cfg_attr(
        not(feature = "server"),
        expect(dead_code, reason = "only the service reports it")
    )]
    pub(crate) states_explored: u64,
}

/// The shortest of the sequences that begin on one axis.
struct Opening {
    /// By the number of moves made, less one: in how many ways each state wins in the moves that are left.
    ways: Vec<FxHashMap<Pair, u64>>,
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("min_moves", &self.min_moves())
            .field("count", &self.count())
            .finish_non_exhaustive()
    }
}

impl Analysis {
    /// It takes one search for each axis of the first move, and those also tell what every tilt leads to.
    fn with_thresholds(
        board: &Board,
        budget: &Budget,
        thresholds: Thresholds,
    ) -> Result<Self, SearchError> {
        let lanes = Lanes::new(board);
        let mut explorer = Explorer::new(&lanes, budget, thresholds, true);
        let mut openings = [None, None];
        for (opening, start) in openings.iter_mut().zip(lanes.starts) {
            if let Some(moves) = explorer.find(&lanes.tilts(start), UNLIMITED)? {
                *opening = Some(Opening::count(&lanes, &mut explorer, moves.len(), budget)?);
            }
        }
        let states_explored = explorer.states_explored as u64;
        drop(explorer);
        Ok(Self {
            lanes,
            openings,
            states_explored,
        })
    }

    /// The fewest moves that win, or `None` if none do.
    pub fn min_moves(&self) -> Option<usize> {
        self.openings.iter().flatten().map(Opening::length).min()
    }

    /// The fewest moves that remain after a tilt: 0 if it wins, and `None` if the game can no longer be won.
    ///
    /// Tilting back leads just where that tilt leads from the start. So a tilt that does not begin
    /// one of its axis's shortest sequences costs exactly one move more.
    pub fn min_moves_after(&self, direction: Direction) -> Option<usize> {
        let opening = self.opening_of(direction)?;
        match self.lanes.first_tilts()[direction as usize].1 {
            Tilted::Lost => None,
            tilted if opening.ways_after(tilted, 1) > 0 => Some(opening.length() - 1),
            _ => Some(opening.length()),
        }
    }

    /// How many shortest sequences there are, saturating at `u64::MAX`.
    pub fn count(&self) -> u64 {
        let first_moves = self.shortest_firsts();
        first_moves
            .map(|(opening, (_, tilted))| opening.ways_after(tilted, 1))
            .fold(0, u64::saturating_add)
    }

    /// The shortest sequences, in alphabetical order.
    pub fn sequences(&self) -> impl Iterator<Item = Vec<Direction>> {
        self.shortest_firsts().flat_map(move |(opening, first)| {
            let ranks = 0..opening.ways_after(first.1, 1);
            ranks.map(move |rank| opening.sequence(&self.lanes, first, rank))
        })
    }

    fn opening_of(&self, direction: Direction) -> Option<&Opening> {
        self.openings[usize::from(direction.is_vertical())].as_ref()
    }

    /// The first moves on the axes that have the board's minimum.
    fn shortest_firsts(&self) -> impl Iterator<Item = (&Opening, (Direction, Tilted))> {
        self.lanes.first_tilts().into_iter().filter_map(|first| {
            let opening = self.opening_of(first.0)?;
            (Some(opening.length()) == self.min_moves()).then_some((opening, first))
        })
    }
}

impl Opening {
    /// From the last level back to the first, a state's ways are the sum of its successors'.
    fn count(
        lanes: &Lanes,
        explorer: &mut Explorer<'_>,
        length: usize,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let mut bytes = explorer.bytes();
        let mut opening = Self {
            ways: vec![FxHashMap::default(); length - 1],
        };

        for (made, level) in (1..length).rev().zip(explorer.levels_backwards()) {
            // Few states are on a shortest way, and red's lane alone rules most of the rest out.
            let may_go_on = opening.red_lanes_before(made + 1, lanes);
            for pairs in level.chunks(STATES_PER_CHECK) {
                budget.check(bytes)?;
                for &pair in pairs.iter().filter(|pair| may_go_on(pair)) {
                    let [first, second] = lanes
                        .tilts(pair)
                        .map(|(_, tilted)| opening.ways_after(tilted, made + 1));
                    if first > 0 || second > 0 {
                        opening.ways[made - 1].insert(pair, first.saturating_add(second));
                        bytes += BYTES_PER_ENTRY;
                    }
                }
            }
        }
        Ok(opening)
    }

    /// A quick test that every state passes which leads to one with ways after `made` moves.
    fn red_lanes_before<'a>(
        &self,
        made: usize,
        lanes: &'a Lanes,
    ) -> impl Fn(&Pair) -> bool + use<'a> {
        let mut is_wanted = vec![false; lanes.count()];
        is_wanted[usize::from(HOLE)] = true;
        for pair in self
            .ways
            .get(made - 1)
            .into_iter()
            .flat_map(FxHashMap::keys)
        {
            is_wanted[usize::from(pair.red)] = true;
        }
        move |pair| {
            let leads_there = |way| is_wanted[usize::from(lanes.end(pair.red, way))];
            leads_there(0) | leads_there(1) | (pair.blue_lane() == pair.red)
        }
    }

    fn length(&self) -> usize {
        self.ways.len() + 1
    }

    /// Skips whole subtrees by their counts, so any rank costs only its own length.
    fn sequence(
        &self,
        lanes: &Lanes,
        (direction, mut tilted): (Direction, Tilted),
        mut rank: u64,
    ) -> Vec<Direction> {
        let mut moves = vec![direction];
        while let Tilted::To(pair) = tilted {
            let [mut chosen, second] = lanes.tilts(pair);
            let ways = self.ways_after(chosen.1, moves.len() + 1);
            if rank >= ways {
                rank -= ways;
                chosen = second;
            }
            moves.push(chosen.0);
            tilted = chosen.1;
        }
        moves
    }

    fn ways_after(&self, tilted: Tilted, made: usize) -> u64 {
        match tilted {
            Tilted::Won => 1,
            Tilted::Lost => 0,
            Tilted::To(pair) => {
                let ways = self.ways.get(made - 1).and_then(|ways| ways.get(&pair));
                ways.copied().unwrap_or(0)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::testing::{boards, seeded, winning_sequences};
    use crate::solver::{Options, min_moves};

    #[test]
    #[cfg(feature = "server")]
    fn counts_agree_on_boards_deeper_than_a_checkpoint() {
        let budget = Budget::default();
        let wanted = crate::generate::Wanted::exactly([20, 20], 40);
        let mut boards =
            crate::generate::Boards::new(crate::generate::Generator::V1, 0, wanted, &budget);
        for _ in 0..5 {
            let board = boards.next_board().unwrap();
            let [by_rounds, by_meeting] = [1 << 30, 0].map(|before_meeting| {
                let shortest = Analysis::with_thresholds(
                    &board,
                    &budget,
                    Thresholds {
                        before_meeting,
                        ..Thresholds::NONE
                    },
                )
                .unwrap();
                (shortest.count(), shortest.sequences().next())
            });
            assert_eq!(by_rounds, by_meeting);
            assert_eq!(
                by_rounds.1,
                crate::solve(&board, &Options::default()).unwrap().moves
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn agrees_with_trying_every_sequence_and_every_tilt(board in boards(22), meets_at_once: bool) {
            let thresholds = if meets_at_once { Thresholds::NONE } else { Thresholds::USUAL };
            let shortest = Analysis::with_thresholds(&board, &Budget::default(), thresholds).unwrap();
            let minimum = |board: &Board| min_moves(board, &Options::default()).unwrap();
            prop_assert_eq!(shortest.min_moves(), minimum(&board));

            if let Some(length @ ..=9) = shortest.min_moves() {
                let all = winning_sequences(&board, length);
                prop_assert_eq!(shortest.count(), all.len() as u64);
                prop_assert_eq!(shortest.sequences().collect::<Vec<_>>(), all);
            }
            for direction in Direction::ALL {
                let remaining = match board.after(&[direction]) {
                    Ok(next) => minimum(&next),
                    Err(end) => (end.outcome == crate::Outcome::RedEscaped).then_some(0),
                };
                prop_assert_eq!(shortest.min_moves_after(direction), remaining);
            }
        }
    }
}
