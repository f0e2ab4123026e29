//! Bugs of real solutions that get past generator 1, and constants, at every seed and problem.

use super::board_sets::SEEDS;
use super::design::{Design, source_of};
use super::grade;
use super::mutate::{Mutant, mutants};
use crate::generate::Generator;
use crate::grader::grading::TestSuite;
use crate::grader::suite::SuiteSpec;
use crate::grader::task::{CaseList, Scoring};
use crate::judge::Problem;
use crate::solver::Budget;

const DESIGN: &str = "roll_and_part";
const WIN: &str = "return {moves, queue[head].path * 4 + way};";

#[test]
#[ignore = "it needs a C++ compiler; CI runs it"]
fn known_bugs_are_caught_and_constants_earn_nothing_at_every_seed() {
    let original = mutants(&source_of(DESIGN)).swap_remove(0).source;
    let bugs = bugs(&original);
    let bug_count = bugs.len();
    let programs: Vec<_> = bugs.into_iter().chain(constants(&original)).collect();
    let count = programs.len();
    let mut design = Design::with_mutants("examples", programs);
    assert_eq!(design.mutants.len(), count, "all of them compile");

    for problem in Problem::ALL {
        for seed in 0..SEEDS as u64 {
            let spec = SuiteSpec::new(problem, Generator::V3, seed);
            let suite =
                TestSuite::new(&CaseList::generated(spec, 100), &Budget::default()).unwrap();
            for program in 0..count {
                let grade = grade(&mut design, program, &suite);
                let what = format!("{problem} {seed}: {}", design.mutants[program].change);
                assert!(grade.passed().unwrap() < 100, "{what}");
                if program >= bug_count {
                    assert_eq!(grade.score(Scoring::Groups), Some(0.0), "{what}");
                }
            }
        }
    }
}

fn bugs(original: &str) -> Vec<Mutant> {
    let mut bugs = vec![
        edited(
            original,
            "red rolls past the hole, and wins only on a new state",
            &[
                (" && grid[red] != 'O'", ""),
                ("red_rolled = 0,", "red_rolled = 0, fell = 0,"),
                ("red_rolled++;", "red_rolled++; fell |= grid[red] == 'O';"),
                (&format!("if (grid[red] == 'O') {WIN}"), ""),
                (
                    "seen[key] = true;",
                    &format!("seen[key] = true; if (fell) {WIN}"),
                ),
            ],
        ),
        edited(
            original,
            "cells are keyed by the height",
            &[(
                "red * rows * cols + blue",
                "(red / cols * rows + red % cols) * 100 + blue / cols * rows + blue % cols",
            )],
        ),
        edited(original, "a queue of 100", &[("4096", "100")]),
        edited(
            original,
            "a fallen red is parked below the grid, and read if blue falls too",
            &[(
                "if (grid[blue] == 'O') continue;",
                "if (grid[blue] == 'O') { if (grid[red] == 'O') red = grid[rows * 10]; continue; }",
            )],
        ),
    ];

    for way in 0..4 {
        let red = format!("grid[red] != 'O' && !(way == {way} && red_rolled == 6)");
        let blue = red.replace("red", "blue");
        bugs.push(edited(
            original,
            &format!("a roll in direction {way} stops after six cells"),
            &[("grid[red] != 'O'", &red), ("grid[blue] != 'O'", &blue)],
        ));
    }
    bugs
}

fn constants(original: &str) -> [Mutant; 4] {
    [-1, 1, 2, 10].map(|constant| {
        let at_once = format!("return {{{constant}, 0}}; int head = 0");
        let change = format!("always {constant}");
        edited(original, &change, &[("int head = 0", &at_once)])
    })
}

fn edited(original: &str, change: &str, edits: &[(&str, &str)]) -> Mutant {
    let mut source = original.to_owned();
    for (old, new) in edits {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    Mutant {
        source,
        change: change.to_owned(),
    }
}
