use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

use super::{Report, text};
use crate::printable::printable_lines;

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    // Unquoted, a semicolon would start a new cell in many locales.
    let mut table = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(out);
    table.write_record([
        "name",
        "verdict",
        "passed",
        "total",
        "likely_mistakes",
        "message",
        "input",
        "expected",
        "got",
    ])?;
    for grade in report.grades {
        let ids: Vec<_> = grade
            .likely_mistakes
            .iter()
            .map(|mistake| mistake.id())
            .collect();
        let [input, expected, got] = (grade.counterexample.as_ref())
            .map(|attempt| {
                [&attempt.board.to_string(), &attempt.expected, &attempt.got]
                    .map(|text| printable_lines(text, usize::MAX))
            })
            .unwrap_or_default();
        let (passed, total) = (
            grade
                .passed
                .map(|passed| passed.to_string())
                .unwrap_or_default(),
            grade.total.to_string(),
        );
        let cells = [
            &text::name(grade),
            grade.outcome.as_str(),
            &passed,
            &total,
            &ids.join(" "),
            &grade.message,
            &input,
            &expected,
            &got,
        ];
        table.write_record(cells.map(inert))?;
    }
    table.flush()
}

/// A leading apostrophe makes a spreadsheet take a formula for text.
fn inert(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err();
    format!("{}{cell}", if is_formula { "'" } else { "" })
}
