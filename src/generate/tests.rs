use super::*;
use crate::puzzle::Board;
use crate::solver::{Budget, Options, min_moves};

fn depth(board: &Board) -> Option<usize> {
    min_moves(board, &Options::default()).unwrap()
}

fn generated(
    size: [usize; 2],
    min_moves: Option<u64>,
    count: usize,
) -> Result<Vec<Board>, GenerateError> {
    let budget = Budget::default();
    let mut boards = Boards::new(Generator::V1, 1, Wanted { size, min_moves }, &budget);
    (0..count).map(|_| boards.next_board()).collect()
}

#[test]
fn boards_are_distinct_and_exactly_as_hard_as_asked() {
    for (size, moves) in [
        ([3, 5], 1),
        ([5, 5], 3),
        ([4, 10], 5),
        ([10, 10], 1),
        ([10, 10], 37),
        ([20, 30], 25),
    ] {
        let boards = generated(size, Some(moves), 2).unwrap();
        assert_ne!(boards[0], boards[1]);
        for board in boards {
            assert_eq!((board.size(), depth(&board)), (size, Some(moves as usize)));
            assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
    assert!(
        generated([6, 6], None, 50)
            .unwrap()
            .iter()
            .all(|board| depth(board).is_some())
    );
}

#[test]
fn what_is_out_of_reach_is_an_error() {
    for (size, moves, count, cause) in [
        ([3, 4], None, 1, "a 3 by 4 board that can be solved"),
        ([10, 10], Some(0), 1, "needs exactly 0 moves"),
        ([3, 5], Some(1), 5, "besides the first 2"),
    ] {
        let error = generated(size, moves, count).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
