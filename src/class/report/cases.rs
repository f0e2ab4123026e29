//! Which cases failed, for the reports that people read.

use crate::class::wording::Label;
use crate::generate::Group;
use crate::grading::view::{CaseView, GradeView};
use crate::judge::run::GradeVerdict;
use crate::locale::Locale;

/// A line for each verdict but `accepted`, with the numbers of its cases, such as `Wrong answer: 3, 7-9`.
pub fn by_verdict(grade: &GradeView, locale: Locale) -> Vec<String> {
    let mut lists: Vec<(Option<GradeVerdict>, Vec<usize>)> = Vec::new();
    for (number, case) in numbered(grade) {
        match lists
            .iter_mut()
            .find(|(verdict, _)| *verdict == case.verdict())
        {
            Some((_, numbers)) => numbers.push(number),
            None => lists.push((case.verdict(), vec![number])),
        }
    }
    // If nothing was run, the message has said why.
    lists.retain(|(verdict, _)| {
        *verdict != Some(GradeVerdict::ACCEPTED) && grade.not_run < grade.total
    });

    let line = |(verdict, numbers): &(Option<GradeVerdict>, Vec<usize>)| {
        let title = verdict.map_or_else(
            || Label::NotRun.text(locale),
            |verdict| verdict.title(locale),
        );
        format!("{title}: {}", ranges(numbers))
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
            let has_failed = case
                .verdict()
                .is_some_and(|verdict| verdict != GradeVerdict::ACCEPTED);
            has_failed && case.input.is_some() && (case.group == Group::Own.name()) == is_own
        })
    };
    failed(true).take(own).chain(failed(false).take(generated))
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
