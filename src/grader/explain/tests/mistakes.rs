//! Which mistakes and directions are named, and which must not be.

use super::*;
use crate::judge::mistakes::CATALOGUE;
use crate::puzzle::Marbles;

#[test]
fn every_mistake_is_named_and_no_other() {
    for problem in [Problem::Escape, Problem::Minimum] {
        let suite = suite(problem, Generator::V2, 100);
        for mistake in CATALOGUE.iter() {
            let program = modelled(mistake.id(), problem);
            let grade = grade(&suite, |board| program(board).to_string());
            assert_eq!(named(&grade), [mistake.id()], "{problem}");
        }
    }
}

#[test]
fn a_mistake_in_one_direction_and_two_at_once_are_named() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    for directions in Direction::SCOPES {
        let suspects = suspects::suspects(Problem::Minimum);
        let one_way = suspects.iter().find(|suspect| {
            suspect.mistake.id() == "red_moves_first"
                && suspect.model.directions() == Some(directions)
        });
        let model = one_way.unwrap().model;
        let grade = grade(&suite, |board| {
            model
                .prints(&Trial::new(board, Problem::Minimum).unwrap())
                .to_string()
        });
        assert_eq!(named(&grade), ["red_moves_first"]);
        assert_eq!(grade.bare_hints(), [Hint::OneDirection(directions)]);
    }

    let both_fall = modelled("both_fall_wins", Problem::Minimum);
    let two_bugs = |board: &Board| match both_fall(board) {
        10 => "-1".to_owned(),
        number => number.to_string(),
    };
    assert_eq!(
        named(&grade(&suite, two_bugs)),
        ["both_fall_wins", "limit_too_low"]
    );
}

#[test]
fn a_constant_gets_no_name_and_an_odd_failure_gets_its_feature() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    assert!(
        grade(&suite, |_| "-1".to_owned())
            .likely_mistakes
            .is_empty()
    );

    let tall = grade(&suite, |board| match board.rows() {
        10 => "0".to_owned(),
        _ => answer(board, Problem::Minimum),
    });
    assert_eq!(
        tall.bare_hints(),
        [Hint::FailuresShare(
            crate::grader::explain::hints::BoardFeature::TenRows
        )]
    );
}

#[test]
fn a_search_that_stops_early_has_one_mistake_at_any_depth() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    for depth in 1..=8 {
        let grade = grade(&suite, |board| {
            let moves = solution(board).filter(|moves| moves.len() <= depth);
            Problem::Minimum.output(moves.as_deref())
        });
        assert_eq!(
            (named(&grade), &grade.bare_hints()[..]),
            (vec!["depth_capped"], &[][..]),
            "{depth}"
        );
    }
}

#[test]
fn a_slip_that_no_model_has_still_gets_its_direction() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    for directions in Direction::SCOPES {
        let event = state_graph::Event::BlueMoves;
        let kind = state_graph::TiltKind { directions, event };
        let grade = grade(&suite, |board| {
            let graph = state_graph::StateGraph::new(board).unwrap();
            let moves = (1..=10).find(|&moves| graph.is_solved_without(kind, moves));
            moves.map_or(-1, usize::cast_signed).to_string()
        });
        assert_eq!(
            (named(&grade), grade.bare_hints()),
            (vec![], vec![Hint::OneDirection(directions)])
        );
    }
}

/// What a breadth-first search prints if it tilts in this way.
fn search_with(board: &Board, tilt: impl Fn(Marbles, Direction) -> Marbles) -> String {
    let mut level = vec![board.start()];
    let mut seen = level.clone();
    for moves in 1..=10 {
        let before = std::mem::take(&mut level).into_iter();
        let tilts = before.flat_map(|state| Direction::ALL.map(|direction| tilt(state, direction)));
        for after in tilts.filter(|after| after.blue.is_some()) {
            if after.red.is_none() {
                return moves.to_string();
            }
            if !seen.contains(&after) {
                seen.push(after);
                level.push(after);
            }
        }
    }
    "-1".to_owned()
}

#[test]
fn a_direction_that_is_never_tried_is_not_taken_for_two_mistakes() {
    let suite = seeded_suite(Problem::Minimum, Generator::V2, 100, 33);
    for missing in Direction::ALL {
        let grade = grade(&suite, |board| {
            search_with(board, |state, direction| match direction == missing {
                true => state,
                false => board.tilt(state, direction),
            })
        });
        assert_eq!(named(&grade), [""; 0], "{missing:?}");
        assert!(matches!(grade.bare_hints()[..], [Hint::OneDirection(&[told])] if told == missing));
    }
}

#[test]
fn rolling_the_rear_marble_first_is_not_taken_for_both_fixed_orders() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    for scope in [&Direction::ALL[..], &[Direction::Down]] {
        let grade = grade(&suite, |board| {
            search_with(board, |state, direction| {
                let mut after = board.tilt(state, direction);
                if scope.contains(&direction) {
                    stop_the_rear_marble(board, state, direction, &mut after);
                }
                after
            })
        });
        assert_eq!(named(&grade), [""; 0], "{scope:?}");
    }
}

/// It stops behind the cell that the other has not yet left.
fn stop_the_rear_marble(board: &Board, before: Marbles, direction: Direction, after: &mut Marbles) {
    for (marble, other, end) in [
        (before.red, before.blue, &mut after.red),
        (before.blue, before.red, &mut after.blue),
    ] {
        let mut way = std::iter::successors(marble, |cell| {
            let next = cell.step(direction);
            (!board.is_wall(next) && next != board.hole()).then_some(next)
        });
        if let Some(behind) = way.find(|cell| Some(cell.step(direction)) == other) {
            *end = Some(behind);
        }
    }
}

#[test]
fn losing_nearly_every_solution_is_no_proof_of_a_mistake_that_does_so_too() {
    // Its visited set knows only blue's column, as when Python's nested lists share their rows.
    let search = |board: &Board| {
        let mut seen = [false; 10];
        let mut queue = std::collections::VecDeque::from([(board.start(), 1)]);
        while let Some((before, moves @ ..=10)) = queue.pop_front() {
            for direction in [
                Direction::Right,
                Direction::Down,
                Direction::Left,
                Direction::Up,
            ] {
                let after = board.tilt(before, direction);
                let Some(blue) = after.blue else { continue };
                if !std::mem::replace(&mut seen[blue.col], true) {
                    match after.red {
                        Some(_) => queue.push_back((after, moves + 1)),
                        None => return moves,
                    }
                }
            }
        }
        -1
    };
    for generator in Generator::ALL {
        let suite = suite(Problem::Minimum, generator, 100);
        assert!(named(&grade(&suite, |board| search(board).to_string())).is_empty());
    }
}
