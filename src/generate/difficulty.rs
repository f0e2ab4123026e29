//! Boards that need an exact number of moves, by simulated annealing.
//!
//! Random boards are easy: 3 in 10,000 of size 10 by 10 need over 20 moves. So one is changed a cell at a
//! time, keeping each change that makes it no easier, and some that do.

use rustc_hash::FxHashSet;

use super::random::{Random, Size};
use super::{GenerateError, Generator};
use crate::puzzle::{Board, Direction};
use crate::solver::{Budget, Options, solve};
use crate::text::counted;

/// A climb that sets no record in this share of the steps is stuck at a local maximum, and is restarted.
const RESTART_DIVISOR: usize = 64;
const STEPS_PER_CHECK: usize = 64;

#[derive(Clone, Copy)]
pub struct Wanted {
    pub size: Size,
    /// Any solvable board will do if this is `None`.
    pub min_moves: Option<u64>,
}

impl Wanted {
    pub fn exactly(size: Size, moves: u64) -> Self {
        let min_moves = Some(moves);
        Self { size, min_moves }
    }

    /// Steps and not seconds, so that a seed repeats. Larger boards get fewer, since each costs more.
    fn steps(self) -> usize {
        let cells = (self.size[0] * self.size[1]).max(100);
        2_000_000_000 / (cells * cells.isqrt())
    }

    /// Random boards are deepest at about 30% walls; beyond that, large ones fall apart into pockets.
    fn start(self, random: &mut Random) -> Board {
        let least = 10 + self.min_moves.unwrap_or(0).min(20) as usize;
        let wall_percent = least + random.below(31 - least);
        random.board_with(self.size, wall_percent)
    }

    /// A board that `is_new` accepts, if the steps suffice.
    pub(crate) fn find(
        self,
        random: &mut Random,
        budget: &Budget,
        mut is_new: impl FnMut(&Board) -> bool,
    ) -> Result<Board, GenerateError> {
        self.find_by(random, budget, |board| match is_new(&board) {
            true => Ok(Review::Take(board)),
            false => Ok(Review::StartAgain),
        })
    }

    /// The same, with a review of each board that needs the right number of moves.
    pub(super) fn find_by(
        self,
        random: &mut Random,
        budget: &Budget,
        mut review: impl FnMut(Board) -> Result<Review, GenerateError>,
    ) -> Result<Board, GenerateError> {
        let [rows, cols] = self.size;
        let options = Options::bounded(None, budget);
        let has_room = (rows - 2) * (cols - 2) >= 3;
        let steps = if has_room && self.min_moves != Some(0) {
            self.steps()
        } else {
            0
        };
        let mut climb: Option<Climb> = None;
        for step in 0..steps {
            if step % STEPS_PER_CHECK == 0 {
                budget.check(0)?;
            }
            climb.take_if(|climb| step - climb.record_step > steps / RESTART_DIVISOR);
            let candidate = match &climb {
                Some(climb) => changed(&climb.board, random),
                None => Some(self.start(random)),
            };
            let Some(board) = candidate else { continue };
            let Some(moves) = solve(&board, &options)?.moves else {
                continue;
            };
            let depth = moves.len();
            let wanted_depth = self.min_moves.unwrap_or(depth as u64);
            match (depth as u64).checked_sub(wanted_depth) {
                // Each move of a shortest sequence leaves a board that needs exactly one fewer.
                Some(excess) => match board.after(&moves[..excess as usize]).map(&mut review) {
                    Ok(Ok(Review::Take(found))) => return Ok(found),
                    Ok(Ok(Review::StartAgain)) | Err(_) => climb = None,
                    Ok(Ok(Review::LookNearby)) => {
                        if let Some(climb) = &mut climb {
                            climb.offer(board, wanted_depth as usize, step, random);
                        }
                    }
                    Ok(Err(error)) => return Err(error),
                },
                None => match &mut climb {
                    Some(climb) => climb.offer(board, depth, step, random),
                    None => {
                        climb = Some(Climb {
                            board,
                            depth,
                            record: depth,
                            record_step: step,
                        })
                    }
                },
            }
        }
        let need = self.min_moves.map_or("can be solved".into(), |moves| {
            format!("needs exactly {}", counted(moves, "move"))
        });
        Err(GenerateError::NotFound(format!(
            "a {rows} by {cols} board that {need}"
        )))
    }
}

pub(super) enum Review {
    Take(Board),
    StartAgain,
    /// A deep board is costly to reach, and a small change to it may do.
    LookNearby,
}

struct Climb {
    board: Board,
    depth: usize,
    record: usize,
    record_step: usize,
}

impl Climb {
    /// Each move lost halves the chance. At 10 by 10, lower temperatures get stuck in local maxima, and
    /// higher ones rarely reach deep boards.
    fn offer(&mut self, board: Board, depth: usize, step: usize, random: &mut Random) {
        if random.is_lucky(self.depth.saturating_sub(depth)) {
            self.board = board;
            self.depth = depth;
        }
        if depth > self.record {
            self.record = depth;
            self.record_step = step;
        }
    }
}

/// One small random edit, unless it would move a piece onto another or touch the border.
pub(crate) fn changed(board: &Board, random: &mut Random) -> Option<Board> {
    let cell = random.inner_cell(board.size());
    match random.below(20) {
        piece @ 0..3 => board.with_piece_at(piece, cell),
        3..7 => board.toggled(&[cell, cell.step(random.pick(&Direction::ALL))]),
        7..11 => {
            let first = random.pick(&Direction::ALL);
            board.toggled(&[cell, cell.step(first).step(random.pick(&first.turns()))])
        }
        _ => board.toggled(&[cell]),
    }
}

/// Distinct boards. The first ones do not depend on how many are taken.
pub struct Boards<'a> {
    wanted: Wanted,
    random: Random,
    budget: &'a Budget,
    seen: FxHashSet<Board>,
}

impl<'a> Boards<'a> {
    pub fn new(generator: Generator, seed: u64, wanted: Wanted, budget: &'a Budget) -> Self {
        Self {
            wanted,
            random: Random::new(generator, seed, 0),
            budget,
            seen: FxHashSet::default(),
        }
    }

    pub fn next_board(&mut self) -> Result<Board, GenerateError> {
        let found = self.wanted.find(&mut self.random, self.budget, |board| {
            self.seen.insert(board.clone())
        });
        found.map_err(|error| match error {
            GenerateError::NotFound(what) if !self.seen.is_empty() => {
                GenerateError::NotFound(format!("{what}, besides the first {}", self.seen.len()))
            }
            other => other,
        })
    }
}
