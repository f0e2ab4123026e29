//! Decides what is said about one student's work. `text` and `html` only render it.

use super::Row;
use crate::grader::class::wording::{self, Label};
use crate::grader::grading::view::{Counterexample, GradeView};
use crate::grader::grading::{CaseVerdict, CaseView};
use crate::grader::run::GradeVerdict;
use crate::grader::suite::Group;
use crate::locale::Locale;
use crate::text::{printable_lines, readable};

const MAX_OUTPUT_LINES: usize = 12;
const OTHER_FILES_IN_FULL: usize = 3;

pub struct Feedback<'a> {
    /// The file that was run.
    pub file: Option<String>,
    pub message: &'a str,
    /// The mistakes, and then the hints.
    pub advice: Vec<Advice<'a>>,
    pub counterexample: Option<ShownRun<'a>>,
    /// A line for each way in which cases were not passed.
    pub not_passed: Vec<String>,
    /// The failed cases that can be shown in full: the teacher's own, and the generated ones.
    pub own_failures: Vec<FailedCase<'a>>,
    pub other_failures: Vec<FailedCase<'a>>,
    pub other_files: Vec<OtherFile<'a>>,
    pub score_explanation: Option<&'a str>,
}

/// A file that was tried as the solution, and did no better.
pub struct OtherFile<'a> {
    /// Its name and its verdict.
    pub heading: String,
    /// Empty after the first few files.
    pub message: &'a str,
}

pub struct Advice<'a> {
    pub label: String,
    pub id: &'a str,
    pub description: &'a str,
    /// The board that it is about, if that is not the counterexample.
    pub example: Option<ShownRun<'a>>,
}

pub struct FailedCase<'a> {
    pub name: String,
    pub verdict: String,
    pub message: &'a str,
    pub run: ShownRun<'a>,
}

pub struct ShownRun<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    /// Cut short, and printable.
    pub got: String,
}

impl<'a> ShownRun<'a> {
    fn new(input: &'a str, expected: &'a str, got: &str) -> Self {
        Self {
            input,
            expected,
            got: printable_lines(got, MAX_OUTPUT_LINES),
        }
    }

    fn of(run: &'a Counterexample) -> Self {
        Self::new(&run.input, &run.expected, &run.got)
    }

    /// Each text, with its label.
    pub fn blocks(&self) -> [(Label, &str); 3] {
        [
            (Label::Input, self.input),
            (Label::Expected, self.expected),
            (Label::Got, &self.got),
        ]
    }
}

impl<'a> Feedback<'a> {
    pub fn of(row: &'a Row<'_>, locale: Locale) -> Self {
        let grade = &row.grade;
        let advice = |label: Label, id, description, example: Option<_>| Advice {
            label: label.text(locale),
            id,
            description,
            example: example.map(ShownRun::of),
        };
        let mistakes = grade
            .likely_mistakes
            .iter()
            .map(|one| advice(Label::LikelyMistake, &*one.id, &one.description, None));
        let hints = grade.hints.iter().map(|one| {
            advice(
                Label::Hint,
                one.id.into(),
                &one.description,
                one.example.as_ref(),
            )
        });
        let other_files = grade
            .other_files
            .iter()
            .enumerate()
            .map(|(index, tried)| OtherFile {
                heading: format!("{}: {}", readable(&tried.file), tried.verdict.title(locale)),
                message: if index < OTHER_FILES_IN_FULL {
                    &tried.message
                } else {
                    ""
                },
            });
        let needs_arithmetic =
            ![GradeVerdict::Accepted, GradeVerdict::CompileError].contains(&grade.verdict);

        Self {
            file: row.file(),
            message: &grade.message,
            advice: mistakes.chain(hints).collect(),
            counterexample: grade.counterexample.as_ref().map(ShownRun::of),
            not_passed: by_verdict(grade, locale),
            own_failures: failures(grade, |group| group == Group::Own, locale),
            other_failures: failures(grade, |group| group != Group::Own, locale),
            other_files: other_files.collect(),
            score_explanation: grade
                .score_explanation
                .as_deref()
                .filter(|_| needs_arithmetic),
        }
    }
}

fn failures(
    grade: &GradeView,
    is_wanted: fn(Group) -> bool,
    locale: Locale,
) -> Vec<FailedCase<'_>> {
    let passed = CaseVerdict::Ran(GradeVerdict::Accepted);
    let failed =
        numbered(grade).filter(|(_, case)| is_wanted(case.group) && case.verdict != passed);
    failed
        .filter_map(|(number, case)| {
            Some(FailedCase {
                name: wording::case(number, locale),
                verdict: title(case.verdict, locale),
                message: case.message.as_deref().unwrap_or_default(),
                run: ShownRun::new(
                    case.input.as_ref()?,
                    case.expected.as_ref()?,
                    case.got.as_ref()?,
                ),
            })
        })
        .collect()
}

/// A line for each verdict but `accepted`, with the numbers of its cases, such as `Wrong answer: 3, 7-9`.
fn by_verdict(grade: &GradeView, locale: Locale) -> Vec<String> {
    let mut lists: Vec<(CaseVerdict, Vec<usize>)> = Vec::new();
    for (number, case) in numbered(grade) {
        match lists
            .iter_mut()
            .find(|(verdict, _)| *verdict == case.verdict)
        {
            Some((_, numbers)) => numbers.push(number),
            None => lists.push((case.verdict, vec![number])),
        }
    }
    // If nothing was run, the message has said why.
    lists.retain(|(verdict, _)| {
        *verdict != CaseVerdict::Ran(GradeVerdict::Accepted) && grade.not_run < grade.total
    });

    let line = |(verdict, numbers): &(CaseVerdict, Vec<usize>)| {
        format!("{}: {}", title(*verdict, locale), ranges(numbers))
    };
    lists.iter().map(line).collect()
}

fn title(verdict: CaseVerdict, locale: Locale) -> String {
    match verdict {
        CaseVerdict::NotRun => Label::NotRun.text(locale),
        CaseVerdict::Ran(verdict) => verdict.title(locale),
    }
}

fn numbered(grade: &GradeView) -> impl Iterator<Item = (usize, &CaseView)> {
    (1..).zip(grade.cases.iter().flatten())
}

fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers
        .chunk_by(|one, next| one + 1 == *next)
        .map(range)
        .collect::<Vec<_>>()
        .join(", ")
}
