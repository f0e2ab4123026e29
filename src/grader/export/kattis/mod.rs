//! A package in Kattis's `legacy` format, the one that both problemtools and DOMjudge load.

use super::{Files, data_files};
use crate::generate::Generator;
use crate::grader::statement::{Statement, usual_samples};
use crate::grader::suite::{Case, Group, SuiteSpec};
use crate::grader::task::Task;
use crate::judge::Problem;
use crate::locale::Locale;
use crate::puzzle::Board;
use crate::solver::Budget;

/// Blue follows red in the second, so the wrong submission fails at any count.
const SAMPLE_NAMES: [&str; 2] = ["1-escape", "2-blue-follows"];

const TIME_LIMIT_SECONDS: u64 = 2;
const MEMORY_LIMIT_MB: u64 = 512;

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

pub fn kattis(
    task: &Task,
    cases: &[Case],
    budget: &Budget,
) -> Result<Files, Box<dyn std::error::Error>> {
    let spec = task.cases.spec;
    let SuiteSpec { problem, seed, .. } = spec;
    if problem.is_variant() {
        return Err("a Kattis package cannot hold another `max_moves` or `max_side`, since its validators have Baekjoon's; use --format oj with `check --task`".into());
    }
    let problem = problem.base;
    let generator = spec.generator.number();
    let mut samples = Vec::new();
    for (name, board) in SAMPLE_NAMES.into_iter().zip(usual_samples()) {
        samples.push(Case::new(
            name.to_owned(),
            Group::Assorted,
            board.parse::<Board>()?,
            problem.into(),
            budget,
        )?);
    }
    let count = task.cases.count;
    let memory_mb = task.memory_limit_mb.unwrap_or(MEMORY_LIMIT_MB);
    let seconds = task
        .time_limit_ms
        .map_or(TIME_LIMIT_SECONDS, |ms| ms.div_ceil(1000));
    let settings = format!(
        "# Made by `marble-escape suite --problem {problem} --seed {seed} --generator {generator} --count {count} --format kattis`.\n\
         name: Marble Escape\n\
         source: After Baekjoon Online Judge problem {problem}\n\
         validation: custom\n\
         limits:\n  memory: {memory_mb}\n"
    );
    let rules = Statement::of(problem.into(), Locale::English);
    let [game, input, output] =
        ["rules-game", "rules-input", "rules-output"].map(|key| rules.text(key));
    let text = format!("{game}\n\nInput\n\n{input}\n\nOutput\n\n{output}\n");
    let mut files = vec![
        ("problem.yaml".to_owned(), settings),
        ("problem_statement/problem.en.tex".to_owned(), as_tex(&text)),
        // DOMjudge reads neither the TeX nor a time limit in problem.yaml.
        ("problem.txt".to_owned(), format!("Marble Escape\n\n{text}")),
        (
            "domjudge-problem.ini".to_owned(),
            format!("timelimit = {seconds}\n"),
        ),
    ];
    files.extend(SOURCES.map(|(path, source)| (path.to_owned(), standalone(source, problem))));
    files.extend(data_files("data/sample/", "ans", &samples));
    match spec.generator {
        // Its exported suites are a stored format, which has no folders.
        Generator::V1 => files.extend(data_files("data/secret/", "ans", cases)),
        _ => files.extend(grouped_files(cases)),
    }
    Ok(files)
}

/// A folder for each group, which is how the format names them.
fn grouped_files(cases: &[Case]) -> Files {
    let files = data_files("", "ans", cases);
    let owners = cases.iter().flat_map(|case| [case; 2]);
    let in_group = |(case, (name, text)): (&Case, (String, String))| {
        (format!("data/secret/{}/{name}", case.group.name()), text)
    };
    owners.zip(files).map(in_group).collect()
}

/// Judges compile one file, so the shared header is pasted in.
fn standalone(source: &str, problem: Problem) -> String {
    let header = include_str!("puzzle.hpp")
        .replace("#pragma once\n", "")
        .replace("PROBLEM = 15644", &format!("PROBLEM = {problem}"));
    source.replace("#include \"puzzle.hpp\"\n", &header)
}

fn as_tex(statement: &str) -> String {
    let body = statement
        .replace('#', r"\#")
        .replace("-1", "$-1$")
        .replace("\nInput\n", "\n\\section*{Input}\n")
        .replace("\nOutput\n", "\n\\section*{Output}\n");
    format!("\\problemname{{Marble Escape}}\n\n{body}")
}
