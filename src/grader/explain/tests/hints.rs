//! The hints that are read from outputs and exits, with no model of the program.

use std::collections::BTreeSet;

use super::*;
use crate::grader::explain::hints::BoardFeature;
use crate::puzzle::letters;

fn hint_ids(grade: &Grade) -> Vec<&'static str> {
    grade
        .bare_hints()
        .iter()
        .map(|hint| hint.id().into())
        .collect()
}

#[test]
fn accidents_get_their_hints() {
    let suite = suite(Problem::Minimum, Generator::V1, 100);
    let right = |board: &Board| answer(board, Problem::Minimum);
    for other in [Problem::Escape, Problem::Path, Problem::Unlimited] {
        let grade = grade(&suite, |board| answer(board, other));
        assert_eq!(grade.bare_hints(), [Hint::WrongProblem(other)]);
    }
    let before = grade(&suite, |board| format!("{board}\nanswer: {}", right(board)));
    let after = grade(&suite, |board| format!("{}took 3 ms", right(board)));
    assert_eq!([hint_ids(&before), hint_ids(&after)], [["debug_output"]; 2]);
    let board_and_often_no_answer = grade(&suite, |board| match solution(board) {
        Some(moves) if moves.len() < 3 => format!("{board}{}", moves.len() + 1),
        _ => board.draw(board.start()).join("\n"),
    });
    assert_eq!(hint_ids(&board_and_often_no_answer), ["debug_output"]);
    for printed in ["hello", "-1", ""] {
        let constant = grade(&suite, |_| format!("{printed}\n"));
        assert_eq!(
            (named(&constant), constant.bare_hints()),
            (vec![], vec![Hint::ConstantOutput(printed.to_owned())])
        );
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
            (named(&grade), grade.bare_hints()),
            (vec![], vec![Hint::CountOffset(offset)])
        );
    }

    let paths = suite(Problem::Path, Generator::V2, 100);
    let hints = |respell: fn(String) -> String| {
        let print = |moves: Vec<_>| format!("{}\n{}", moves.len(), respell(letters(&moves)));
        grade(&paths, |board| {
            solution(board).map_or("-1".to_owned(), print)
        })
        .bare_hints()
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
        let mut hints = vec![Hint::NoSolutionOutput(printed.to_owned())];
        hints.extend((printed == "11").then_some(Hint::OverTheLimit {
            count: 11,
            limit: 10,
        }));
        assert_eq!((named(&grade), grade.bare_hints()), (vec![], hints));
    }
    assert_eq!(
        hint_ids(&grade(&suite, |_| "10".to_owned())),
        ["constant_output"]
    );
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
        grade_runs(&suite, run).bare_hints()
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
        (named(&grade), grade.bare_hints()),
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
    assert_eq!(
        (named(&grade), grade.bare_hints()),
        (vec![], vec![Hint::Unstable])
    );
}

#[test]
fn failing_only_where_there_is_a_solution_is_no_hint() {
    let suite = suite(Problem::Minimum, Generator::V2, 100);
    let grade = grade(&suite, |board| {
        solution(board).map_or(-1, |_| 7).to_string()
    });
    assert_eq!((named(&grade), grade.bare_hints()), (vec![], vec![]));
}

#[test]
fn a_wrong_solution_of_another_problem_is_told_both() {
    let suite = suite(Problem::Minimum, Generator::V3, 100);
    let program = modelled("visited_red_only", Problem::Minimum);
    let grade = grade(&suite, |board| match program(board) {
        -1 => "-1".to_owned(),
        count => format!(
            "{count}\n{}",
            solution(board).map_or("L".repeat(count as usize), |moves| {
                format!("{:L<1$}", letters(&moves), count as usize)
            })
        ),
    });
    assert_eq!(
        (named(&grade), grade.bare_hints()),
        (
            vec!["visited_red_only"],
            vec![Hint::WrongProblem(Problem::Path)]
        )
    );
}

#[test]
fn a_later_hint_speaks_only_of_what_is_left() {
    let suite = suite(Problem::Minimum, Generator::V3, 100);
    let grade = grade(&suite, |board| match solution(board) {
        None => "11".to_owned(),
        Some(_) if board.cols() > board.rows() => "-1".to_owned(),
        Some(moves) => moves.len().to_string(),
    });
    assert_eq!(
        hint_ids(&grade),
        ["no_solution_output", "over_the_limit", "failures_share"]
    );
    let sentence = grade.bare_hints()[2].sentence(crate::locale::Locale::English);
    assert!(
        sentence.starts_with("Those boards aside") && sentence.contains("wider"),
        "{sentence}"
    );
}

#[test]
fn a_roll_that_is_bounded_by_the_rows_is_told_of_wide_boards() {
    for seed in 0..5 {
        let suite = seeded_suite(Problem::Minimum, Generator::V3, 100, seed);
        let grade = grade(&suite, |board| {
            with_rolls_of_at_most(board.rows(), board).to_string()
        });
        assert_eq!(
            (named(&grade), grade.bare_hints()),
            (vec![], vec![Hint::FailuresShare(BoardFeature::Wide)]),
            "seed {seed}"
        );
    }
}

/// The answer of a search whose marbles take at most so many steps in a tilt.
fn with_rolls_of_at_most(steps: usize, board: &Board) -> isize {
    let hole = board.hole();
    let mut level = BTreeSet::from([[board.red(), board.blue()]]);
    for moves in 1..=10 {
        for start in std::mem::take(&mut level) {
            for direction in Direction::ALL {
                let mut marbles = start;
                let is_red_behind = start[0].step(direction) == start[1];
                for which in [usize::from(is_red_behind), usize::from(!is_red_behind)].repeat(steps)
                {
                    let next = marbles[which].step(direction);
                    let is_free =
                        !board.is_wall(next) && (next == hole || !marbles.contains(&next));
                    if marbles[which] != hole && is_free {
                        marbles[which] = next;
                    }
                }
                match marbles.map(|marble| marble == hole) {
                    [true, false] => return moves,
                    [false, false] => _ = level.insert(marbles),
                    [_, true] => {}
                }
            }
        }
    }
    -1
}

fn variant_suite(base: Problem, max_moves: u64, seed: u64) -> TestSuite {
    let mut spec = SuiteSpec::new(base, Generator::V3, seed);
    spec.problem.max_moves = Some(max_moves);
    TestSuite::new(&CaseList::generated(spec, 100), &Budget::default()).unwrap()
}

#[test]
fn an_unchanged_solution_is_told_the_variants_limit() {
    for (base, limit) in [
        (Problem::Path, 14),
        (Problem::Escape, 11),
        (Problem::Minimum, 5),
        (Problem::Unlimited, 12),
    ] {
        let grade = grade(&variant_suite(base, limit, 0), |board| answer(board, base));
        let original = base.max_moves();
        assert_eq!(
            (named(&grade), grade.bare_hints()),
            (vec![], vec![Hint::OriginalLimit { original, limit }])
        );
    }
}

#[test]
fn large_boards_are_blamed_only_if_the_limit_does_not_explain_them() {
    let mut spec = SuiteSpec::new(Problem::Minimum, Generator::V3, 0);
    (spec.problem.max_moves, spec.problem.max_side) = (Some(14), 20);
    let suite = TestSuite::new(&CaseList::generated(spec, 100), &Budget::default()).unwrap();
    let unchanged = grade(&suite, |board| answer(board, Problem::Minimum));
    assert_eq!(hint_ids(&unchanged), ["original_limit"]);

    let with_small_arrays = grade_runs(&suite, |board| Run {
        output: answer(board, Problem::Minimum),
        termination: (board.rows().max(board.cols()) > 10)
            .then_some(Termination::Reported(GradeVerdict::RuntimeError)),
    });
    assert_eq!(
        hint_ids(&with_small_arrays),
        ["original_limit", "failures_share"]
    );
}

/// A right program that runs out of time wherever `is_slow`.
fn timing_out(suite: &TestSuite, is_slow: impl Fn(&Board) -> bool) -> Grade {
    grade_runs(suite, |board| Run {
        output: Checker::new(board, suite.spec.problem, &Budget::default())
            .unwrap()
            .expected(),
        termination: is_slow(board).then_some(Termination::CpuTime { limit_ms: 2000 }),
    })
}

/// The cells that a search copies if it tries every sequence of so many moves, counted until they pass `most`.
fn brute_force_work(
    board: &Board,
    marbles: crate::puzzle::Marbles,
    moves: u64,
    most: usize,
) -> usize {
    let mut work = board.area();
    for direction in Direction::ALL {
        let after = board.tilt(marbles, direction);
        if moves > 0 && work <= most && after.outcome() == crate::puzzle::Outcome::InPlay {
            work += brute_force_work(board, after, moves - 1, most - work);
        }
    }
    work
}

#[test]
fn a_loop_is_told_from_a_search_that_is_only_slow() {
    for seed in 0..5 {
        let suite = seeded_suite(Problem::Minimum, Generator::V3, 40, seed);
        let looping = timing_out(&suite, |board| {
            solution(board).is_none_or(|moves| moves.len() > 1)
        });
        assert_eq!(looping.bare_hints(), [Hint::EndlessLoop], "seed {seed}");

        let most = 1_000_000;
        let slow = timing_out(&suite, |board| {
            brute_force_work(board, board.start(), 10, most) > most
        });
        assert_eq!(
            (slow.verdict(), hint_ids(&slow)),
            (GradeVerdict::TimeLimit, vec![]),
            "seed {seed}"
        );
    }
    // With so many moves, even the smallest board has too many sequences to try.
    assert_eq!(
        timing_out(&variant_suite(Problem::Minimum, 40, 0), |_| true).bare_hints(),
        []
    );
}

#[test]
fn a_hint_about_a_few_failures_says_so_and_brings_its_board() {
    let suite = suite(Problem::Minimum, Generator::V3, 100);
    let grade = grade(&suite, |board| {
        let depth = solve(board, &Options::default())
            .unwrap()
            .moves
            .map(|moves| moves.len());
        if depth == Some(11) { "11" } else { "1" }.to_owned()
    });
    let view = grade.view(Scoring::Balanced, crate::locale::Locale::English);
    let hint = view
        .hints
        .iter()
        .find(|hint| hint.id == HintId::OverTheLimit)
        .unwrap();
    assert_eq!(view.counterexample.unwrap().got, "1");
    assert_eq!(hint.example.as_ref().unwrap().got, "11");
    let failed = format!("of the {} failed cases", view.total - view.passed.unwrap());
    assert!(hint.description.contains(&failed), "{}", hint.description);
}
