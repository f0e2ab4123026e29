//! One program's attempts on an exam, and the rounds of further boards that explain its failure.

use rustc_hash::FxHashSet;

use super::grade::Summary;
use super::marks::Marks;
use super::{Attempt, Clues, Exam, Grade, GradeVerdict, diagnosis, hints};
use crate::generate::{bulk, simplifications};
use crate::puzzle::Board;

pub const MAX_ROUNDS: usize = 8;
pub const BOARDS_PER_ROUND: usize = 32;

pub struct Inquiry<'a> {
    exam: &'a Exam,
    /// One for each case; `None` if it was not run.
    attempts: Vec<Option<Attempt>>,
    /// These can improve the counterexample and the diagnosis, but never the verdict or the marks.
    extras: Vec<Attempt>,
    rounds: usize,
}

impl<'a> Inquiry<'a> {
    pub fn new(exam: &'a Exam, mut attempts: Vec<Option<Attempt>>) -> Self {
        attempts.resize(exam.cases.len(), None);
        Self {
            exam,
            attempts,
            extras: Vec::new(),
            rounds: 0,
        }
    }

    /// Boards worth running, which depend on nothing but the attempts so far.
    pub fn next_boards(&self) -> Vec<Board> {
        let Some(failure) = self.simplest_failure() else {
            return Vec::new();
        };
        // Each try of a program that times out would cost the whole limit.
        if self.rounds >= MAX_ROUNDS || failure.verdict() == GradeVerdict::TimeLimit {
            return Vec::new();
        }

        let mut seen: FxHashSet<_> = self.all().map(|attempt| attempt.board.clone()).collect();
        let mut boards = simplifications(&failure.board);
        boards.retain(|board| seen.insert(board.clone()));
        boards.truncate(BOARDS_PER_ROUND);
        boards
    }

    pub fn add_round(&mut self, attempts: Vec<Attempt>) {
        self.extras.extend(attempts);
        self.rounds += 1;
    }

    pub fn grade(&self, clues: Clues) -> Grade {
        let not_run = self
            .attempts
            .iter()
            .filter(|attempt| attempt.is_none())
            .count();
        let has_passed = |case: usize| self.attempts[case].as_ref().is_some_and(Attempt::passed);
        let mut grade = Grade {
            summary: match not_run {
                0 => Summary::AllRight,
                cases => Summary::NotRun { cases },
            },
            marks: Some(Marks::new(self.exam, has_passed)),
            total: self.attempts.len(),
            likely_mistakes: Vec::new(),
            hints: Vec::new(),
            execution: None,
        };

        if let Some(failure) = self.simplest_failure() {
            let problem = self.exam.recipe.problem;
            let attempts: Vec<_> = self.all().collect();
            grade.summary = Summary::Failed(Box::new(failure.clone()));
            grade.likely_mistakes = diagnosis::likely_mistakes(problem, &attempts);
            grade.hints = hints::from_attempts(problem, &attempts, clues);
        }
        grade
    }

    fn all(&self) -> impl DoubleEndedIterator<Item = &Attempt> {
        self.attempts.iter().flatten().chain(&self.extras)
    }

    /// Of the boards that fail as the first failing case does. Of equals, the latest has most moves played.
    fn simplest_failure(&self) -> Option<&Attempt> {
        let first = self
            .attempts
            .iter()
            .flatten()
            .find(|attempt| !attempt.passed())?;
        let alike = self
            .all()
            .filter(|attempt| attempt.verdict() == first.verdict());
        alike.rev().min_by_key(|attempt| bulk(&attempt.board))
    }
}
