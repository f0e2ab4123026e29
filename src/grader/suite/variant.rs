//! The cases of a variant, which test the limits that a task has changed.
//!
//! With another move limit, the first three cases and every third after them need about that many
//! moves. With a larger size, two cases in five are large. Most of those are small boards stretched
//! without changing their answers, so they are as deep and as telling as before.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::case::Planned;
use super::{Group, depth, depth_within};
use crate::generate::difficulty::changed;
use crate::generate::random::{Random, Size};
use crate::generate::{GenerateError, Generator, Wanted};
use crate::judge::{ProblemSpec, USUAL_MAX_SIDE};
use crate::puzzle::{Board, Direction, Outcome};
use crate::solver::{Budget, Options, SearchError, solve};

/// At the limit, one move past it, and one move short of it.
pub const CASES_AROUND_THE_LIMIT: usize = 3;

/// The depths of the boards near the limit, relative to it. One well past it tells no limit from a high one.
const OFFSETS: [i64; 6] = [0, 1, -1, 0, 1, MAX_OFFSET];
const MAX_OFFSET: i64 = 3;
const BOARDS_NEAR_THE_LIMIT: usize = 36;
/// Deep boards are slow to find, so the others are made from these by playing moves, turning and editing.
const DEEP_BOARDS: usize = 2;
const EDITS_PER_BOARD: usize = 150;

const USUAL_MAX_MOVES: usize = 10;
const TRIES_PER_LINE: usize = 4;
/// A plain search in a slow language must finish a large random board in time.
const MAX_STATES: usize = 20_000;

pub struct VariantCases {
    problem: ProblemSpec,
    random: Random,
    near_the_limit: VecDeque<Planned>,
    large_cases: usize,
}

impl VariantCases {
    pub fn new(
        problem: ProblemSpec,
        generator: Generator,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, GenerateError> {
        let limits = problem.max_moves.unwrap_or(0) << 8 | problem.max_side as u64;
        let mut random = Random::new(
            generator,
            seed,
            u64::from(problem.base.number()) << 16 | limits,
        );
        let near_the_limit = match problem.max_moves {
            Some(limit) if problem.max_moves != problem.base.max_moves() => {
                near(limit, &mut random, budget)?
            }
            _ => VecDeque::new(),
        };
        Ok(Self {
            problem,
            random,
            near_the_limit,
            large_cases: 0,
        })
    }

    /// `place` counts from 0, and `usual` gives the next case of the unchanged problem.
    pub fn case_at(
        &mut self,
        place: usize,
        usual: impl FnOnce() -> Planned,
        budget: &Budget,
    ) -> Result<Planned, SearchError> {
        let is_for_the_limit = place < CASES_AROUND_THE_LIMIT || place.is_multiple_of(3);
        let near_the_limit = self.near_the_limit.pop_front_if(|_| is_for_the_limit);
        let is_large = self.problem.max_side > USUAL_MAX_SIDE && [0, 2].contains(&(place % 5));
        self.large_cases += usize::from(is_large);

        let small = match near_the_limit {
            Some(planned) => planned,
            None if is_large && self.large_cases.is_multiple_of(3) => {
                return self.large_random_case(budget);
            }
            None => self.within_reach(usual(), budget)?,
        };
        if !is_large {
            return Ok(small);
        }
        let size = self.large_size(small.board.size());
        Ok(Planned {
            label: format!("large-{}", small.label),
            board: stretched(small.board, size, &mut self.random, budget)?,
            group: small.group,
        })
    }

    /// Under a low limit nearly all the usual boards would have no solution, so half are played on.
    fn within_reach(&mut self, mut case: Planned, budget: &Budget) -> Result<Planned, SearchError> {
        let limit = self
            .problem
            .max_moves
            .map_or(usize::MAX, |limit| limit as usize);
        let is_low = limit < USUAL_MAX_MOVES;
        if is_low
            && depth(&case.board).is_some_and(|moves| moves > limit)
            && self.random.is_lucky(1)
        {
            case.board = played_until(&case.board, 1 + self.random.below(limit), budget)?;
        }
        Ok(case)
    }

    /// In turn: the largest, tall, wide, and any other large size.
    fn large_size(&mut self, [rows, cols]: Size) -> Size {
        let most = self.problem.max_side;
        match self.large_cases % 4 {
            1 => [most, most],
            2 => [most, cols],
            3 => [rows, most],
            _ => [(); 2].map(|()| most - self.random.below(most - USUAL_MAX_SIDE)),
        }
    }

    fn large_random_case(&mut self, budget: &Budget) -> Result<Planned, SearchError> {
        let size = self.large_size([USUAL_MAX_SIDE; 2]);
        loop {
            budget.check(0)?;
            let board = self.random.board(size);
            if has_few_states(&board) {
                return Ok(Planned {
                    label: "large-random".to_owned(),
                    group: Group::BoardShapes,
                    board,
                });
            }
        }
    }
}

fn near(
    limit: u64,
    random: &mut Random,
    budget: &Budget,
) -> Result<VecDeque<Planned>, GenerateError> {
    let wanted = Wanted::exactly([USUAL_MAX_SIDE; 2], limit.saturating_add_signed(MAX_OFFSET));
    let mut deep = Vec::new();
    for _ in 0..DEEP_BOARDS {
        deep.extend(wanted.find(random, budget, |_| true)?.turns());
    }

    // No board needs 0 moves.
    let depths = OFFSETS.map(|offset| limit.saturating_add_signed(offset).max(1) as usize);
    let case = |moves: usize| {
        let mut board = played_until(&deep[random.below(deep.len())], moves, budget)?;
        for _ in 0..EDITS_PER_BOARD {
            let edited = changed(&board, random).filter(|edited| depth(edited) == Some(moves));
            board = edited.unwrap_or(board);
        }
        Ok(Planned {
            label: format!("needs-{moves}"),
            group: Group::MoveCount,
            board,
        })
    };
    depths
        .into_iter()
        .cycle()
        .take(BOARDS_NEAR_THE_LIMIT)
        .map(case)
        .collect()
}

/// What is left of a board when so many moves of its shortest sequence remain.
fn played_until(board: &Board, remaining: usize, budget: &Budget) -> Result<Board, SearchError> {
    let moves = solve(board, &Options::bounded(None, budget))?
        .moves
        .unwrap_or_default();
    let played = board
        .after(&moves[..moves.len().saturating_sub(remaining)])
        .ok();
    Ok(played.unwrap_or_else(|| board.clone()))
}

/// Doubles rows and columns, keeping only those that leave the minimum as it was.
fn stretched(
    mut board: Board,
    size: Size,
    random: &mut Random,
    budget: &Budget,
) -> Result<Board, SearchError> {
    let minimum = depth(&board);
    for (axis, lines) in size.into_iter().enumerate() {
        'lines: while board.size()[axis] < lines {
            for _ in 0..TRIES_PER_LINE {
                let wider = board.with_line_doubled(axis, 1 + random.below(board.size()[axis] - 2));
                if depth_within(&wider, budget)? == minimum {
                    board = wider;
                    continue 'lines;
                }
            }
            // A thicker border changes nothing.
            board = board.with_line_doubled(axis, 0);
        }
    }
    Ok(board)
}

fn has_few_states(board: &Board) -> bool {
    let mut seen = FxHashSet::from_iter([board.start()]);
    let mut pending = vec![board.start()];
    while let Some(marbles) = pending.pop()
        && seen.len() <= MAX_STATES
    {
        let tilted = Direction::ALL.map(|direction| board.tilt(marbles, direction));
        pending.extend(
            tilted
                .into_iter()
                .filter(|&next| next.outcome() == Outcome::InPlay && seen.insert(next)),
        );
    }
    seen.len() <= MAX_STATES
}
