//! Which cases failed, for the reports that people read.

use crate::class::wording::Label;
use crate::generate::Group;
use crate::grading::view::GradeView;
use crate::grading::{CaseVerdict, CaseView};
use crate::judge::run::GradeVerdict;
use crate::locale::Locale;

/// A line for each verdict but `accepted`, with the numbers of its cases, such as `Wrong answer: 3, 7-9`.
pub fn by_verdict(grade: &GradeView, locale: Locale) -> Vec<String> {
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

/// The failed cases to show in full: so many of the teacher's own, and so many others.
pub fn to_show(
    grade: &GradeView,
    own: usize,
    generated: usize,
) -> impl Iterator<Item = (usize, &CaseView)> {
    let failed = |is_own: bool| {
        numbered(grade).filter(move |(_, case)| {
            let has_failed = matches!(case.verdict, CaseVerdict::Ran(verdict) if verdict != GradeVerdict::Accepted);
            has_failed && case.input.is_some() && (case.group == Group::Own) == is_own
        })
    };
    failed(true).take(own).chain(failed(false).take(generated))
}

pub fn title(verdict: CaseVerdict, locale: Locale) -> String {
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
