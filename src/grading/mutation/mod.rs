//! Measures suites and diagnoses against mechanical mutants of four right solutions.
//!
//! `cargo test --lib mutation -- --ignored --nocapture` needs a C++ compiler.

mod design;
mod examples;
mod mutate;
mod papers;
mod tally;

use super::hints::Hint;
use super::{Attempt, Clues, Exam, Grade, GradeVerdict, Inquiry};
use crate::judge::Problem;
use crate::puzzle::Board;
use design::{Design, record};
use papers::{Papers, SEEDS};
use tally::Tally;

const TUNED: [&str; 3] = ["step_both", "roll_and_part", "depth_first"];
/// Its survivors are never printed, so that nothing is chosen by looking at them.
const HELD_OUT: &str = "four_blocks";

#[test]
#[ignore = "it takes minutes, and needs a C++ compiler; CI runs it"]
fn generator_2_catches_mutants_and_names_them_truly() {
    let papers = Problem::ALL.map(Papers::new);
    let tallies = std::thread::scope(|scope| {
        let measuring = [TUNED[0], TUNED[1], TUNED[2], HELD_OUT].map(|name| {
            let papers = &papers;
            scope.spawn(move || measure(name, papers))
        });
        measuring.map(|thread| thread.join().unwrap())
    });

    for tally in &tallies {
        println!("{tally}");
    }
    for tally in &tallies {
        assert!(tally.share_caught() >= 99.5, "{}", tally.design);
        assert!(tally.share_falsely_named() < 1.0, "{}", tally.design);
    }
}

fn measure(name: &'static str, papers: &[Papers]) -> Tally {
    let mut design = Design::build(name);
    let mut tally = Tally {
        design: name,
        mutants: design.mutants.len() - 1,
        ..Tally::default()
    };

    for papers in papers {
        let suites = papers.suites.iter().flatten();
        assert!(
            !suites
                .chain([&papers.reference])
                .any(|paper| paper.fails(&mut design, 0)),
            "{name} is right"
        );

        for mutant in 1..design.mutants.len() {
            let caught = papers.suites.each_ref().map(|seeds| {
                seeds
                    .iter()
                    .filter(|paper| paper.fails(&mut design, mutant))
                    .count()
            });
            if caught == [0; 3] && !papers.reference.fails(&mut design, mutant) {
                tally.set_aside += 1;
                continue;
            }
            tally.count_trials(caught);
            let change = design.mutants[mutant].change.clone();
            if caught[0] < SEEDS && name != HELD_OUT {
                println!(
                    "{name}, {}: caught at {} seeds: {change}",
                    papers.problem, caught[0]
                );
            }

            let grade = grade(&mut design, mutant, &papers.exams[mutant % SEEDS]);
            let names = &grade.likely_mistakes;
            if let Some(wrong) = names
                .iter()
                .find(|mistake| !papers.bears_out(mistake, &mut design, mutant))
            {
                tally.false_names += 1;
                if name != HELD_OUT {
                    println!("{name}, {}: not {}: {change}", papers.problem, wrong.id());
                }
            } else if !names.is_empty() {
                tally.true_names += 1;
            } else if grade
                .hints
                .iter()
                .any(|hint| matches!(hint, Hint::FailuresShare(_)))
            {
                tally.hints += 1;
            }
        }
    }
    tally
}

/// As the runner does.
fn grade(design: &mut Design, mutant: usize, exam: &Exam) -> Grade {
    let problem = exam.recipe.problem;
    let mut attempt = |board: &Board| {
        let run = design.run(mutant, problem, &[record(board)]).remove(0);
        Attempt::new(board, problem, &run).unwrap()
    };

    let mut attempts = Vec::new();
    let mut time_outs = 0;
    for case in &exam.cases {
        let attempt = attempt(&case.board);
        time_outs += usize::from(attempt.verdict() == GradeVerdict::TimeLimit);
        attempts.push(Some(attempt));
        if time_outs == 3 {
            break;
        }
    }

    let mut inquiry = Inquiry::new(exam, attempts);
    while let boards = inquiry.next_boards()
        && !boards.is_empty()
    {
        inquiry.add_round(boards.iter().map(&mut attempt).collect());
    }
    inquiry.grade(Clues::default())
}
