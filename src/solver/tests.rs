use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::puzzle::testing::{self, boards, random_board, seeded};
use crate::puzzle::{Outcome, Position, Walls, letters};

/// A search with no tricks: four directions from every state, by the reference tilt.
fn reference(board: &Board, limit: Option<u64>) -> Option<Vec<Direction>> {
    let mut seen = HashSet::from([board.start()]);
    let mut queue = VecDeque::from([(board.start(), Vec::new())]);
    while let Some((marbles, path)) = queue.pop_front() {
        for direction in Direction::ALL {
            let (next, path) = (
                board.tilt(marbles, direction),
                [&path[..], &[direction]].concat(),
            );
            match next.outcome() {
                _ if limit.is_some_and(|limit| path.len() as u64 > limit) => return None,
                Outcome::RedEscaped => return Some(path),
                Outcome::InPlay if seen.insert(next) => queue.push_back((next, path)),
                _ => {}
            }
        }
    }
    None
}

fn bfs(board: &Board, limit: Option<u64>) -> Option<Vec<Direction>> {
    solve(board, &Options::within(limit)).unwrap().moves
}

fn large_bfs(board: &Board, limit: Option<u64>) -> Option<Vec<Direction>> {
    large::search(board, Options::within(limit).limit(), &Budget::default())
        .unwrap()
        .moves
}

fn exhaustive(max_moves: Option<u64>) -> Options {
    Options {
        max_moves,
        algorithm: Algorithm::Exhaustive,
        ..Options::default()
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn both_searches_match_the_reference(
        board in prop_oneof![5 => boards(10), 4 => boards(17), 1 => boards(28)],
        limit in prop::option::of(0..14_u64),
    ) {
        let expected = reference(&board, limit);
        prop_assert_eq!(&bfs(&board, limit), &expected);
        prop_assert_eq!(&large_bfs(&board, limit), &expected);
        prop_assert_eq!(min_moves(&board, &Options::within(limit)), Ok(expected.map(|moves| moves.len())));
    }

    #[test]
    fn exhaustive_agrees(board in boards(18), limit in 0..=8_u64) {
        prop_assert_eq!(solve(&board, &exhaustive(Some(limit))).unwrap().moves, bfs(&board, Some(limit)));
    }

    #[test]
    fn the_moves_win_on_their_last_step(board in boards(40)) {
        if let Some(moves) = bfs(&board, None) {
            let outcomes: Vec<_> = board.replay(&moves).map(|(_, marbles)| marbles.outcome()).collect();
            prop_assert_eq!((outcomes.len(), outcomes.last()), (moves.len(), Some(&Outcome::RedEscaped)));
        }
    }

    #[test]
    fn turning_or_mirroring_keeps_the_count(board in boards(24)) {
        let rows = board.draw(board.start());
        let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().collect()).collect();
        let turned: Vec<String> =
            (0..board.cols()).map(|col| rows.iter().rev().map(|row| &row[col..=col]).collect()).collect();
        let count = |rows: &[String]| bfs(&Board::from_rows(rows).unwrap(), None).map(|moves| moves.len());
        prop_assert_eq!([count(&mirrored), count(&turned)], [count(&rows); 2]);
    }
}

#[test]
fn only_unsolvable_boards_are_proved_so() {
    let mut proved = 0;
    for seed in 0..6000 {
        let board = random_board(5 + seed % 11, 5 + seed % 13, (seed % 35) as u8, seed as u64);
        let lanes = lanes::Lanes::new(&board);
        if backward::Backward::new(&lanes).proves_unsolvable(&lanes, usize::MAX) {
            assert_eq!(bfs(&board, None), None, "{board}");
            proved += 1;
        }
    }
    assert!(proved > 1000, "{proved}");
}

#[test]
fn boards_that_take_many_rounds_match_the_reference() {
    for seed in 0..60 {
        let board = random_board(40, 44, [5, 15, 30][seed % 3], seed as u64);
        assert_eq!(bfs(&board, None), reference(&board, None), "seed {seed}");
    }
}

#[test]
fn the_board_with_the_most_lanes_fits() {
    let is_wall = |Position { row, col }| {
        row % 255 == 0 || col % 255 == 0 || ((row + col) % 2 == 1 && row < 254)
    };
    let pieces = [(254, 254), (1, 1), (254, 2)].map(|(row, col)| Position { row, col });
    assert_eq!(
        bfs(&Board::new(Walls::from_fn(256, 256, is_wall), pieces), None),
        Some(vec![Direction::Left])
    );
}

#[test]
fn solves_the_hard_cases() {
    for case in testing::cases(include_str!("../../tests/cases/hard.jsonl")) {
        let board = testing::board_of(&case);
        for search in [bfs, large_bfs] {
            assert_eq!(
                search(&board, None).map(|moves| letters(&moves)).as_deref(),
                case["moves"].as_str()
            );
        }
    }
}

#[test]
fn the_largest_sides_match_the_reference() {
    for (seed, (rows, cols)) in (0..12).zip([(256, 256), (256, 4), (4, 256)].into_iter().cycle()) {
        let board = random_board(rows, cols, seed as u8, seed);
        assert_eq!(
            bfs(&board, Some(11)),
            reference(&board, Some(11)),
            "seed {seed}"
        );
    }
    let corner = format!(
        "{0}\n{1}#B{2}R.O#\n{0}",
        "#".repeat(256),
        format!("{}\n", "#".repeat(256)).repeat(253),
        "#".repeat(250)
    );
    assert_eq!(
        bfs(&corner.parse().unwrap(), None),
        Some(vec![Direction::Right])
    );
}

#[test]
fn exhaustive_tries_only_alternating_sequences_and_needs_a_limit() {
    let hopeless: Board = "##### #ORB# #####".parse().unwrap();
    let explored = |limit| {
        solve(&hopeless, &exhaustive(Some(limit)))
            .unwrap()
            .states_explored
    };
    assert_eq!(explored(10) - explored(9), 2048);
    for limit in [None, Some(17), Some(1 << 40)] {
        assert_eq!(
            solve(&hopeless, &exhaustive(limit)),
            Err(SearchError::LimitTooHigh)
        );
    }
}

#[test]
fn a_search_cut_short_is_an_error() {
    let board = (0..)
        .map(|seed| random_board(60, 60, 15, seed))
        .find(|board| bfs(board, None).is_some())
        .unwrap();
    let with = |budget| {
        solve(
            &board,
            &Options {
                budget,
                ..Options::default()
            },
        )
    };
    assert_eq!(
        with(Budget::default().stop_when(|| true)),
        Err(SearchError::Stopped)
    );
    assert_eq!(
        with(Budget::default().max_bytes(1000)),
        Err(SearchError::OutOfMemory)
    );
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn meeting_in_the_middle_changes_no_answer(board in boards(40), limit in prop_oneof![Just(UNLIMITED), 0..30_u32]) {
        let moves = |before_reach, before_meeting| {
            let thresholds = large::Thresholds { before_reach, before_meeting, ..large::Thresholds::NONE };
            large::search_with(&board, limit, &Budget::default(), thresholds).unwrap().moves
        };
        let by_rounds_alone = moves(1 << 30, 1 << 30);
        prop_assert_eq!(&moves(0, 1 << 30), &by_rounds_alone);
        prop_assert_eq!(&moves(0, 0), &by_rounds_alone);
    }
}
