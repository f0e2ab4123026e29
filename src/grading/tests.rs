use super::*;
use crate::generate::{Generator, Recipe};
use crate::judge::mistakes::{CATALOGUE, Trial};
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
        Attempt::new(board, exam.recipe.problem, &run).unwrap()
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
    assert_eq!(grade(&exam, |_| "hello".to_owned()).hints, []);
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

/// What a variant of a mistake prints, by its place among that mistake's.
fn modelled(id: &str, place: usize, problem: Problem) -> impl Fn(&Board) -> isize {
    let mut variants = suspects::suspects(problem)
        .iter()
        .filter(|suspect| suspect.mistake.id() == id);
    let suspect = variants.nth(place).unwrap();
    move |board| suspect.prints(&Trial::new(board, problem).unwrap())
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

#[test]
fn every_mistake_is_named_and_no_other() {
    for problem in [Problem::Escape, Problem::Minimum] {
        let exam = exam(problem, Generator::V2, 100);
        for mistake in CATALOGUE
            .iter()
            .filter(|mistake| mistake.id() != "depth_capped")
        {
            let program = modelled(mistake.id(), 0, problem);
            let grade = grade(&exam, |board| program(board).to_string());
            assert_eq!(named(&grade), [mistake.id()], "{problem}");
        }
    }
}

#[test]
fn a_mistake_in_one_direction_and_two_at_once_are_named() {
    let exam = exam(Problem::Minimum, Generator::V2, 100);
    let one_way = modelled("red_moves_first", 2, Problem::Minimum);
    assert_eq!(
        named(&grade(&exam, |board| one_way(board).to_string())),
        ["red_moves_first"]
    );

    let both_fall = modelled("both_fall_wins", 0, Problem::Minimum);
    let two_bugs = |board: &Board| match both_fall(board) {
        10 => "-1".to_owned(),
        number => number.to_string(),
    };
    assert_eq!(
        named(&grade(&exam, two_bugs)),
        ["both_fall_wins", "limit_too_low"]
    );
}

#[test]
fn a_constant_gets_no_name_and_an_odd_failure_gets_its_trait() {
    let exam = exam(Problem::Minimum, Generator::V2, 100);
    assert!(grade(&exam, |_| "-1".to_owned()).likely_mistakes.is_empty());

    let tall = grade(&exam, |board| match board.rows() {
        10 => "77".to_owned(),
        _ => answer(board, Problem::Minimum),
    });
    assert_eq!(
        tall.hints,
        [hints::Hint::FailuresShare(traits::Trait::TenRows)]
    );
}
