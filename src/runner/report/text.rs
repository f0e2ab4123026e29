use std::io::{self, Write};

use super::Report;
use crate::printable::{printable, printable_lines};
use crate::runner::{Grade, Outcome};

const MAX_LINES: usize = 12;

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    for grade in report.grades {
        let score = grade
            .passed
            .map(|passed| format!(", {passed}/{}", grade.total))
            .unwrap_or_default();
        writeln!(out, "{}: {}{score}", name(grade), grade.outcome.as_str())?;
        if grade.outcome != Outcome::ACCEPTED {
            writeln!(out, "{}", indented(&feedback(grade)))?;
        }
    }
    let accepted = report
        .grades
        .iter()
        .filter(|grade| grade.outcome == Outcome::ACCEPTED)
        .count();
    writeln!(
        out,
        "{accepted} of {} accepted ({})",
        report.grades.len(),
        report.title()
    )
}

pub fn name(grade: &Grade) -> String {
    printable(&grade.name, usize::MAX)
}

/// What a student should read.
pub fn feedback(grade: &Grade) -> String {
    let mut text = format!("{}\n", grade.message);
    if let Some(attempt) = &grade.counterexample {
        for (title, block) in [
            ("Input", &attempt.board.to_string()),
            ("Expected", &attempt.expected),
            ("Got", &attempt.got),
        ] {
            text += &format!("{title}:\n{}", indented(&printable_lines(block, MAX_LINES)));
        }
    }
    for mistake in &grade.likely_mistakes {
        text += &format!(
            "Likely mistake, {}: {}\n",
            mistake.id(),
            mistake.description()
        );
    }
    text
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
