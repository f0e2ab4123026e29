//! A whole request to generate: so many boards, spread over a range of lengths, filtered and distinct.

use rustc_hash::FxHashSet;

use super::difficulty::Review;
use super::random::{Random, Size};
use super::{Distinct, Filters, GenerateError, Generator, Wanted};
use crate::puzzle::Board;
use crate::solver::Budget;
use crate::text::counted;

/// Keeps the random numbers of each length apart from those of plain boards and of suites.
const FIRST_PURPOSE: u64 = 1 << 60;
/// With so many boards turned down in a row, their length has run out.
const MAX_REFUSALS: usize = 50_000;

/// The fewest moves that boards need: one number, or a range with both its ends.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    pub shortest: u64,
    pub longest: u64,
}

impl Lengths {
    /// Of the board at this place among `count`. Too few boards for every length still reach both ends.
    fn at(self, place: usize, count: usize) -> u64 {
        let span = u128::from(self.longest - self.shortest);
        let [place, count] = [place, count].map(|number| number as u128);
        let offset = match count {
            _ if count > span => place * (span + 1) / count,
            1 => 0,
            _ => place * span / (count - 1),
        };
        self.shortest + offset as u64
    }
}

#[derive(Clone, Copy, Debug)]
pub struct LevelSpec {
    pub generator: Generator,
    pub seed: u64,
    pub size: Size,
    /// Any solvable board will do if this is `None`.
    pub lengths: Option<Lengths>,
    pub count: usize,
    pub filters: Filters,
    pub distinct: Distinct,
}

impl LevelSpec {
    /// Whether it asks for nothing but a size and a length. It then gets what [`Boards`](super::Boards) gives.
    fn is_plain(self) -> bool {
        self.filters == Filters::default()
            && self.distinct == Distinct::Board
            && self
                .lengths
                .is_none_or(|lengths| lengths.shortest == lengths.longest)
    }

    fn length_at(self, place: usize) -> Option<u64> {
        self.lengths.map(|lengths| lengths.at(place, self.count))
    }

    /// Why no board can meet it, where that is known without a search.
    fn obstacle(self) -> Option<String> {
        let [rows, cols] = self.size;
        let cells = ((rows - 2) * (cols - 2)) as u64;
        // A shortest sequence repeats no state, and in a single lane it is one tilt.
        let most_moves = if rows.min(cols) == 3 {
            1
        } else {
            cells * (cells - 1)
        };
        let longest = self.length_at(self.count.checked_sub(1)?);
        let shortest = self.length_at(0);
        Some(if cells < 3 {
            format!("a {rows} by {cols} board has no room for the marbles and the hole")
        } else if shortest == Some(0) {
            "no board needs exactly 0 moves".to_owned()
        } else if longest > Some(most_moves) {
            format!(
                "no {rows} by {cols} board needs more than {}",
                counted(most_moves, "move")
            )
        } else if self.filters.blue_matters && (shortest == Some(1) || most_moves == 1) {
            "blue never matters on a board that needs 1 move".to_owned()
        } else {
            return None;
        })
    }
}

/// Yields the boards, the shortest first. An error is its last item.
pub struct Levels<'a> {
    spec: LevelSpec,
    budget: &'a Budget,
    random: Random,
    seen: FxHashSet<Box<[u8]>>,
    has_failed: bool,
}

impl<'a> Levels<'a> {
    pub fn new(spec: LevelSpec, budget: &'a Budget) -> Result<Self, GenerateError> {
        if let Some(obstacle) = spec.obstacle() {
            return Err(GenerateError::Impossible(obstacle));
        }
        Ok(Self {
            spec,
            budget,
            random: Random::new(spec.generator, spec.seed, 0),
            seen: FxHashSet::default(),
            has_failed: false,
        })
    }

    fn next_board(&mut self) -> Result<Board, GenerateError> {
        let spec = self.spec;
        let found = self.seen.len();
        let min_moves = spec.length_at(found);
        if !spec.is_plain() && (found == 0 || spec.length_at(found - 1) != min_moves) {
            let purpose = FIRST_PURPOSE + min_moves.unwrap_or(0);
            self.random = Random::new(spec.generator, spec.seed, purpose);
        }

        let too_few = || GenerateError::TooFew {
            found,
            wanted: spec.count,
            size: spec.size,
            need: min_moves.map_or("can be solved".into(), |moves| {
                format!("need exactly {}", counted(moves, "move"))
            }),
        };
        let mut refusals = 0;
        let review = |board| match spec.filters.apply(board, self.budget)? {
            Some(board) if self.seen.insert(spec.distinct.key(&board)) => Ok(Review::Take(board)),
            _ if spec.is_plain() => Ok(Review::StartAgain),
            _ if refusals == MAX_REFUSALS => Err(too_few()),
            _ => {
                refusals += 1;
                Ok(Review::LookNearby)
            }
        };
        let size = spec.size;
        match (Wanted { size, min_moves }).find_by(&mut self.random, self.budget, review) {
            Err(GenerateError::NotFound(_)) => Err(too_few()),
            result => result,
        }
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Board, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed || self.seen.len() == self.spec.count {
            return None;
        }
        let board = self.next_board();
        self.has_failed = board.is_err();
        Some(board)
    }
}
