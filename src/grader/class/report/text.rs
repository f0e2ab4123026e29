//! The report for a terminal, and feedback as plain text.

use std::io::{self, Write};

use super::feedback::{Advice, Feedback, ShownRun};
use super::{Report, Row};
use crate::grader::class::Skipped;
use crate::grader::class::wording::{self, Label};
use crate::grader::task::Scoring;
use crate::locale::Locale;
use crate::text::readable;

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
            let feedback = render(&Feedback::of(row, locale), Ids::Shown, locale);
            writeln!(out, "{}", indented(&feedback))?;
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

/// The feedback for people who have no use for ids, after the name of the file that was run.
pub fn with_file(row: &Row<'_>, locale: Locale) -> String {
    let feedback = Feedback::of(row, locale);
    let file = feedback
        .file
        .as_ref()
        .map(|file| format!("{}: {file}\n", Label::File.text(locale)));
    file.unwrap_or_default() + &render(&feedback, Ids::Hidden, locale)
}

/// Whether a mistake or a hint comes with its id.
#[derive(Clone, Copy)]
enum Ids {
    Shown,
    Hidden,
}

fn render(feedback: &Feedback<'_>, ids: Ids, locale: Locale) -> String {
    let mut text = format!("{}\n", feedback.message);
    text.extend(
        feedback
            .counterexample
            .iter()
            .map(|example| run(example, locale)),
    );
    for Advice {
        label,
        id,
        description,
        example,
    } in &feedback.advice
    {
        text += &match ids {
            Ids::Shown => format!("{label}, {id}: {description}\n"),
            Ids::Hidden => format!("{label}: {description}\n"),
        };
        text.extend(
            example
                .iter()
                .map(|example| indented(&run(example, locale))),
        );
    }
    if !feedback.not_passed.is_empty() {
        text += &section(
            &Label::CasesNotPassed.text(locale),
            &feedback.not_passed.join("\n"),
        );
    }
    for case in feedback.own_failures.iter().take(SHOWN_OWN_BOARDS) {
        text += &section(
            &case.name,
            &format!("{}\n{}", case.message, run(&case.run, locale)),
        );
    }
    if !feedback.other_files.is_empty() {
        let files = feedback.other_files.iter();
        let files = files.map(|file| format!("{}\n{}", file.heading, indented(file.message)));
        text += &section(&Label::OtherFiles.text(locale), &files.collect::<String>());
    }
    text.extend(
        feedback
            .score_explanation
            .map(|explanation| format!("{explanation}\n")),
    );
    text
}

fn run(run: &ShownRun<'_>, locale: Locale) -> String {
    run.blocks()
        .map(|(label, block)| section(&label.text(locale), block))
        .concat()
}

fn section(heading: &str, text: &str) -> String {
    format!("{heading}:\n{}", indented(text))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}
