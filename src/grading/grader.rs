//! One program's results on a suite, and the rounds of further boards that explain its failure.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagnosis::{Diagnosis, Observation};
use super::features::{self, BoardFeature};
use super::grade::{CaseOutcome, Summary};
use super::hints::Hint;
use super::score::Scorecard;
use super::suspects::Predictions;
use super::{CaseResult, Clues, Grade, GradeVerdict, TestSuite, hints};
use crate::generate::{bulk, simplifications};
use crate::puzzle::Board;

const MAX_ROUNDS: usize = 8;
const BOARDS_PER_ROUND: usize = 32;
const SMALLEST_BOARD: &str = "##### #ROB# #####";
/// Those of all the rounds, and as many again of a caller's own.
pub const MAX_EXTRAS: usize = 2 * MAX_ROUNDS * BOARDS_PER_ROUND;

pub struct Grader<'a> {
    suite: &'a TestSuite,
    /// One for each case; `None` if it was not run.
    results: Vec<Option<CaseResult>>,
    /// These can improve the counterexample and the diagnosis, but never the verdict or the score.
    extras: Vec<CaseResult>,
    /// One for each extra.
    predictions: Vec<Option<Predictions>>,
    rounds: usize,
}

impl<'a> Grader<'a> {
    pub fn new(suite: &'a TestSuite, mut results: Vec<Option<CaseResult>>) -> Self {
        results.resize(suite.cases.len(), None);
        Self {
            suite,
            results,
            extras: Vec::new(),
            predictions: Vec::new(),
            rounds: 0,
        }
    }

    /// Boards worth running, which depend on nothing but the results so far.
    pub fn next_boards(&self) -> Vec<Board> {
        let Some(failure) = self.simplest_failure() else {
            return Vec::new();
        };
        // Each try of a program that times out would cost the whole limit.
        if self.rounds >= MAX_ROUNDS || failure.verdict() == GradeVerdict::TimeLimit {
            return Vec::new();
        }

        // A program that fails everywhere most likely fails there too, which saves all the shrinking.
        if self.rounds == 0 && !self.all().any(CaseResult::passed) {
            let smallest = SMALLEST_BOARD.parse().ok();
            if let Some(board) =
                smallest.filter(|board| self.all().all(|result| result.board != *board))
            {
                return vec![board];
            }
        }

        let mut seen: FxHashSet<_> = self.all().map(|result| result.board.clone()).collect();
        let mut boards = self.diagnosis().probes();
        boards.retain(|board| !seen.contains(board));
        boards.truncate(BOARDS_PER_ROUND / 2);
        boards.extend(simplifications(&failure.board));
        boards.retain(|board| seen.insert(board.clone()));
        boards.truncate(BOARDS_PER_ROUND);
        boards
    }

    pub fn add_round(&mut self, results: Vec<CaseResult>) {
        let predict =
            |result: &CaseResult| Predictions::new(&result.board, self.suite.spec.problem);
        self.predictions.extend(results.iter().map(predict));
        self.extras.extend(results);
        self.rounds += 1;
    }

    /// Goes through the rounds that a caller has run, and gives the boards of the next.
    ///
    /// Each round's boards follow from the rounds before, so nothing needs to be stored between
    /// requests. A round counts as run if any of its boards was.
    pub fn catch_up(&mut self, extras: Vec<CaseResult>) -> Vec<Board> {
        let by_board = extras
            .into_iter()
            .map(|result| (result.board.clone(), result));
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

    pub fn scorecard(&self) -> Scorecard {
        Scorecard::new(self.suite, &self.results)
    }

    pub fn grade(&self, clues: Clues) -> Grade {
        let scorecard = self.scorecard();
        let mut grade = Grade {
            problem: self.suite.spec.problem,
            summary: match scorecard.cases.not_run {
                0 => Summary::AllRight,
                cases => Summary::NotRun { cases },
            },
            scorecard: Some(scorecard),
            cases: CaseOutcome::list(self.suite, &self.results),
            likely_mistakes: Vec::new(),
            hints: Vec::new(),
            execution: None,
            file: None,
        };

        if let Some(failure) = self.simplest_failure() {
            let problem = self.suite.spec.problem;
            let results: Vec<_> = self.all().collect();
            grade.summary = Summary::Failed(Box::new(failure.clone()));
            grade.hints = hints::from_results(problem.base, &results, clues);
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
                    .extend(self.shared_feature().map(Hint::FailuresShare));
            }
        }
        grade
    }

    fn diagnosis(&self) -> Diagnosis {
        let mut observations = Vec::new();
        for (result, study) in self.results.iter().zip(self.suite.studies()) {
            observations.extend(observation(result.as_ref(), study.predictions.as_ref()));
        }
        let cases = observations.len();
        for (result, predictions) in self.extras.iter().zip(&self.predictions) {
            observations.extend(observation(Some(result), predictions.as_ref()));
        }
        Diagnosis::new(self.suite.spec.problem, &observations, cases)
    }

    fn shared_feature(&self) -> Option<BoardFeature> {
        let studies = self.suite.studies();
        let studied = self.results.iter().zip(studies);
        let cases: Vec<_> = studied
            .filter_map(|(result, study)| Some((result.as_ref()?, &study.features[..])))
            .collect();
        let others = self.results[studies.len()..]
            .iter()
            .flatten()
            .chain(&self.extras);
        features::shared(self.suite.spec.problem, &cases, others)
    }

    fn all(&self) -> impl DoubleEndedIterator<Item = &CaseResult> {
        self.results.iter().flatten().chain(&self.extras)
    }

    /// Of the boards that fail as the first failing case does. Ties go to the board tried last.
    fn simplest_failure(&self) -> Option<&CaseResult> {
        let first = self
            .results
            .iter()
            .flatten()
            .find(|result| !result.passed())?;
        let alike = self
            .all()
            .filter(|result| result.verdict() == first.verdict());
        alike.rev().min_by_key(|result| bulk(&result.board))
    }
}

fn observation<'a>(
    result: Option<&CaseResult>,
    predictions: Option<&'a Predictions>,
) -> Option<Observation<'a>> {
    Some(Observation {
        predictions: predictions?,
        number: result?.number?,
    })
}
