//! Tells a loop that never ends from a search that is only slow.
//!
//! The slowest right program tries every sequence of moves up to the limit, and copies the board for
//! each. A board proves a loop only if even that is little work.

use rustc_hash::FxHashMap;

use super::Explainer;
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::judge::ProblemSpec;
use crate::puzzle::{Board, Direction, Outcome};

pub(super) const SMALLEST_BOARD: &str = "##### #ROB# #####";
/// It has two states, and a search must go from the one to the other and try the way back.
const TWO_MOVE_BOARD: &str = "##### #R### #.OB# #####";

/// A board of at most so many cells is as simple as boards get.
const TRIVIAL_AREA: usize = 16;
/// Sequences times cells. `TWO_MOVE_BOARD` is just within it at the usual limit.
const MAX_WORK: usize = 600_000;
/// With no limit a right program must remember its states, so a shallow count is enough.
const DEPTH_WITH_NO_LIMIT: u64 = 10;

impl Explainer<'_> {
    pub(super) fn has_looped(&self) -> bool {
        self.all()
            .any(|result| timed_out(result) && is_little_work(&result.board, self.studied.problem))
    }

    /// The board that could still prove a loop. There is one at a time, since each may cost the whole limit.
    pub(super) fn loop_probe(&self) -> Option<Board> {
        let probe = match self.trivial_results().all(timed_out) {
            true => SMALLEST_BOARD,
            false => TWO_MOVE_BOARD,
        };
        let is_new = |probe: &Board| self.all().all(|result| result.board != *probe);
        let probe = probe.parse().ok().filter(is_new);
        probe.filter(|_| !self.has_looped())
    }

    pub(super) fn trivial_results(&self) -> impl Iterator<Item = &CaseResult> {
        self.all()
            .filter(|result| result.board.area() <= TRIVIAL_AREA)
    }
}

fn timed_out(result: &CaseResult) -> bool {
    result.verdict() == GradeVerdict::TimeLimit
}

/// Counts the sequences that leave both marbles in play, those with moves that move nothing too.
fn is_little_work(board: &Board, problem: ProblemSpec) -> bool {
    let mut sequences_to = FxHashMap::from_iter([(board.start(), 1)]);
    let mut sequences = 1;
    for _ in 0..problem.max_moves.unwrap_or(DEPTH_WITH_NO_LIMIT) {
        for (before, count) in std::mem::take(&mut sequences_to) {
            let afters = Direction::ALL.map(|direction| board.tilt(before, direction));
            for after in afters {
                if after.outcome() == Outcome::InPlay {
                    *sequences_to.entry(after).or_default() += count;
                    sequences += count;
                }
            }
        }
        if sequences * board.area() > MAX_WORK {
            return false;
        }
    }
    true
}
