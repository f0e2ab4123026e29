use super::*;
use crate::generate::{Generator, SuiteSpec};
use crate::judge::mistakes::{CATALOGUE, Trial};
use crate::judge::{Checker, Problem};
use crate::puzzle::{Board, Direction, Marbles, letters};
use crate::solver::{Budget, Options, solve};

fn suite(problem: Problem, generator: Generator, count: usize) -> TestSuite {
    seeded_suite(problem, generator, count, 0)
}

fn seeded_suite(problem: Problem, generator: Generator, count: usize, seed: u64) -> TestSuite {
    let spec = SuiteSpec {
        problem: problem.into(),
        seed,
        generator,
    };
    TestSuite::new(
        &CaseList {
            spec,
            count,
            boards: Vec::new(),
        },
        &Budget::default(),
    )
    .unwrap()
}

fn answer(board: &Board, problem: Problem) -> String {
    Checker::new(board, problem, &Budget::default())
        .unwrap()
        .expected()
}

/// Grades a program through all its rounds.
fn grade(suite: &TestSuite, program: impl Fn(&Board) -> String) -> Grade {
    grade_runs(suite, |board| Run {
        output: program(board),
        termination: None,
    })
}

fn grade_runs(suite: &TestSuite, run: impl Fn(&Board) -> Run) -> Grade {
    let result = |board: &Board| CaseResult::new(board, suite.spec.problem, &run(board)).unwrap();
    let results = suite.cases.iter().map(|case| Some(result(&case.board)));
    let mut grader = Grader::new(suite, results.collect());
    while let boards = grader.next_boards()
        && !boards.is_empty()
    {
        grader.add_round(boards.iter().map(result).collect());
    }
    grader.grade(&Clues::default())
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
            let suite = suite(problem, generator, count);
            for constant in -1..=10 {
                let grade = grade(&suite, |_| constant.to_string());
                assert_eq!(
                    grade.score(Scoring::Groups),
                    Some(0.0),
                    "{problem} {constant}"
                );
            }
            let right = grade(&suite, |board| answer(board, problem));
            assert_eq!(right.passed(), Some(count));
            assert_eq!(right.score(Scoring::Groups), Some(100.0));
        }
    }
}

#[test]
fn each_scoring_counts_its_own_way() {
    let suite = suite(Problem::Minimum, Generator::V1, 100);
    let grade = grade(&suite, |board| match *board == suite.cases[0].board {
        true => "77".to_owned(),
        false => answer(board, Problem::Minimum),
    });
    let groups = suite.groups.len() as f64;
    assert_eq!(grade.score(Scoring::Cases), Some(99.0));
    assert_eq!(grade.score(Scoring::All), Some(0.0));
    assert_eq!(
        grade.score(Scoring::Groups),
        Some((1e4 * (groups - 1.0) / groups).floor() / 100.0)
    );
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

/// What a model of a mistake prints, by its place among that mistake's.
fn modelled(id: &str, place: usize, problem: Problem) -> impl Fn(&Board) -> isize {
    let mut variants = suspects::suspects(problem)
        .iter()
        .filter(|suspect| suspect.mistake.id() == id);
    let suspect = variants.nth(place).unwrap();
    move |board| suspect.model.prints(&Trial::new(board, problem).unwrap())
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
        let suite = suite(problem, Generator::V2, 100);
        for mistake in CATALOGUE.iter() {
            let program = modelled(mistake.id(), 0, problem);
            let grade = grade(&suite, |board| program(board).to_string());
            assert_eq!(named(&grade), [mistake.id()], "{problem}");
        }
    }
}

#[test]
fn a_mistake_in_one_direction_and_two_at_once_are_named() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    for directions in Direction::SCOPES {
        let mut suspects = suspects::suspects(Problem::Minimum).iter();
        let one_way = suspects.find(|suspect| {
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
        assert_eq!(grade.hints, [Hint::OneDirection(directions)]);
    }

    let both_fall = modelled("both_fall_wins", 0, Problem::Minimum);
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
        10 => "77".to_owned(),
        _ => answer(board, Problem::Minimum),
    });
    assert_eq!(
        tall.hints,
        [Hint::FailuresShare(features::BoardFeature::TenRows)]
    );
}

fn solution(board: &Board) -> Option<Vec<Direction>> {
    solve(board, &Options::within(Some(10))).unwrap().moves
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
            (named(&grade), &grade.hints[..]),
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
            (named(&grade), grade.hints),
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
        assert!(matches!(grade.hints[..], [Hint::OneDirection(&[told])] if told == missing));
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
    let program = modelled("both_fall_wins", 0, Problem::Minimum);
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
