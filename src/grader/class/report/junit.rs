//! JUnit XML, in which each submission is one test case.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Report, Row, text};
use crate::grader::run::GradeVerdict;
use crate::locale::Locale;

pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let count = |tag| {
        let rows = report.rows.iter().filter(|row| tag_of(row) == Some(tag));
        rows.count().to_string()
    };

    let mut xml = Writer::new_with_indent(&mut *out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuite")
        .with_attribute(("name", &*report.title(Locale::English)))
        .with_attribute(("tests", &*report.rows.len().to_string()))
        .with_attribute(("failures", &*count("failure")))
        .with_attribute(("errors", &*count("error")))
        .write_inner_content(|xml| {
            for row in report.rows {
                test_case(xml, row, report.locale)?;
            }
            Ok(())
        })?;
    writeln!(out)
}

fn test_case(xml: &mut Writer<impl Write>, row: &Row<'_>, locale: Locale) -> io::Result<()> {
    let case = xml
        .create_element("testcase")
        .with_attribute(("classname", "marble-escape"))
        .with_attribute(("name", &*row.name()));
    let Some(tag) = tag_of(row) else {
        let output = |xml: &mut Writer<_>| {
            xml.create_element("system-out")
                .write_text_content(BytesText::new(&text::with_file(row, locale)))
                .map(drop)
        };
        return case.write_inner_content(output).map(drop);
    };

    let message = &row.grade.message;
    let fault = |xml: &mut Writer<_>| {
        xml.create_element(tag)
            .with_attribute(("type", row.grade.verdict.as_str()))
            .with_attribute(("message", message.lines().next().unwrap_or_default()))
            .write_text_content(BytesText::new(&text::with_file(row, locale)))
            .map(drop)
    };
    case.write_inner_content(fault).map(drop)
}

fn tag_of(row: &Row<'_>) -> Option<&'static str> {
    match row.grade.verdict {
        GradeVerdict::Accepted => None,
        GradeVerdict::JudgeError => Some("error"),
        _ => Some("failure"),
    }
}
