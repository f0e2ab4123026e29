//! Measures suites and diagnoses against mechanical mutants of four right solutions.
//!
//! `cargo test --lib mutation -- --ignored --nocapture` needs a C++ compiler.

mod board_sets;
mod design;
mod examples;
mod loops;
mod mutate;
mod tally;

use std::cell::LazyCell;

use super::{Clues, Explainer, HintId};
use crate::grader::grading::{Grade, TestSuite};
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::judge::Problem;
use crate::puzzle::Board;
use crate::solver::Budget;
use board_sets::{ProblemBoards, SEEDS};
use design::{Design, record};
use tally::{Tally, percent};

const TUNED: [&str; 3] = ["step_both", "roll_and_part", "depth_first"];
/// Its survivors are never printed, so that nothing is chosen by looking at them.
const HELD_OUT: &str = "four_blocks";

/// Of all the wrong mutants, those whose explanation is true, and those with anything false in it.
const MIN_TRUE_PERCENT: f64 = 38.0;
const MAX_FALSE_PERCENT: f64 = 0.7;
const MAX_FALSE_NAME_PERCENT: f64 = 0.1;

#[test]
#[ignore = "it takes minutes, and needs a C++ compiler; CI runs it"]
fn generator_3_catches_mutants_and_names_them_truly() {
    let board_sets = Problem::ALL.map(ProblemBoards::new);
    let tallies = std::thread::scope(|scope| {
        let measuring = [TUNED[0], TUNED[1], TUNED[2], HELD_OUT].map(|name| {
            let board_sets = &board_sets;
            scope.spawn(move || measure(name, board_sets))
        });
        measuring.map(|thread| thread.join().unwrap())
    });

    for tally in &tallies {
        println!("{tally}");
    }
    for tally in &tallies {
        assert!(tally.share_caught() >= 99.5, "{}", tally.design);
        assert!(tally.caught[0] >= tally.caught[1], "{}", tally.design);
    }
    let total = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum();
    let share = |count| percent(total(count), total(|tally| tally.wrong));
    let true_share = share(Tally::truly_explained);
    let falsely_named = share(|tally| tally.false_names);
    let false_share = share(|tally| tally.false_names + tally.false_hints);
    println!(
        "in all: true {true_share:.2}%; false {false_share:.2}%, of which names {falsely_named:.2}%"
    );
    assert!(true_share >= MIN_TRUE_PERCENT);
    assert!(false_share <= MAX_FALSE_PERCENT && falsely_named <= MAX_FALSE_NAME_PERCENT);
}

fn measure(name: &'static str, board_sets: &[ProblemBoards]) -> Tally {
    let mut design = Design::build(name);
    let mut tally = Tally {
        design: name,
        mutants: design.mutants.len() - 1,
        ..Tally::default()
    };

    for board_sets in board_sets {
        let suites = board_sets.by_source.iter().flatten();
        assert!(
            !suites
                .chain([&board_sets.reference])
                .any(|board_set| board_set.fails(&mut design, 0)),
            "{name} is right"
        );

        for mutant in 1..design.mutants.len() {
            let caught = board_sets.by_source.each_ref().map(|seeds| {
                seeds
                    .iter()
                    .filter(|board_set| board_set.fails(&mut design, mutant))
                    .count()
            });
            if caught == [0; 4] && !board_sets.reference.fails(&mut design, mutant) {
                tally.set_aside += 1;
                continue;
            }
            tally.count_trials(caught);
            let change = design.mutants[mutant].change.clone();
            if caught[0] < SEEDS && name != HELD_OUT {
                println!(
                    "{name}, {}: caught at {} seeds: {change}",
                    board_sets.problem, caught[0]
                );
            }

            let grade = grade(&mut design, mutant, &board_sets.suites[mutant % SEEDS]);
            let answers = LazyCell::new(|| board_sets.unseen_results(&mut design, mutant));
            let mut names = grade.likely_mistakes.iter();
            let false_name = names.find(|mistake| !board_sets.bears_out(mistake, &answers));
            let hints = grade.bare_hints();
            let false_hint = hints.iter().enumerate().find_map(|(index, hint)| {
                (!board_sets.bears_out_hint(hint, &hints[..index], &answers)).then_some(hint)
            });
            let falsehood = false_name
                .map(|name| name.id())
                .or(false_hint.map(|hint| hint.id().into()));
            if let Some(id) = falsehood.filter(|_| name != HELD_OUT) {
                println!("{name}, {}: not {id}: {change}", board_sets.problem);
            }

            let has_hint = |id| hints.iter().any(|hint| hint.id() == id);
            let counter = match falsehood {
                _ if false_name.is_some() => &mut tally.false_names,
                Some(_) => &mut tally.false_hints,
                None if !grade.likely_mistakes.is_empty() => &mut tally.true_names,
                None if has_hint(HintId::OneDirection) => &mut tally.directions,
                None if has_hint(HintId::FailuresShare) => &mut tally.features,
                None if hints.is_empty() => continue,
                None => &mut tally.other_hints,
            };
            *counter += 1;
        }
    }
    tally
}

/// As the runner does.
fn grade(design: &mut Design, mutant: usize, suite: &TestSuite) -> Grade {
    let problem = suite.spec.problem.base;
    let budget = Budget::default();
    let mut result = |board: &Board| {
        let run = design.run(mutant, problem, &[record(board)]).remove(0);
        CaseResult::new(board, problem, &run, &budget).unwrap()
    };

    let mut results = Vec::new();
    let mut time_outs = 0;
    for case in &suite.cases {
        let result = result(&case.board);
        time_outs += usize::from(result.verdict() == GradeVerdict::TimeLimit);
        results.push(Some(result));
        if time_outs == 3 {
            break;
        }
    }

    let mut explainer = Explainer::new(&suite.studied, results, &budget);
    while let boards = explainer.next_boards()
        && !boards.is_empty()
    {
        explainer.add_round(boards.iter().map(&mut result).collect());
    }
    Grade::new(suite, &explainer, &Clues::default())
}
