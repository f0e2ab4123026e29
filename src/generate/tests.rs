use proptest::prelude::*;

use super::*;
use crate::puzzle::testing::{random_board, seeded};
use crate::puzzle::{Board, Marbles};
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

/// The definitions, in terms of the reference `tilt` alone.
mod reference {
    use std::collections::{HashMap, HashSet};

    use crate::puzzle::{Board, Direction, Marbles, Outcome, Position};

    /// The fewest moves that win, and in how many ways.
    pub fn shortest(board: &Board, start: Marbles) -> Option<(usize, u64)> {
        let mut seen = HashSet::from([start]);
        let mut ways = HashMap::from([(start, 1)]);
        for moves in 1..1000 {
            let mut next = HashMap::new();
            let mut wins = 0;
            for (&marbles, count) in &ways {
                for tilted in Direction::ALL.map(|direction| board.tilt(marbles, direction)) {
                    match (tilted.red, tilted.blue.is_some() == start.blue.is_some()) {
                        (None, true) => wins += count,
                        (Some(_), true) if !seen.contains(&tilted) => {
                            *next.entry(tilted).or_default() += count
                        }
                        _ => {}
                    }
                }
            }
            if wins > 0 {
                return Some((moves, wins));
            }
            seen.extend(next.keys());
            ways = next;
        }
        None
    }

    fn states(board: &Board) -> Vec<Marbles> {
        let mut states = vec![board.start()];
        let mut next = 0;
        while let Some(&marbles) = states.get(next) {
            next += 1;
            for tilted in Direction::ALL.map(|direction| board.tilt(marbles, direction)) {
                if marbles.outcome() == Outcome::InPlay && !states.contains(&tilted) {
                    states.push(tilted);
                }
            }
        }
        states
    }

    /// A cell is touched exactly when a wall there would change some game.
    pub fn is_tidy(board: &Board) -> bool {
        let in_play: Vec<_> = states(board)
            .into_iter()
            .filter(|state| state.outcome() == Outcome::InPlay)
            .collect();
        let tilts = |board: &Board| -> Vec<_> {
            let of_state = |&state| Direction::ALL.map(|direction| board.tilt(state, direction));
            in_play.iter().map(of_state).collect()
        };
        let cells = (0..board.rows())
            .flat_map(|row| (0..board.cols()).map(move |col| Position { row, col }));
        let mut walled = cells
            .filter(|&cell| !board.is_wall(cell))
            .filter_map(|cell| board.toggled(&[cell]));
        walled.all(|other| tilts(&other) != tilts(board))
    }

    pub fn maze(board: &Board) -> String {
        board.to_string().replace(['R', 'B'], ".")
    }
}

fn levels(spec: LevelSpec) -> Result<Vec<Board>, GenerateError> {
    Levels::new(spec, &Budget::default())?.collect()
}

fn spec(size: [usize; 2], [shortest, longest]: [u64; 2], count: usize) -> LevelSpec {
    LevelSpec {
        generator: Generator::V1,
        seed: 1,
        size,
        lengths: Some(Lengths { shortest, longest }),
        count,
        filters: Filters::default(),
        distinct: Distinct::Board,
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_filter_holds(seed in 0..1000_u64, size in [6..9_usize, 6..9], [unique, blue_matters, tidy] in any::<[bool; 3]>()) {
        let filters = Filters { unique, blue_matters, tidy };
        let boards = levels(LevelSpec { seed, filters, ..spec(size, [2, 7], 12) }).unwrap();
        for (place, board) in boards.iter().enumerate() {
            let (moves, ways) = reference::shortest(board, board.start()).unwrap();
            let alone = reference::shortest(board, Marbles { blue: None, ..board.start() });
            prop_assert_eq!(moves, 2 + place / 2);
            prop_assert!(!unique || ways == 1);
            prop_assert!(!blue_matters || alone.map(|(moves, _)| moves) != Some(moves));
            prop_assert!(!tidy || reference::is_tidy(board));
        }
    }

    #[test]
    fn keys_are_equal_exactly_for_boards_that_count_as_the_same(
        size in [4..6_usize, 4..6], seeds in any::<[u64; 2]>(), copy in 0..16_usize,
    ) {
        let [one, unrelated] = seeds.map(|seed| random_board(size[0], size[1], 20, seed));
        let with_copies = |board: &Board| [board.symmetric_copies(), vec![board.clone()]].concat();
        let swapped = Board::new(one.walls().clone(), [one.blue(), one.red(), one.hole()]);
        let related = [with_copies(&one), with_copies(&swapped)].concat().remove(copy);
        for other in [unrelated, related].into_iter().filter(|other| other.size() == size) {
            let is_same = |distinct: Distinct| distinct.key(&one) == distinct.key(&other);
            let copies = with_copies(&other);
            prop_assert_eq!(is_same(Distinct::Board), one == other);
            prop_assert_eq!(is_same(Distinct::Symmetry), copies.contains(&one));
            let has_its_maze = copies.iter().any(|copy| reference::maze(copy) == reference::maze(&one));
            prop_assert_eq!(is_same(Distinct::Maze), has_its_maze);
        }
    }
}

#[test]
fn no_two_boards_of_a_crowded_request_count_as_the_same() {
    for (distinct, identity) in [
        (Distinct::Symmetry, Board::to_string as fn(&Board) -> String),
        (Distinct::Maze, reference::maze),
    ] {
        let mut seen = std::collections::HashSet::new();
        for board in levels(LevelSpec {
            distinct,
            ..spec([5, 5], [1, 3], 60)
        })
        .unwrap()
        {
            assert!(
                !board
                    .symmetric_copies()
                    .iter()
                    .any(|copy| seen.contains(&identity(copy)))
            );
            assert!(seen.insert(identity(&board)));
        }
    }
}

#[test]
fn a_plain_request_gets_the_plain_boards_and_a_short_one_both_ends_of_its_range() {
    assert_eq!(
        levels(spec([5, 5], [3, 3], 40)),
        generated([5, 5], Some(3), 40)
    );
    let depths: Vec<_> = levels(spec([8, 8], [2, 12], 3))
        .unwrap()
        .iter()
        .flat_map(depth)
        .collect();
    assert_eq!(depths, [2, 7, 12]);
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let filters = Filters {
        blue_matters: true,
        ..Filters::default()
    };
    for (spec, cause) in [
        (
            LevelSpec {
                filters,
                ..spec([8, 8], [1, 5], 5)
            },
            "blue never matters",
        ),
        (
            spec([3, 200], [2, 2], 1),
            "no 3 by 200 board needs more than 1 move",
        ),
        (spec([5, 5], [1, 1 << 50], 2), "more than 72 moves"),
        (spec([3, 4], [1, 1], 1), "no room"),
        (
            LevelSpec {
                distinct: Distinct::Symmetry,
                ..spec([3, 5], [1, 1], 3)
            },
            "only 1 of the 3 boards: the generator ran out of 3 by 5 boards that need exactly 1 move",
        ),
    ] {
        let error = levels(spec).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
