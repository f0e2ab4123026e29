//! Chooses the further boards that a failing program is run on, a round at a time.
//!
//! Each run starts a process, so a round holds only boards whose results could change what the
//! learner is told. The boards depend on nothing but the results so far.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::direction::ONE_MOVE_BOARDS;
use super::explanation::Results;
use super::loops::SMALLEST_BOARD;
use super::{Clues, Explainer, Hint};
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::suite::{complexity, simplifications};
use crate::puzzle::Board;

const MAX_ROUNDS: usize = 8;
const BOARDS_PER_ROUND: usize = 32;
/// Those of all the rounds, and as many again of a caller's own.
pub const MAX_EXTRAS: usize = 2 * MAX_ROUNDS * BOARDS_PER_ROUND;

/// In so many rounds, a mistake that may be named has the round to itself. Its model knows a small
/// counterexample, so no shrinking may be needed at all.
const ROUNDS_FOR_MISTAKES: usize = 2;
/// After so many, a mistake that keeps changing its shape is given up.
const LAST_ROUND_FOR_MISTAKES: usize = 5;
/// Failed cases that are run again, to see if the program answers the same.
const REPEATS: usize = 2;
/// Simpler boards to try in one round, and to try in vain before a counterexample stands.
const SIMPLIFICATIONS_PER_ROUND: usize = 10;
const MAX_SIMPLIFICATIONS: usize = 30;

/// With at most so many failed cases, so many failures are varied to make more.
const FEW_FAILURES: usize = 12;
const VARIED_FAILURES: usize = 3;

impl Explainer<'_> {
    /// Empty once there is nothing more to learn.
    pub fn next_boards(&self) -> Vec<Board> {
        let may_go_on = self.rounds < MAX_ROUNDS && self.budget.check(0).is_ok();
        let Some(failure) = self.simplest_failure().filter(|_| may_go_on) else {
            return Vec::new();
        };

        // Any other try could cost the whole limit, and would tell little.
        if failure.verdict() == GradeVerdict::TimeLimit {
            return self.loop_probe().into_iter().collect();
        }
        // A program that fails everywhere most likely fails there too, which saves all the shrinking.
        let fails_everywhere = !self.all().any(CaseResult::passed);
        if self.rounds == 0 && fails_everywhere && self.trivial_results().next().is_none() {
            return SMALLEST_BOARD.parse().into_iter().collect();
        }

        let mut known: FxHashSet<_> = self.all().map(|result| result.board.clone()).collect();
        let mut boards = self.candidates(failure, &known);
        boards.retain(|board| known.insert(board.clone()));
        if self.rounds == 0 && !fails_everywhere {
            let ended = self
                .failed_cases()
                .filter(|result| result.verdict() != GradeVerdict::TimeLimit);
            boards.splice(..0, ended.take(REPEATS).map(|result| result.board.clone()));
        }
        boards.truncate(BOARDS_PER_ROUND);
        boards
    }

    fn candidates(&self, failure: &CaseResult, run: &FxHashSet<Board>) -> Vec<Board> {
        let is_new = |board: &Board| !run.contains(board);
        let simpler = || {
            let boards = simplifications(&failure.board, self.budget).into_iter();
            let mut distinct = FxHashSet::default();
            let boards = boards.filter(move |board| distinct.insert(board.clone()));
            boards
                .take(MAX_SIMPLIFICATIONS)
                .filter(is_new)
                .take(SIMPLIFICATIONS_PER_ROUND)
        };

        let accidents = self.accidents(&Clues::default());
        let plain_facts: Vec<_> = accidents
            .iter()
            .cloned()
            .chain(self.over_the_limit())
            .collect();
        let left = self.left_by(&plain_facts);
        if !accidents.iter().all(Hint::leaves_numbers_meaningful) {
            return simpler()
                .chain(self.direction_probes(&left).into_iter().filter(is_new))
                .collect();
        }

        let diagnosis = self.diagnosis();
        let mut probes = Vec::new();
        if self.rounds < LAST_ROUND_FOR_MISTAKES {
            probes.extend(
                diagnosis
                    .probes()
                    .into_iter()
                    .filter(|board| is_new(board))
                    .cloned(),
            );
        }
        if !probes.is_empty() && self.rounds < ROUNDS_FOR_MISTAKES {
            return probes;
        }

        // Two mistakes are named only if no direction is to blame, so they need its boards too.
        let mistakes = self.likely_mistakes(&diagnosis, |board| run.contains(board));
        if mistakes.len() != 1 && accidents.is_empty() {
            probes.extend(self.direction_probes(&left).into_iter().filter(is_new));
        }
        if mistakes.is_empty() {
            probes.extend(self.more_failures(&left).into_iter().filter(is_new));
        }
        let is_small_enough = |witness: &Board| complexity(&failure.board) <= complexity(witness);
        if !mistakes.is_empty() && diagnosis.small_witness().is_some_and(is_small_enough) {
            return probes;
        }
        simpler().chain(probes).collect()
    }

    /// Variations on the first failures, if there are too few to go on.
    fn more_failures(&self, left: &Results<'_>) -> Vec<Board> {
        let failed = left.cases.iter().filter(|result| !result.passed()).count();
        if failed > FEW_FAILURES || 2 * failed > left.cases.len() {
            return Vec::new();
        }
        let mut distinct = FxHashSet::default();
        let boards = left
            .failures()
            .map(|failure| &failure.board)
            .filter(|&board| distinct.insert(board));
        let max_side = self.studied.problem.max_side;
        boards
            .take(VARIED_FAILURES)
            .flat_map(|board| board.variations(max_side))
            .collect()
    }

    fn direction_probes(&self, left: &Results<'_>) -> Vec<Board> {
        let Some(suspicion) = self.suspicion(left) else {
            return Vec::new();
        };
        let mut boards: Vec<_> = suspicion.probes().collect();
        let fails_often = 4 * self.failed_cases().count() >= self.cases().count();
        if fails_often && !suspicion.stands_out {
            boards.extend(ONE_MOVE_BOARDS.iter().cloned());
        }
        boards
    }

    /// Goes through the rounds that a caller has run, and gives the boards of the next.
    ///
    /// Each round's boards follow from the rounds before, so nothing needs to be stored between
    /// requests. A round counts as run if any of its boards was.
    pub fn replay_rounds(&mut self, extras: Vec<CaseResult>) -> Vec<Board> {
        let mut unused: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        for result in extras {
            unused
                .entry(result.board.clone())
                .or_default()
                .push_back(result);
        }
        loop {
            let boards = self.next_boards();
            let round: Vec<_> = boards
                .iter()
                .filter_map(|board| unused.get_mut(board)?.pop_front())
                .collect();
            if round.is_empty() {
                self.add_round(unused.into_values().flatten().collect());
                return boards;
            }
            self.add_round(round);
        }
    }
}
