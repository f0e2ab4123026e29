//! A package in Kattis's `legacy` format, the one that both problemtools and DOMjudge load.

use super::{Files, data_files};
use crate::generate::{Case, Group, Recipe};
use crate::judge::Problem;
use crate::puzzle::Board;

/// A win, and a board on which blue always follows red: so the wrong submission fails at any count.
const SAMPLES: [(&str, &str); 2] = [
    ("1-escape", "####### #B..#.# #.#...# #R..#O# #######"),
    ("2-blue-follows", "###### #O.RB# ######"),
];

const SOURCES: [(&str, &str); 4] = [
    (
        "input_validators/validate.cpp",
        include_str!("validate.cpp"),
    ),
    (
        "output_validators/check/check.cpp",
        include_str!("check.cpp"),
    ),
    ("submissions/accepted/bfs.cpp", include_str!("accepted.cpp")),
    (
        "submissions/wrong_answer/blue_may_follow.cpp",
        include_str!("wrong.cpp"),
    ),
];

pub fn kattis(recipe: Recipe, cases: &[Case]) -> Result<Files, Box<dyn std::error::Error>> {
    let Recipe { problem, seed, .. } = recipe;
    let generator = recipe.generator.number();
    let mut samples = Vec::new();
    for (name, board) in SAMPLES {
        samples.push(Case::new(
            name.to_owned(),
            Group::Assorted,
            board.parse::<Board>()?,
            problem,
        )?);
    }
    let count = cases.len();
    let settings = format!(
        "# Made by `marble-escape suite --problem {problem} --seed {seed} --generator {generator} --count {count} --format kattis`.\n\
         name: Marble Escape\n\
         source: After Baekjoon Online Judge problem {problem}\n\
         validation: custom\n"
    );
    let mut files = vec![
        ("problem.yaml".to_owned(), settings),
        (
            "problem_statement/problem.en.tex".to_owned(),
            statement(problem),
        ),
    ];
    files.extend(SOURCES.map(|(path, source)| (path.to_owned(), standalone(source, problem))));
    files.extend(data_files("data/sample/", "ans", &samples));
    files.extend(data_files("data/secret/", "ans", cases));
    Ok(files)
}

/// Judges compile one file, so the shared header is pasted in.
fn standalone(source: &str, problem: Problem) -> String {
    let header = include_str!("puzzle.hpp")
        .replace("#pragma once\n", "")
        .replace("PROBLEM = 15644", &format!("PROBLEM = {problem}"));
    source.replace("#include \"puzzle.hpp\"\n", &header)
}

fn statement(problem: Problem) -> String {
    let output = match problem {
        Problem::Escape => {
            "Print $1$ if you can win with at most $10$ tilts, and $0$ if you cannot."
        }
        Problem::Minimum => {
            "Print the fewest tilts that win, or $-1$ if you cannot win with at most $10$."
        }
        Problem::Path => {
            "Print the fewest tilts that win. On a second line, print any one winning sequence of that length, in the \
             letters \\texttt{U}, \\texttt{D}, \\texttt{L} and \\texttt{R} with no spaces. If you cannot win with at \
             most $10$ tilts, print only $-1$."
        }
        Problem::Unlimited => {
            "Print the fewest tilts that win, however many that is, or $-1$ if you cannot win."
        }
    };
    format!("{}{output}\n", include_str!("statement.tex"))
}
