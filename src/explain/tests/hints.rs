//! The hints that are read from outputs and exits, with no model of the program.

use super::*;
use crate::puzzle::letters;

fn hint_ids(grade: &Grade) -> Vec<&'static str> {
    grade.hints.iter().map(|hint| hint.id()).collect()
}

#[test]
fn accidents_get_their_hints() {
    let suite = suite(Problem::Minimum, Generator::V1, 100);
    let right = |board: &Board| answer(board, Problem::Minimum);
    for other in [Problem::Escape, Problem::Path, Problem::Unlimited] {
        let grade = grade(&suite, |board| answer(board, other));
        assert_eq!(grade.hints, [Hint::WrongProblem(other)]);
    }
    let before = grade(&suite, |board| format!("{board}\nanswer: {}", right(board)));
    let after = grade(&suite, |board| format!("{}took 3 ms", right(board)));
    assert_eq!([hint_ids(&before), hint_ids(&after)], [["debug_output"]; 2]);
    assert_eq!(grade(&suite, |_| "hello".to_owned()).hints, []);
}

#[test]
fn offsets_and_misspelt_sequences_are_read_from_the_outputs() {
    let counts = suite(Problem::Minimum, Generator::V2, 100);
    for offset in [-1, 1, 2] {
        let grade = grade(&counts, |board| {
            let count = solution(board).map(|moves| moves.len().cast_signed() + offset);
            count.filter(|&count| count <= 10).unwrap_or(-1).to_string()
        });
        assert_eq!(
            (named(&grade), grade.hints),
            (vec![], vec![Hint::CountOffset(offset)])
        );
    }

    let paths = suite(Problem::Path, Generator::V2, 100);
    let hints = |respell: fn(String) -> String| {
        let print = |moves: Vec<_>| format!("{}\n{}", moves.len(), respell(letters(&moves)));
        grade(&paths, |board| {
            solution(board).map_or("-1".to_owned(), print)
        })
        .hints
    };
    assert_eq!(
        hints(|moves| moves.chars().rev().collect()),
        [Hint::SequenceReversed]
    );
    let mirrored = hints(|moves| moves.replace('L', "r").replace('R', "L").to_uppercase());
    assert!(
        mirrored[0]
            .sentence(crate::locale::Locale::English)
            .contains("(L → R, R → L)")
    );
    assert_eq!(hints(|moves| moves.replace("", " ")), []);
}

#[test]
fn a_wrong_way_to_say_that_there_is_no_solution_is_told() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    for printed in ["11", "0", "None", ""] {
        let count = |moves: Vec<_>| moves.len().to_string();
        let grade = grade(&suite, |board| {
            solution(board).map_or(printed.to_owned(), count)
        });
        assert_eq!(
            (named(&grade), grade.hints),
            (vec![], vec![Hint::NoSolutionOutput(printed.to_owned())])
        );
    }
    assert_eq!(grade(&suite, |_| "10".to_owned()).hints, []);
}

#[test]
fn a_crash_wherever_there_is_no_solution_is_told() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    let hints = |crashes: fn(&Board) -> bool| {
        let run = |board: &Board| Run {
            output: answer(board, Problem::Minimum),
            termination: crashes(board)
                .then_some(Termination::Reported(GradeVerdict::RuntimeError)),
        };
        grade_runs(&suite, run).hints
    };
    assert_eq!(
        hints(|board| solution(board).is_none()),
        [Hint::NoSolutionCrash]
    );
    assert_eq!(hints(|_| true), []);
}

#[test]
fn debug_prints_do_not_hide_a_mistake() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    let program = modelled("both_fall_wins", Problem::Minimum);
    let grade = grade(&suite, |board| format!("{board}{}", program(board)));
    assert_eq!(
        (named(&grade), grade.hints),
        (vec!["both_fall_wins"], vec![Hint::DebugOutput])
    );
}

#[test]
fn a_program_that_answers_one_board_in_two_ways_is_unstable() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    let runs = std::cell::Cell::new(0);
    let grade = grade(&suite, |board| {
        runs.update(|count| count + 1);
        match runs.get() % 7 {
            0 => "-1".to_owned(),
            _ => answer(board, Problem::Minimum),
        }
    });
    assert_eq!((named(&grade), grade.hints), (vec![], vec![Hint::Unstable]));
}

#[test]
fn failing_only_where_there_is_a_solution_is_no_hint() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    let grade = grade(&suite, |board| {
        solution(board).map_or(-1, |_| 77).to_string()
    });
    assert_eq!((named(&grade), grade.hints), (vec![], vec![]));
}
