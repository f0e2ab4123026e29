//! The boards that mutants are tried on.

use strum::IntoEnumIterator;

use super::design::{Design, Record, record};
use crate::generate::{Boards, Generator, Wanted};
use crate::grader::explain::direction::may_come_from;
use crate::grader::explain::state_graph::{Event, TiltKind};
use crate::grader::explain::suspects::{Predictions, suspects};
use crate::grader::explain::{Hint, features};
use crate::grader::grading::TestSuite;
use crate::grader::run::{CaseResult, GradeVerdict, Run};
use crate::grader::suite::SuiteSpec;
use crate::grader::task::CaseList;
use crate::judge::{Checker, Mistake, Problem};
use crate::puzzle::Board;
use crate::puzzle::testing::random_board;
use crate::solver::Budget;

pub const SEEDS: usize = 20;
const REFERENCE_RANDOM_BOARDS: u64 = 20_000;

pub struct BoardSet {
    problem: Problem,
    boards: Vec<Board>,
    records: Vec<Record>,
    answers: Vec<String>,
}

impl BoardSet {
    fn new(problem: Problem, boards: Vec<Board>) -> Self {
        let answer = |board| {
            Checker::new(board, problem, &Budget::default())
                .unwrap()
                .expected()
        };
        Self {
            problem,
            records: boards.iter().map(record).collect(),
            answers: boards.iter().map(answer).collect(),
            boards,
        }
    }

    /// In growing batches, since most mutants fail at once.
    pub fn fails(&self, design: &mut Design, mutant: usize) -> bool {
        let mut start = 0;
        while start < self.boards.len() {
            let end = (3 * start + 1).min(start + 500).min(self.boards.len());
            let runs = design.run(mutant, self.problem, &self.records[start..end]);
            if runs
                .into_iter()
                .zip(start..)
                .any(|(run, case)| !self.accepts(case, run))
            {
                return true;
            }
            start = end;
        }
        false
    }

    fn accepts(&self, case: usize, run: Run) -> bool {
        run.output == self.answers[case]
            || CaseResult::new(&self.boards[case], self.problem, &run, &Budget::default())
                .unwrap()
                .passed()
    }
}

/// All for one problem.
pub struct ProblemBoards {
    pub problem: Problem,
    /// For each seed: generators 3, 2 and 1, and 100 random boards.
    pub by_source: [Vec<BoardSet>; 4],
    pub suites: Vec<TestSuite>,
    /// A mutant that passes these and all the suites is set aside as no different from the original.
    pub reference: BoardSet,
    /// Boards that no diagnosis has seen, to check its names on.
    unseen: BoardSet,
    predictions: Vec<Predictions>,
}

impl ProblemBoards {
    pub fn new(problem: Problem) -> Self {
        let suites = |generator| -> Vec<_> {
            let suite = |seed| {
                TestSuite::new(
                    &CaseList::generated(SuiteSpec::new(problem, generator, seed), 100),
                    &Budget::default(),
                )
                .unwrap()
            };
            (0..SEEDS as u64).map(suite).collect()
        };
        let board_sets = |suites: &[TestSuite]| {
            let boards =
                |suite: &TestSuite| suite.cases.iter().map(|case| case.board.clone()).collect();
            suites
                .iter()
                .map(|suite| BoardSet::new(problem, boards(suite)))
                .collect()
        };
        let random =
            (0..SEEDS as u64).map(|seed| BoardSet::new(problem, random_boards(100 * seed, 100)));
        let newest = suites(Generator::V3);

        let reference = [
            deep_boards(1, 150),
            random_boards(1 << 20, REFERENCE_RANDOM_BOARDS),
        ]
        .concat();
        let unseen = [deep_boards(2, 100), random_boards(1 << 30, 2000)].concat();
        Self {
            problem,
            by_source: [
                board_sets(&newest),
                board_sets(&suites(Generator::V2)),
                board_sets(&suites(Generator::V1)),
                random.collect(),
            ],
            suites: newest,
            reference: BoardSet::new(problem, reference),
            predictions: unseen
                .iter()
                .map(|board| Predictions::new(board, problem).unwrap())
                .collect(),
            unseen: BoardSet::new(problem, unseen),
        }
    }

    /// What a mutant does on the boards that no diagnosis has seen. A mutant that hangs costs the
    /// most, so this stops at the batch in which it first does.
    pub fn unseen_results(&self, design: &mut Design, mutant: usize) -> Vec<CaseResult> {
        let mut results: Vec<CaseResult> = Vec::new();
        for (records, boards) in self
            .unseen
            .records
            .chunks(200)
            .zip(self.unseen.boards.chunks(200))
        {
            let runs = design.run(mutant, self.problem, records);
            let result = |(board, run)| {
                CaseResult::new(board, self.problem, &run, &Budget::default()).unwrap()
            };
            results.extend(boards.iter().zip(runs).map(result));
            if results
                .iter()
                .any(|result| result.verdict() == GradeVerdict::TimeLimit)
            {
                break;
            }
        }
        results
    }

    /// A direction is true if, of the unseen failures, 49 in 50 can come from one kind of tilt in it.
    /// An offset is true if 49 in 50 of the unseen counts have it.
    pub fn bears_out_hint(&self, hint: &Hint, earlier: &[Hint], unseen: &[CaseResult]) -> bool {
        match *hint {
            Hint::OneDirection(directions) => {
                let failed = unseen.iter().filter(|result| !result.passed()).take(100);
                let failed: Vec<_> = failed.collect();
                Event::iter().any(|event| {
                    let kind = TiltKind { directions, event };
                    let fits = failed
                        .iter()
                        .filter(|result| may_come_from(result, kind, self.problem.into()));
                    50 * fits.count() >= 49 * failed.len()
                })
            }
            Hint::CountOffset(offset) => {
                let counted = unseen.iter().filter(|result| {
                    result.min_moves.is_some() && result.number.is_some_and(|number| number != -1)
                });
                let off = counted
                    .clone()
                    .filter(|result| result.number == Some(result.right_number + offset));
                50 * off.count() >= 49 * counted.count()
            }
            Hint::FailuresShare(feature) => {
                let failed = unseen.iter().filter(|result| !result.passed()).take(100);
                let having = failed.clone().filter(|result| {
                    features::of(&result.board, result.min_moves).contains(&feature)
                });
                50 * having.count() >= 49 * failed.count()
            }
            Hint::ConstantOutput(ref printed) => {
                let same = unseen.iter().filter(|result| result.got.trim() == printed);
                50 * same.count() >= 49 * unseen.len()
            }
            Hint::OfTheRest(ref hint) => {
                let left = unseen
                    .iter()
                    .filter(|result| !earlier.iter().any(|hint| hint.accounts_for(result)));
                self.bears_out_hint(hint, &[], &left.cloned().collect::<Vec<_>>())
            }
            _ => true,
        }
    }

    /// A name is true if some model of that mistake is wrong on unseen boards, and on at least
    /// four in five of those the mutant prints the same wrong number. Crashes count for neither side.
    pub fn bears_out(&self, mistake: &Mistake, unseen: &[CaseResult]) -> bool {
        let numbers: Vec<_> = unseen.iter().map(|result| result.number).collect();
        let suspects = suspects(self.problem);
        suspects
            .iter()
            .enumerate()
            .filter(|(_, suspect)| suspect.mistake.id() == mistake.id())
            .any(|(suspect, _)| {
                let answered = self
                    .predictions
                    .iter()
                    .zip(&numbers)
                    .filter(|(_, number)| number.is_some());
                let wrong: Vec<_> = answered
                    .filter(|(board, _)| board.of(suspect) != board.right)
                    .collect();
                let same = wrong
                    .iter()
                    .filter(|(board, number)| Some(board.of(suspect)) == **number);
                !wrong.is_empty() && 5 * same.count() >= 4 * wrong.len()
            })
    }
}

/// Of the judge's sizes, as generator 1 fills a suite.
fn random_boards(first_seed: u64, count: u64) -> Vec<Board> {
    let board = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [rows, cols] = [(); 2].map(|()| rng.usize(5..=12).min(10));
        random_board(rows, cols, rng.u8(10..=40), rng.u64(..))
    };
    (first_seed..first_seed + count).map(board).collect()
}

/// Around the limit and beyond it, in several shapes.
fn deep_boards(seed: u64, each: usize) -> Vec<Board> {
    let budget = Budget::default();
    let mut found = Vec::new();
    for size in [[10, 10], [7, 10], [10, 7], [7, 7]] {
        for moves in [9, 10, 11, 14] {
            let mut boards =
                Boards::new(Generator::V1, seed, Wanted::exactly(size, moves), &budget);
            found.extend((0..each).map(|_| boards.next_board().unwrap()));
        }
    }
    found
}
