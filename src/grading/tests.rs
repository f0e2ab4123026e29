use super::*;
use crate::generate::{Generator, Recipe};
use crate::judge::{Problem, Referee};
use crate::puzzle::Board;
use crate::solver::Budget;

fn exam(problem: Problem, generator: Generator, count: usize) -> Exam {
    let recipe = Recipe {
        problem,
        seed: 0,
        generator,
    };
    Exam::new(recipe, count, &Budget::default()).unwrap()
}

fn answer(board: &Board, problem: Problem) -> String {
    Referee::new(board, problem, &Budget::default())
        .unwrap()
        .expected()
}

/// Grades a program through all its rounds.
fn grade(exam: &Exam, program: impl Fn(&Board) -> String) -> Grade {
    let attempt = |board: &Board| {
        let run = Run {
            output: program(board),
            halt: None,
        };
        Attempt::new(board, exam.recipe.problem, run).unwrap()
    };
    let attempts = exam.cases.iter().map(|case| Some(attempt(&case.board)));
    let mut inquiry = Inquiry::new(exam, attempts.collect());
    while let boards = inquiry.next_boards()
        && !boards.is_empty()
    {
        inquiry.add_round(boards.iter().map(attempt).collect());
    }
    inquiry.grade(Clues::default())
}

fn hint_ids(grade: &Grade) -> Vec<&'static str> {
    grade.hints.iter().map(|hint| hint.id()).collect()
}

#[test]
fn a_constant_earns_nothing_by_groups_at_any_count() {
    for generator in Generator::ALL {
        for (problem, count) in [
            (Problem::Escape, 100),
            (Problem::Minimum, 100),
            (Problem::Minimum, 7),
        ] {
            let exam = exam(problem, generator, count);
            for constant in -1..=10 {
                let grade = grade(&exam, |_| constant.to_string());
                assert_eq!(
                    grade.score(Scoring::Groups),
                    Some(0.0),
                    "{problem} {constant}"
                );
            }
            let right = grade(&exam, |board| answer(board, problem));
            assert_eq!(right.passed(), Some(count));
            assert_eq!(right.score(Scoring::Groups), Some(100.0));
        }
    }
}

#[test]
fn each_scoring_counts_its_own_way() {
    let exam = exam(Problem::Minimum, Generator::V1, 100);
    let grade = grade(&exam, |board| match *board == exam.cases[0].board {
        true => "77".to_owned(),
        false => answer(board, Problem::Minimum),
    });
    let groups = exam.groups.len() as f64;
    assert_eq!(grade.score(Scoring::Cases), Some(99.0));
    assert_eq!(grade.score(Scoring::All), Some(0.0));
    assert_eq!(
        grade.score(Scoring::Groups),
        Some((1e4 * (groups - 1.0) / groups).floor() / 100.0)
    );
}

#[test]
fn accidents_get_their_hints() {
    let exam = exam(Problem::Minimum, Generator::V1, 100);
    let right = |board: &Board| answer(board, Problem::Minimum);
    for other in [Problem::Escape, Problem::Path, Problem::Unlimited] {
        let grade = grade(&exam, |board| answer(board, other));
        assert_eq!(grade.hints, [hints::Hint::WrongProblem(other)]);
    }
    let before = grade(&exam, |board| format!("{board}\nanswer: {}", right(board)));
    let after = grade(&exam, |board| format!("{}took 3 ms", right(board)));
    assert_eq!([hint_ids(&before), hint_ids(&after)], [["debug_output"]; 2]);
    assert!(grade(&exam, |_| "hello".to_owned()).hints.is_empty());
}

#[test]
fn a_few_rounds_shrink_a_failure_to_what_it_needs() {
    let exam = exam(Problem::Minimum, Generator::V1, 100);
    let grade = grade(&exam, |board| {
        match board.rows() == 10 && board.cols() > 4 {
            true => "77".to_owned(),
            false => answer(board, Problem::Minimum),
        }
    });
    let board = &grade.counterexample().unwrap().board;
    assert_eq!((board.rows(), board.cols()), (10, 5));
}
