//! One program's attempts on an exam, and the rounds of further boards that explain its failure.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnosis::{Diagnosis, Observation};
use super::grade::Summary;
use super::hints::Hint;
use super::marks::Marks;
use super::suspects::Predictions;
use super::traits::{self, Trait};
use super::{Attempt, Clues, Exam, Grade, GradeVerdict, hints};
use crate::generate::{bulk, simplifications};
use crate::puzzle::Board;

const MAX_ROUNDS: usize = 8;
const BOARDS_PER_ROUND: usize = 32;
/// Those of all the rounds, and as many again of a caller's own.
pub const MAX_EXTRAS: usize = 2 * MAX_ROUNDS * BOARDS_PER_ROUND;

pub struct Inquiry<'a> {
    exam: &'a Exam,
    /// One for each case; `None` if it was not run.
    attempts: Vec<Option<Attempt>>,
    /// These can improve the counterexample and the diagnosis, but never the verdict or the marks.
    extras: Vec<Attempt>,
    /// One for each extra.
    predictions: Vec<Option<Predictions>>,
    rounds: usize,
}

impl<'a> Inquiry<'a> {
    pub fn new(exam: &'a Exam, mut attempts: Vec<Option<Attempt>>) -> Self {
        attempts.resize(exam.cases.len(), None);
        Self {
            exam,
            attempts,
            extras: Vec::new(),
            predictions: Vec::new(),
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
        let mut boards = self.diagnosis().probes();
        boards.retain(|board| !seen.contains(board));
        boards.truncate(BOARDS_PER_ROUND / 2);
        boards.extend(simplifications(&failure.board));
        boards.retain(|board| seen.insert(board.clone()));
        boards.truncate(BOARDS_PER_ROUND);
        boards
    }

    pub fn add_round(&mut self, attempts: Vec<Attempt>) {
        let predict =
            |attempt: &Attempt| Predictions::new(&attempt.board, self.exam.recipe.problem);
        self.predictions.extend(attempts.iter().map(predict));
        self.extras.extend(attempts);
        self.rounds += 1;
    }

    /// Goes through the rounds that a caller has run, and gives the boards of the next.
    ///
    /// Each round's boards follow from the rounds before, so nothing needs to be stored between
    /// requests. A round counts as run if any of its boards was.
    pub fn catch_up(&mut self, extras: Vec<Attempt>) -> Vec<Board> {
        let by_board = extras
            .into_iter()
            .map(|attempt| (attempt.board.clone(), attempt));
        let mut unused: FxHashMap<_, _> = by_board.collect();
        loop {
            let boards = self.next_boards();
            let round: Vec<_> = boards
                .iter()
                .filter_map(|board| unused.remove(board))
                .collect();
            if round.is_empty() {
                self.add_round(unused.into_values().collect());
                return boards;
            }
            self.add_round(round);
        }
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
            grade.hints = hints::from_attempts(problem, &attempts, clues);
            // After an accident, the numbers say nothing of the algorithm.
            if grade
                .hints
                .iter()
                .all(|hint| matches!(hint, Hint::WrongProblem(_)))
            {
                grade.likely_mistakes = self.diagnosis().likely_mistakes();
            }
            if grade.hints.is_empty() && grade.likely_mistakes.is_empty() {
                grade
                    .hints
                    .extend(self.shared_trait().map(Hint::FailuresShare));
            }
        }
        grade
    }

    fn diagnosis(&self) -> Diagnosis {
        let mut observations = Vec::new();
        for (attempt, study) in self.attempts.iter().zip(self.exam.studies()) {
            observations.extend(observation(attempt.as_ref(), study.predictions.as_ref()));
        }
        let cases = observations.len();
        for (attempt, predictions) in self.extras.iter().zip(&self.predictions) {
            observations.extend(observation(Some(attempt), predictions.as_ref()));
        }
        Diagnosis::new(self.exam.recipe.problem, &observations, cases)
    }

    fn shared_trait(&self) -> Option<Trait> {
        let studies = self.exam.studies();
        let studied = self.attempts.iter().zip(studies);
        let cases: Vec<_> = studied
            .filter_map(|(attempt, study)| Some((attempt.as_ref()?, &study.traits[..])))
            .collect();
        let others = self.attempts[studies.len()..]
            .iter()
            .flatten()
            .chain(&self.extras);
        traits::shared(self.exam.recipe.problem, &cases, others)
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

fn observation<'a>(
    attempt: Option<&Attempt>,
    predictions: Option<&'a Predictions>,
) -> Option<Observation<'a>> {
    Some(Observation {
        predictions: predictions?,
        number: attempt?.number?,
    })
}
