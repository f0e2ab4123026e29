//! The reports in JSON: our own, and Gradescope's.

use std::io::{self, Write};

use serde::Serialize;

use super::{Report, Row, text};
use crate::grader::class::{Skipped, Student, wording};
use crate::grader::grading::view::GradeView;
use crate::grader::task::TaskFields;

#[derive(Serialize)]
struct Class<'a> {
    problem: u32,
    seed: u64,
    generator: u64,
    task: TaskFields,
    submissions: Vec<SubmissionEntry<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct SubmissionEntry<'a> {
    name: &'a str,
    #[serde(flatten)]
    grade: GradeView,
    /// Here it is null, and not left out, if there is none.
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<&'a Student>,
}

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let submissions = report.rows.iter().map(|row| SubmissionEntry {
        name: &row.submission.name,
        grade: GradeView {
            file: None,
            ..row.grade.clone()
        },
        file: row.grade.file.as_deref(),
        student: row.submission.student.as_ref(),
    });
    let class = Class {
        problem: report.problem().base.number(),
        seed: report.task.cases.spec.seed,
        generator: report.task.cases.spec.generator.number(),
        task: report.task.into(),
        submissions: submissions.collect(),
        skipped: report.skipped,
    };
    print(&class, out)
}

#[derive(Serialize)]
struct Results {
    /// Gradescope takes this in place of the sum of the tests.
    score: f64,
    output: String,
    output_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    name_format: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<serde_json::Number>,
    max_score: Option<serde_json::Number>,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

/// The seed is left out, since students see this and could make the cases from it.
///
/// If we could not grade the work, nothing is written: Gradescope reports missing results as a failure
/// of the autograder, but may take results without a score for a 0.
pub fn write_for_gradescope(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let locale = report.locale;
    let earned = |row: &Row<'_>| report.points_of(&row.grade);

    let mut lines = vec![wording::problem_title(
        report.problem().base.number(),
        locale,
    )];
    let rows: Vec<_> = report
        .rows
        .iter()
        .filter(|row| !row.grade.has_no_solution)
        .collect();
    let is_settled =
        rows.iter().any(|row| row.is_accepted()) || rows.iter().all(|row| earned(row).is_some());
    if !is_settled {
        return Ok(());
    }
    let score = rows.iter().copied().filter_map(earned).fold(0.0, f64::max);
    match rows.len() {
        0 => lines.push(wording::nothing_handed_in(locale)),
        1 => {}
        _ => lines.push(wording::best_counts(locale)),
    }
    lines.extend(report.skipped.iter().map(|skipped| skipped.line(locale)));

    let tests = rows.iter().map(|row| Test {
        name: row.name(),
        name_format: "text",
        score: earned(row).and_then(plain_number),
        max_score: plain_number(report.points),
        status: if row.is_accepted() {
            "passed"
        } else {
            "failed"
        },
        output: format!(
            "{}\n{}",
            row.grade.verdict.as_str(),
            text::with_file(row, locale)
        ),
        output_format: "text",
        visibility: "visible",
    });
    print(
        &Results {
            score,
            output: lines.join("\n"),
            output_format: "text",
            tests: tests.collect(),
        },
        out,
    )
}

/// A whole number is written without a fraction, for readers that take it as an integer.
fn plain_number(points: f64) -> Option<serde_json::Number> {
    points.to_string().parse().ok()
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
