use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Report, text};
use crate::runner::{Grade, Outcome};

/// Each submission is one test case.
pub fn write(report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
    let count = |tag| {
        report
            .grades
            .iter()
            .filter(|grade| tag_of(grade) == Some(tag))
            .count()
            .to_string()
    };
    let mut xml = Writer::new_with_indent(&mut *out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuite")
        .with_attribute(("name", &*report.title()))
        .with_attribute(("tests", &*report.grades.len().to_string()))
        .with_attribute(("failures", &*count("failure")))
        .with_attribute(("errors", &*count("error")))
        .write_inner_content(|xml| {
            report
                .grades
                .iter()
                .try_for_each(|grade| test_case(xml, grade))
        })?;
    writeln!(out)
}

fn test_case(xml: &mut Writer<impl Write>, grade: &Grade) -> io::Result<()> {
    let case = xml
        .create_element("testcase")
        .with_attribute(("classname", "marble-escape"))
        .with_attribute(("name", &*text::name(grade)));
    let Some(tag) = tag_of(grade) else {
        return case.write_empty().map(drop);
    };
    let fault = |xml: &mut Writer<_>| {
        xml.create_element(tag)
            .with_attribute(("type", grade.outcome.as_str()))
            .with_attribute(("message", grade.message.lines().next().unwrap_or_default()))
            .write_text_content(BytesText::new(&text::feedback(grade)))
            .map(drop)
    };
    case.write_inner_content(fault).map(drop)
}

fn tag_of(grade: &Grade) -> Option<&'static str> {
    match grade.outcome {
        Outcome::ACCEPTED => None,
        Outcome::JudgeError => Some("error"),
        _ => Some("failure"),
    }
}
