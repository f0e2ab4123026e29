//! A row for each submission. Columns are only ever added at the end.

use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

use super::{Report, Row};
use crate::text::{printable_lines, readable};

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    // Unquoted, a semicolon would start a new cell in many locales.
    let mut table = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(out);
    for (index, row) in report.rows.iter().enumerate() {
        let cells = cells(report, row);
        if index == 0 {
            table.write_record(cells.iter().map(|(heading, _)| heading))?;
        }
        table.write_record(cells.iter().map(|(_, cell)| escape_formula(cell)))?;
    }
    table.flush()
}

fn cells(report: &Report<'_>, row: &Row<'_>) -> Vec<(&'static str, String)> {
    let grade = &row.grade;
    let student = row.submission.student.clone().unwrap_or_default();
    let mistakes: Vec<_> = grade
        .likely_mistakes
        .iter()
        .map(|mistake| &*mistake.id)
        .collect();
    let hints: Vec<&str> = grade.hints.iter().map(|hint| hint.id.into()).collect();
    let example = grade.counterexample.as_ref();
    let block =
        |text: Option<&String>| or_empty(text.map(|text| printable_lines(text, usize::MAX)));

    vec![
        ("name", row.name()),
        ("verdict", grade.verdict.as_str().to_owned()),
        ("passed", or_empty(grade.passed)),
        ("total", grade.total.to_string()),
        ("likely_mistakes", mistakes.join(" ")),
        ("message", grade.message.clone()),
        ("input", block(example.map(|example| &example.input))),
        ("expected", block(example.map(|example| &example.expected))),
        ("got", block(example.map(|example| &example.got))),
        ("score", or_empty(grade.score)),
        ("points", or_empty(report.points_of(grade))),
        ("hints", hints.join(" ")),
        ("language", or_empty(grade.language.as_ref())),
        ("time_ms", or_empty(grade.time_ms)),
        ("memory_mb", or_empty(grade.memory_mb)),
        ("sandboxed", or_empty(grade.sandboxed)),
        ("student_id", readable(&or_empty(student.id))),
        ("student_name", readable(&or_empty(student.name))),
        ("late", or_empty(student.late)),
        ("file", or_empty(row.file())),
        ("not_run", grade.not_run.to_string()),
        ("scoring", grade.scoring.as_str().to_owned()),
    ]
}

pub(super) fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A leading apostrophe makes a spreadsheet take a formula for text.
fn escape_formula(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err();
    format!("{}{cell}", if is_formula { "'" } else { "" })
}
