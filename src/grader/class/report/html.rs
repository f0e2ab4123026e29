//! The teacher's page and the students' pages. Each is one file that runs no script and loads nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::csv::or_empty;
use super::feedback::{FailedCase, Feedback, ShownRun};
use super::feedback_names::file_names;
use super::{Report, Row, text};
use crate::grader::class::names::is_zip;
use crate::grader::class::wording::{self, Label};
use crate::grader::grading::view::GradeView;
use crate::grader::task::Scoring;
use crate::judge::ProblemSpec;
use crate::locale::Locale;
use crate::picture;
use crate::puzzle::{Board, Marbles};
use crate::solver::{Budget, Options, solve};
use crate::text::readable;

const DRAWN_OWN_BOARDS: usize = 10;
const DRAWN_CASES: usize = 3;
/// A page goes without a solution that takes longer to find.
const CHECKS_PER_SOLUTION: usize = 100_000;

pub fn for_teacher(report: &Report<'_>) -> String {
    let locale = report.locale;
    let pages = file_names(report.rows);
    let mistakes = commonest_mistakes(report);

    let body = html! {
        p { (wording::tally(report.accepted(), report.rows.len(), locale)) " (" (wording::suite_identity(report.task.cases.spec, locale)) ")" }
        @if report.is_unconfined { p.advice { (wording::unconfined(locale)) } }
        @if report.feedback.is_some_and(is_a_zip) { p { (wording::unzip_for_links(locale)) } }
        table.scores {
            (headings(&[Label::Student, Label::Verdict, Label::Score, Label::Cases], locale))
            @for (row, page) in report.rows.iter().zip(&pages) { (student_rows(report, row, page)) }
        }
        @if !mistakes.is_empty() {
            h2 { (Label::CommonMistakes.text(locale)) }
            table {
                (headings(&[Label::Students, Label::LikelyMistake], locale))
                @for (description, students) in &mistakes { tr { td { (students) } td { (description) } } }
            }
        }
        @for skipped in report.skipped { div { (skipped.line(locale)) } }
    };
    page(report, &body)
}

fn headings(labels: &[Label], locale: Locale) -> Markup {
    html! { tr { @for label in labels { th scope="col" { (label.text(locale)) } } } }
}

fn student_rows(report: &Report<'_>, row: &Row<'_>, page: &str) -> Markup {
    let locale = report.locale;
    let student = row.submission.student.clone().unwrap_or_default();
    let grade = &row.grade;
    html! {
        tr.student {
            td {
                @match report.feedback {
                    Some(place) => a href=(link(place, page)) { (row.person()) },
                    None => (row.person()),
                }
                @if let Some(id) = &student.id { " (" (readable(id)) ")" }
                @if student.late == Some(true) { ", " (Label::Late.text(locale)) }
            }
            td { (verdict(row, locale)) }
            td.number { (or_empty(report.shown_score(grade))) }
            td.number { @if let Some(passed) = grade.passed { (passed) " / " (grade.total) } }
        }
        tr {
            td colspan="4" {
                details {
                    summary { (Label::Details.text(locale)) }
                    pre { (text::with_file(row, locale)) }
                }
            }
        }
    }
}

fn is_a_zip(place: &Path) -> bool {
    is_zip(&place.to_string_lossy())
}

/// A zip's pages are where unzipping it puts them.
fn link(place: &Path, page: &str) -> String {
    let folder = if is_a_zip(place) {
        place.with_extension("")
    } else {
        place.to_owned()
    };
    let path = folder.join(page);
    let encoded = |part: &str| {
        form_urlencoded::byte_serialize(part.as_bytes())
            .collect::<String>()
            .replace('+', "%20")
    };
    path.to_string_lossy()
        .split('/')
        .map(encoded)
        .collect::<Vec<_>>()
        .join("/")
}

/// The descriptions of mistakes and hints, by how many students have each.
fn commonest_mistakes(report: &Report<'_>) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for grade in report.rows.iter().map(|row| &row.grade) {
        let mistakes = grade
            .likely_mistakes
            .iter()
            .map(|one| one.description.clone());
        let hints = grade.hints.iter().map(|one| {
            wording::hint_in_general(one.id, report.locale)
                .unwrap_or_else(|| one.description.lines().take(1).collect())
        });
        for description in mistakes.chain(hints).collect::<BTreeSet<_>>() {
            *counts.entry(description).or_default() += 1;
        }
    }
    let mut counts: Vec<(_, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, students)| std::cmp::Reverse(students));
    counts
}

/// It holds neither the seed nor anything of another student.
pub fn for_student(report: &Report<'_>, row: &Row<'_>) -> String {
    let locale = report.locale;
    let grade = &row.grade;
    let feedback = Feedback::of(row, locale);
    let own_failures = feedback.own_failures.iter().take(DRAWN_OWN_BOARDS);
    let failures = own_failures.chain(feedback.other_failures.iter().take(DRAWN_CASES));
    let body = html! {
        h2 { (row.person()) ": " (verdict(row, locale)) }
        @for advice in &feedback.advice {
            p.advice { b { (advice.label) ": " } (advice.description) }
            @if let Some(example) = &advice.example { (run(example, locale)) }
        }
        (message(feedback.message))
        @if let Some(example) = &feedback.counterexample { (counterexample(example, locale)) }
        (score(report, grade, feedback.score_explanation))
        @if let Some(file) = &feedback.file { p { (Label::File.text(locale)) ": " code { (file) } } }
        @if !feedback.other_files.is_empty() { h3 { (Label::OtherFiles.text(locale)) } }
        @for file in &feedback.other_files { h4 { (file.heading) } (message(file.message)) }
        @if let Some(Ok(board)) = feedback.counterexample.as_ref().map(|example| example.input.parse()) {
            (solution(&board, report.problem(), locale))
        }
        @if !feedback.not_passed.is_empty() { h3 { (Label::CasesNotPassed.text(locale)) } }
        @for list in &feedback.not_passed { p { (list) } }
        @for case in failures { (failed_case(case, locale)) }
    };
    page(report, &body)
}

/// The steps from the cases to the points.
fn score(report: &Report<'_>, grade: &GradeView, explanation: Option<&str>) -> Markup {
    let locale = report.locale;
    let (Some(passed), Some(score), Some(points)) =
        (grade.passed, grade.score, report.points_of(grade))
    else {
        return html! {};
    };
    let step = |label: Label, value: String| html! { tr { th scope="row" { (label.text(locale)) } td { (value) } } };
    html! {
        h3 { (Label::Score.text(locale)) }
        table {
            (step(Label::Cases, format!("{passed} / {}", grade.total)))
            (step(Label::Score, format!("{score} / 100")))
            @if report.points != 100.0 { (step(Label::Points, format!("{score}% × {} = {points}", report.points))) }
        }
        @if grade.has_cases_not_run() { p { (wording::why_not_run(grade.not_run, locale)) } }
        @if grade.scoring == Scoring::Groups { (groups(grade, locale)) }
        @if let Some(explanation) = explanation {
            details { summary { (Label::HowScored.text(locale)) } p { (explanation) } }
        }
    }
}

fn groups(grade: &GradeView, locale: Locale) -> Markup {
    html! {
        table {
            (headings(&[Label::Group, Label::Cases], locale))
            @for group in &grade.groups {
                @let has_failed = group.passed + group.not_run < group.total;
                tr class=[(has_failed || group.not_run == 0).then(|| tone(!has_failed))] {
                    td { (group.description) }
                    td {
                        (group.passed) " / " (group.total)
                        @if group.not_run > 0 { ", " (wording::not_run(group.not_run, locale)) }
                    }
                }
            }
        }
    }
}

fn failed_case(case: &FailedCase<'_>, locale: Locale) -> Markup {
    html! {
        h4 { (case.name) ": " (case.verdict) }
        (message(case.message))
        (run(&case.run, locale))
    }
}

/// A message of several lines holds a tool's output.
fn message(text: &str) -> Markup {
    html! { @if text.contains('\n') { pre { (text) } } @else if !text.is_empty() { p { (text) } } }
}

fn counterexample(example: &ShownRun<'_>, locale: Locale) -> Markup {
    html! {
        h3 { (Label::Counterexample.text(locale)) }
        (run(example, locale))
    }
}

fn run(run: &ShownRun<'_>, locale: Locale) -> Markup {
    html! {
        div.row {
            @if let Ok(board) = run.input.parse::<Board>() { (drawing(&board, board.start(), "")) }
            @for (label, text) in run.blocks() {
                div { (label.text(locale)) pre.board[matches!(label, Label::Input)] { (text) } }
            }
        }
    }
}

fn solution(board: &Board, problem: ProblemSpec, locale: Locale) -> Markup {
    let Ok(search) = solve(
        board,
        &Options::bounded(None, &Budget::of_checks(CHECKS_PER_SOLUTION)),
    ) else {
        return html! {};
    };
    let moves = search.moves.unwrap_or_default();
    let is_too_long = problem
        .max_moves
        .is_some_and(|limit| moves.len() as u64 > limit);
    html! {
        h3 { (Label::Solution.text(locale)) }
        @if moves.is_empty() { p { (wording::no_way_out(locale)) } }
        @if is_too_long { p { (wording::over_the_limit(moves.len(), locale)) } }
        div.row {
            (drawing(board, board.start(), &Label::Start.text(locale)))
            @for (number, (direction, marbles)) in (1..).zip(board.replay(&moves)) {
                (drawing(board, marbles, &format!("{number}. {direction}")))
            }
        }
    }
}

fn drawing(board: &Board, marbles: Marbles, caption: &str) -> Markup {
    html! {
        figure { (picture::inline(board, marbles)) figcaption { (caption) } }
    }
}

fn verdict(row: &Row<'_>, locale: Locale) -> Markup {
    html! { span class=(tone(row.is_accepted())) { (row.grade.verdict.title(locale)) } }
}

fn tone(is_good: bool) -> &'static str {
    if is_good { "good" } else { "bad" }
}

fn page(report: &Report<'_>, body: &Markup) -> String {
    let title = wording::problem_title(report.problem().base.number(), report.locale);
    let page = html! {
        (DOCTYPE)
        html lang=(report.locale.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                @if report.problem().is_variant() { p { (wording::limits(report.problem(), report.locale)) } }
                (body)
            }
        }
    };
    page.into_string() + "\n"
}
