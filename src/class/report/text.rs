//! The report for a terminal.

use std::io::{self, Write};

use super::{Report, Row};
use crate::class::Skipped;
use crate::class::wording::{self, Label};
use crate::grading::{Grade, Scoring};
use crate::locale::Locale;
use crate::text::{printable_lines, readable};

const MAX_LINES: usize = 12;

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let locale = report.locale;
    for row in report.rows {
        let grade = &row.grade;
        write!(out, "{}: {}", row.name(), grade.verdict().as_str())?;
        if let Some(passed) = grade.passed() {
            write!(out, ", {passed}/{}", grade.total)?;
        }
        if grade.has_cases_not_run() {
            write!(out, ", {}", wording::not_run(grade.not_run(), locale))?;
        }
        if let Some(score) = grade.score(report.scoring)
            && report.scoring != Scoring::Cases
        {
            write!(out, ", {}: {score}", Label::Score.text(locale))?;
        }
        if let Some(file) = row.file().filter(|file| !row.name().ends_with(file)) {
            write!(out, " ({file})")?;
        }
        writeln!(out)?;
        if !row.is_accepted() {
            writeln!(out, "{}", indented(&feedback(grade, locale)))?;
        }
    }
    for skipped in report.skipped {
        writeln!(out, "{}", skipped.line(locale))?;
    }
    if report.is_unconfined {
        writeln!(out, "{}", wording::unconfined(locale))?;
    }
    let tally = wording::tally(report.accepted(), report.rows.len(), locale);
    writeln!(out, "{tally} ({})", report.title())
}

impl Skipped {
    pub fn line(&self, locale: Locale) -> String {
        let label = Label::Skipped.text(locale);
        format!(
            "{label}: {} ({})",
            readable(&self.path),
            self.reason.text(locale)
        )
    }
}

/// The feedback page as plain text. It holds neither the seed nor anything of another student.
pub fn for_student(report: &Report<'_>, row: &Row<'_>) -> String {
    let locale = report.locale;
    let mut text = wording::problem_title(report.spec.problem.base.number(), locale) + "\n";
    text += &format!("{}: {}\n", row.person(), row.grade.verdict().title(locale));
    if let Some(score) = report.shown_score(&row.grade) {
        text += &format!("{}: {score}\n", Label::Score.text(locale));
    }
    text + &with_file(row, locale)
}

/// [`feedback`], for a report that has no other place for the file and the cases not run.
pub fn with_file(row: &Row<'_>, locale: Locale) -> String {
    let mut text = String::new();
    if let Some(file) = row.file() {
        text += &format!("{}: {file}\n", Label::File.text(locale));
    }
    if row.grade.has_cases_not_run() {
        text += &format!("{}\n", wording::not_run(row.grade.not_run(), locale));
    }
    text + &feedback(&row.grade, locale)
}

/// What a student should read.
pub fn feedback(grade: &Grade, locale: Locale) -> String {
    let mut text = format!("{}\n", grade.message(locale));
    if let Some(result) = grade.counterexample() {
        for (label, block) in [
            (Label::Input, &result.board.to_string()),
            (Label::Expected, &result.expected),
            (Label::Got, &result.got),
        ] {
            let block = indented(&printable_lines(block, MAX_LINES));
            text += &format!("{}:\n{block}", label.text(locale));
        }

        let groups = grade
            .scorecard
            .iter()
            .flat_map(|scorecard| &scorecard.groups);
        let failed = groups.filter(|group| group.failed() > 0);
        let names: Vec<_> = failed.map(|failed| failed.group.name()).collect();
        text += &format!(
            "{}: {}\n",
            Label::FailedGroups.text(locale),
            names.join(", ")
        );
    }
    for mistake in &grade.likely_mistakes {
        let label = Label::LikelyMistake.text(locale);
        text += &format!(
            "{label}, {}: {}\n",
            mistake.id(),
            mistake.sentence(grade.problem.max_moves, locale)
        );
    }
    for hint in &grade.hints {
        let label = Label::Hint.text(locale);
        text += &format!("{label}, {}: {}\n", hint.id(), hint.sentence(locale));
    }
    text
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
