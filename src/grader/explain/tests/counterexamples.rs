//! How far the rounds shrink a failing board.

use super::*;

#[test]
fn a_few_rounds_shrink_a_failure_to_what_it_needs() {
    let suite = suite(Problem::Minimum, Generator::V1, 100);
    let grade = grade(&suite, |board| {
        match board.rows() == 10 && board.cols() > 4 {
            true => "77".to_owned(),
            false => answer(board, Problem::Minimum),
        }
    });
    let board = &grade.counterexample().unwrap().board;
    assert_eq!((board.rows(), board.cols()), (10, 5));
}

#[test]
fn a_program_that_fails_everywhere_is_shown_the_smallest_board_in_few_runs() {
    let suite = suite(Problem::Minimum, Generator::V2, 3);
    let runs = std::cell::Cell::new(0);
    let grade = grade(&suite, |_| {
        runs.update(|count| count + 1);
        "hello".to_owned()
    });
    let board = &grade.counterexample().unwrap().board;
    assert_eq!((board.rows(), board.cols(), runs.get()), (3, 5, 4));
}
