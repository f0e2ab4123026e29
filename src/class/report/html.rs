//! The teacher's page and the students' pages. Each is one file that runs no script and loads nothing.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::csv::or_empty;
use super::{Report, Row};
use crate::class::wording::{self, Label};
use crate::grading::CaseResult;
use crate::judge::ProblemSpec;
use crate::locale::Locale;
use crate::puzzle::{Board, Marbles, Position};
use crate::solver::{Options, solve};
use crate::text::{printable_lines, readable};

const CELL_PIXELS: usize = 20;
const MAX_OUTPUT_LINES: usize = 12;

pub fn for_teacher(report: &Report<'_>) -> String {
    let locale = report.locale;
    let mistakes = commonest_mistakes(report);
    let body = html! {
        p { (wording::tally(report.accepted(), report.rows.len(), locale)) " (" (report.title()) ")" }
        @if report.is_unconfined { p.advice { (wording::unconfined(locale)) } }
        @if !mistakes.is_empty() {
            h2 { (Label::CommonMistakes.text(locale)) }
            table {
                @for ((id, description), students) in &mistakes {
                    tr { td { (students) } td { code { (id) } } td { (description) } }
                }
            }
        }
        table {
            tr {
                @for label in [Label::Student, Label::Verdict, Label::Score, Label::Cases] {
                    th { (label.text(locale)) }
                }
            }
            @for row in report.rows { (line_of_marks(report, row)) }
        }
        @for skipped in report.skipped { div { (skipped.line(locale)) } }
    };
    page(report, &body)
}

fn line_of_marks(report: &Report<'_>, row: &Row<'_>) -> Markup {
    let student = row.submission.student.clone().unwrap_or_default();
    html! {
        tr {
            td {
                (row.person())
                @if let Some(id) = &student.id { " (" (readable(id)) ")" }
                @if student.late == Some(true) { ", " (Label::Late.text(report.locale)) }
            }
            td {
                details {
                    summary { (verdict(row, report.locale)) }
                    pre { (super::text::with_file(row, report.locale)) }
                }
            }
            td { (or_empty(report.shown_score(&row.grade))) }
            td { (or_empty(row.grade.passed())) " / " (row.grade.total) }
        }
    }
}

/// The ids and descriptions of mistakes and hints, by how many students have each.
fn commonest_mistakes(report: &Report<'_>) -> Vec<((&'static str, String), usize)> {
    let mut counts = BTreeMap::new();
    for row in report.rows {
        let grade = row.grade.view(report.scoring, report.locale);
        let mistakes = grade
            .likely_mistakes
            .into_iter()
            .map(|one| (one.id, one.description));
        let hints = grade.hints.into_iter().map(|one| (one.id, one.description));
        for key in mistakes.chain(hints) {
            *counts.entry(key).or_default() += 1;
        }
    }
    let mut counts: Vec<(_, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, students)| std::cmp::Reverse(students));
    counts
}

/// It holds neither the seed nor anything of another student.
pub fn for_student(report: &Report<'_>, row: &Row<'_>) -> String {
    let locale = report.locale;
    let grade = row.grade.view(report.scoring, locale);
    let body = html! {
        h2 { (row.person()) ": " (verdict(row, locale)) }
        @if grade.score.is_some() { p { (Label::Score.text(locale)) ": " (or_empty(report.shown_score(&row.grade))) } }
        @if let Some(file) = row.file() { p { (Label::File.text(locale)) ": " code { (file) } } }
        p.message { (grade.message) }
        @for mistake in &grade.likely_mistakes {
            p.advice { b { (Label::LikelyMistake.text(locale)) ": " } (mistake.description) }
        }
        @for hint in &grade.hints {
            p.advice { b { (Label::Hint.text(locale)) ": " } (hint.description) }
        }
        @if let Some(result) = row.grade.counterexample() {
            (counterexample(result, locale))
            (solution(&result.board, report.spec.problem, locale))
        }
        @if !grade.groups.is_empty() { h3 { (Label::Cases.text(locale)) } }
        table {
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
    };
    page(report, &body)
}

fn counterexample(result: &CaseResult, locale: Locale) -> Markup {
    let blocks = [
        (Label::Input, result.board.to_string()),
        (Label::Expected, result.expected.clone()),
        (Label::Got, result.got.clone()),
    ];
    html! {
        h3 { (Label::Counterexample.text(locale)) }
        div.row {
            @for (label, text) in blocks {
                div { (label.text(locale)) pre { (printable_lines(&text, MAX_OUTPUT_LINES)) } }
            }
        }
    }
}

fn solution(board: &Board, problem: ProblemSpec, locale: Locale) -> Markup {
    let search = solve(board, &Options::default()).ok();
    let moves = search.and_then(|search| search.moves).unwrap_or_default();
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
    let mut walls = String::new();
    for row in 0..board.rows() {
        for col in (0..board.cols()).filter(|&col| board.is_wall(Position { row, col })) {
            walls += &format!("M{col} {row}h1v1h-1z");
        }
    }
    let discs = [
        (Some(board.hole()), "#111", "O"),
        (marbles.red, "#d3302f", "R"),
        (marbles.blue, "#1f62d0", "B"),
    ];
    html! {
        figure {
            svg role="img" aria-label=(board.draw(marbles).join(" "))
                width=(board.cols() * CELL_PIXELS) height=(board.rows() * CELL_PIXELS)
                viewBox={ "0 0 " (board.cols()) " " (board.rows()) } {
                path d=(walls) fill="#667085" {}
                @for (place, colour, letter) in discs {
                    @if let Some(Position { row, col }) = place {
                        circle cx={ (col) ".5" } cy={ (row) ".5" } r="0.44" fill=(colour) {}
                        text x={ (col) ".5" } y={ (row) ".5" } { (letter) }
                    }
                }
            }
            figcaption { (caption) }
        }
    }
}

fn verdict(row: &Row<'_>, locale: Locale) -> Markup {
    html! { span class=(tone(row.is_accepted())) { (row.grade.verdict().title(locale)) } }
}

fn tone(is_good: bool) -> &'static str {
    if is_good { "good" } else { "bad" }
}

fn page(report: &Report<'_>, body: &Markup) -> String {
    let title = wording::problem_title(report.spec.problem.base.number(), report.locale);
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
            body { h1 { (title) } (body) }
        }
    };
    page.into_string() + "\n"
}
