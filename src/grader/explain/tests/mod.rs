//! Grades programs that are closures, so no process is started. This file holds what the tests share.

mod counterexamples;
mod hints;
mod mistakes;
mod scores;

use super::*;
use crate::generate::Generator;
use crate::grader::grading::{Grade, TestSuite};
use crate::grader::run::{CaseResult, GradeVerdict, Run, Termination};
use crate::grader::suite::SuiteSpec;
use crate::grader::task::{CaseList, Scoring};
use crate::judge::mistakes::Trial;
use crate::judge::{Checker, Problem};
use crate::puzzle::{Board, Direction};
use crate::solver::{Budget, Options, solve};

fn suite(problem: Problem, generator: Generator, count: usize) -> TestSuite {
    seeded_suite(problem, generator, count, 0)
}

pub(super) fn seeded_suite(
    problem: Problem,
    generator: Generator,
    count: usize,
    seed: u64,
) -> TestSuite {
    let spec = SuiteSpec::new(problem, generator, seed);
    TestSuite::new(&CaseList::generated(spec, count), &Budget::default()).unwrap()
}

fn answer(board: &Board, problem: Problem) -> String {
    Checker::new(board, problem, &Budget::default())
        .unwrap()
        .expected()
}

/// Grades a program through all its rounds.
pub(super) fn grade(suite: &TestSuite, program: impl Fn(&Board) -> String) -> Grade {
    grade_runs(suite, |board| Run {
        output: program(board),
        termination: None,
    })
}

fn grade_runs(suite: &TestSuite, run: impl Fn(&Board) -> Run) -> Grade {
    let budget = Budget::default();
    let result =
        |board: &Board| CaseResult::new(board, suite.spec.problem, &run(board), &budget).unwrap();
    let results = suite.cases.iter().map(|case| Some(result(&case.board)));
    let mut explainer = Explainer::new(&suite.studied, results.collect(), &budget);
    while let boards = explainer.next_boards()
        && !boards.is_empty()
    {
        explainer.add_round(boards.iter().map(result).collect());
    }
    Grade::new(suite, &explainer, &Clues::default())
}

/// What the likeliest model of a mistake prints.
fn modelled(id: &str, problem: Problem) -> impl Fn(&Board) -> isize {
    let suspects = suspects::suspects(problem);
    let model = suspects
        .iter()
        .find(|suspect| suspect.mistake.id() == id)
        .unwrap()
        .model;
    move |board| model.prints(&Trial::new(board, problem).unwrap())
}

impl Grade {
    pub(super) fn bare_hints(&self) -> Vec<Hint> {
        self.hints
            .iter()
            .map(|backed| backed.hint.clone())
            .collect()
    }
}

fn named(grade: &Grade) -> Vec<&'static str> {
    let mut ids: Vec<_> = grade
        .likely_mistakes
        .iter()
        .map(|mistake| mistake.id())
        .collect();
    ids.sort_unstable();
    ids
}

fn solution(board: &Board) -> Option<Vec<Direction>> {
    solve(board, &Options::within(Some(10))).unwrap().moves
}
