//! The report for a terminal, and feedback as plain text.

use std::io::{self, Write};

use super::{Report, Row, cases};
use crate::class::Skipped;
use crate::class::wording::{self, Label};
use crate::grading::view::GradeView;
use crate::locale::Locale;
use crate::task::Scoring;
use crate::text::{printable_lines, readable};

const MAX_OUTPUT_LINES: usize = 12;
const SHOWN_OWN_BOARDS: usize = 3;

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let locale = report.locale;
    for row in report.rows {
        let grade = &row.grade;
        write!(out, "{}: {}", row.name(), grade.verdict.as_str())?;
        if let Some(passed) = grade.passed {
            write!(out, ", {passed}/{}", grade.total)?;
        }
        if grade.has_cases_not_run() {
            write!(out, ", {}", wording::not_run(grade.not_run, locale))?;
        }
        if let Some(score) = grade.score
            && report.task.scoring != Scoring::Cases
        {
            write!(out, ", {}: {score}", Label::Score.text(locale))?;
        }
        if let Some(file) = row.file().filter(|file| !row.name().ends_with(file)) {
            write!(out, " ({file})")?;
        }
        writeln!(out)?;
        if !row.is_accepted() {
            writeln!(out, "{}", indented(&feedback(grade, Ids::Shown, locale)))?;
        }
    }
    for skipped in report.skipped {
        writeln!(out, "{}", skipped.line(locale))?;
    }
    if report.is_unconfined {
        writeln!(out, "{}", wording::unconfined(locale))?;
    }
    let tally = wording::tally(report.accepted(), report.rows.len(), locale);
    writeln!(out, "{tally} ({})", report.title(locale))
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
    let mut text = wording::problem_title(report.problem().base.number(), locale) + "\n";
    text += &format!("{}: {}\n", row.person(), row.grade.verdict.title(locale));
    if let Some(score) = report.shown_score(&row.grade) {
        text += &format!("{}: {score}\n", Label::Score.text(locale));
    }
    text + &with_file(row, locale)
}

/// [`feedback`] for people who have no use for ids, after the name of the file that was run.
pub fn with_file(row: &Row<'_>, locale: Locale) -> String {
    let file = row
        .file()
        .map(|file| format!("{}: {file}\n", Label::File.text(locale)));
    file.unwrap_or_default() + &feedback(&row.grade, Ids::Hidden, locale)
}

/// Whether a mistake or a hint comes with its id.
#[derive(Clone, Copy)]
enum Ids {
    Shown,
    Hidden,
}

/// What went wrong, and how the score came about.
fn feedback(grade: &GradeView, ids: Ids, locale: Locale) -> String {
    let mut text = format!("{}\n", grade.message);
    if let Some(example) = &grade.counterexample {
        text += &run(&example.input, &example.expected, &example.got, locale);
    }

    let mistakes = grade
        .likely_mistakes
        .iter()
        .map(|one| (Label::LikelyMistake, &one.id, &one.description));
    let hints = grade
        .hints
        .iter()
        .map(|one| (Label::Hint, &one.id, &one.description));
    for (label, id, description) in mistakes.chain(hints) {
        let label = label.text(locale);
        text += &match ids {
            Ids::Shown => format!("{label}, {id}: {description}\n"),
            Ids::Hidden => format!("{label}: {description}\n"),
        };
    }

    let failures = cases::by_verdict(grade, locale);
    if !failures.is_empty() {
        text += &format!(
            "{}:\n{}",
            Label::CasesNotPassed.text(locale),
            indented(&failures.join("\n"))
        );
    }
    for (number, case) in cases::to_show(grade, SHOWN_OWN_BOARDS, 0) {
        let [input, expected, got] = [&case.input, &case.expected, &case.got]
            .map(|text| text.as_deref().unwrap_or_default());
        text += &format!(
            "{}:\n{}",
            wording::case(number, locale),
            indented(&run(input, expected, got, locale))
        );
    }
    if let Some(explanation) = &grade.score_explanation {
        text += &format!("{explanation}\n");
    }
    text
}

fn run(input: &str, expected: &str, got: &str, locale: Locale) -> String {
    let got = printable_lines(got, MAX_OUTPUT_LINES);
    let blocks = [
        (Label::Input, input),
        (Label::Expected, expected),
        (Label::Got, &got),
    ];
    blocks
        .map(|(label, block)| format!("{}:\n{}", label.text(locale), indented(block)))
        .concat()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
