use std::io::{self, Write};

use serde::Serialize;

use super::{Report, text};
use crate::api::verify::Mistake;
use crate::runner::{Grade, Outcome};

#[derive(Serialize)]
struct Class<'a> {
    problem: u32,
    seed: u64,
    generator: u64,
    submissions: Vec<Submission<'a>>,
}

#[derive(Serialize)]
struct Submission<'a> {
    name: &'a str,
    verdict: &'static str,
    passed: Option<usize>,
    total: usize,
    message: &'a str,
    counterexample: Option<Counterexample<'a>>,
    likely_mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: String,
    expected: &'a str,
    got: &'a str,
}

pub fn write<'a>(report: &Report<'a>, out: &mut impl Write) -> io::Result<()> {
    let submission = |grade: &'a Grade| Submission {
        name: &grade.name,
        verdict: grade.outcome.as_str(),
        passed: grade.passed,
        total: grade.total,
        message: &grade.message,
        counterexample: grade.counterexample.as_ref().map(|attempt| Counterexample {
            input: attempt.board.to_string(),
            expected: &attempt.expected,
            got: &attempt.got,
        }),
        likely_mistakes: grade
            .likely_mistakes
            .iter()
            .map(|&mistake| mistake.into())
            .collect(),
    };
    let Report {
        problem,
        seed,
        generator,
        grades,
    } = *report;
    print(
        &Class {
            problem: problem.number(),
            seed,
            generator,
            submissions: grades.iter().map(submission).collect(),
        },
        out,
    )
}

#[derive(Serialize)]
struct Results {
    output: String,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    name_format: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<usize>,
    max_score: usize,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

pub fn write_for_gradescope(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let test = |grade: &Grade| Test {
        name: text::name(grade),
        name_format: "text",
        score: grade.passed,
        max_score: grade.total,
        status: if grade.outcome == Outcome::ACCEPTED {
            "passed"
        } else {
            "failed"
        },
        output: format!("{}\n{}", grade.outcome.as_str(), text::feedback(grade)),
        output_format: "text",
        visibility: "visible",
    };
    // The seed is left out, since students see this and could make the cases from it.
    print(
        &Results {
            output: format!("Problem {}", report.problem),
            tests: report.grades.iter().map(test).collect(),
        },
        out,
    )
}

/// JSON escapes only the first 32 control characters, and terminals obey the later ones too.
fn print(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    let escaped = |c: char| {
        if ('\x7F'..='\u{9F}').contains(&c) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    writeln!(
        out,
        "{}",
        serde_json::to_string_pretty(value)?
            .chars()
            .map(escaped)
            .collect::<String>()
    )
}
