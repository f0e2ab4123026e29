//! Decides what a learner is told about a failure. The surest kind of explanation comes first:
//!
//! 1. an accident, such as debug prints or a count that is always one too low;
//! 2. a line that a rebuild with checks has found, and the name of a known mistake;
//! 3. the direction at fault;
//! 4. a feature that the failing boards share, and only if there is nothing else to say.

use rustc_hash::FxHashSet;

use super::diagnosis::Diagnosis;
use super::direction::Suspicion;
use super::evidence::Observation;
use super::hints::Hint;
use super::suspects::Predictions;
use super::{Clues, Explainer, MAX_STUDIED_CASES, accidents, features, outputs};
use crate::generate::complexity;
use crate::judge::Mistake;
use crate::judge::run::{CaseResult, GradeVerdict};
use crate::puzzle::Board;

/// A board of at most so many cells is over at once for any search that ends at all.
const TRIVIAL_AREA: usize = 16;

impl Explainer<'_> {
    pub fn explain(&self, clues: &Clues) -> (Vec<&'static Mistake>, Vec<Hint>) {
        if self.failed_cases().next().is_none() {
            return Default::default();
        }

        let mut hints = self.accidents(clues);
        let mut mistakes = Vec::new();
        if hints.iter().all(Hint::leaves_numbers_meaningful) {
            let diagnosis = self.diagnosis();
            let run: FxHashSet<_> = self.all().map(|result| &result.board).collect();
            mistakes = self.likely_mistakes(&diagnosis, |board| run.contains(board));

            let directions = if !mistakes.is_empty() {
                diagnosis.directions()
            } else if hints.is_empty() {
                let suspicion = self.suspicion();
                suspicion.and_then(|suspicion| suspicion.confirmed(|board| self.has_passed(board)))
            } else {
                None
            };
            hints.extend(directions.map(Hint::OneDirection));
        }

        // The line of a fault says more than that it makes the program hang.
        if !clues.findings.is_empty() {
            hints.retain(|hint| *hint != Hint::EndlessLoop);
        }
        // A mistake that accounts for all the failures leaves none to a mere warning.
        let is_told =
            |hint: &&Hint| mistakes.is_empty() || !matches!(hint, Hint::CompilerWarning(..));
        hints.extend(clues.findings.iter().filter(is_told).cloned());

        if hints.is_empty() && mistakes.is_empty() {
            let cases: Vec<_> = self.cases().take(MAX_STUDIED_CASES).collect();
            hints.extend(
                features::shared(&cases, &self.extras, self.budget).map(Hint::FailuresShare),
            );
        }
        (mistakes, hints)
    }

    /// One broken direction is a simpler explanation than two mistakes that happen to fit together.
    pub(super) fn likely_mistakes(
        &self,
        diagnosis: &Diagnosis,
        has_run: impl Fn(&Board) -> bool,
    ) -> Vec<&'static Mistake> {
        let mistakes = diagnosis.likely_mistakes(has_run);
        let blames_a_direction = || self.suspicion().is_some_and(|found| found.stands_out);
        if mistakes.len() > 1 && blames_a_direction() {
            return Vec::new();
        }
        mistakes
    }

    pub(super) fn accidents(&self, clues: &Clues) -> Vec<Hint> {
        let results: Vec<_> = self.all().collect();
        let mut hints = accidents::find(self.studied.problem.base, &results, clues, self.budget);
        let trivial = self.trivial_result();
        if hints.is_empty() && trivial.is_some_and(|run| run.verdict() == GradeVerdict::TimeLimit) {
            hints.push(Hint::EndlessLoop);
        }
        hints
    }

    /// The result on the simplest board that was run, if that is as simple as boards get.
    pub(super) fn trivial_result(&self) -> Option<&CaseResult> {
        let simplest = self.all().min_by_key(|result| complexity(&result.board))?;
        (complexity(&simplest.board).0 <= TRIVIAL_AREA).then_some(simplest)
    }

    pub(super) fn diagnosis(&self) -> Diagnosis {
        let answers_last = outputs::answer_last(&self.all().collect::<Vec<_>>());
        let cases = self.results.iter().zip(self.studied.predictions());
        let mut observations: Vec<_> = cases
            .filter_map(|(result, predictions)| {
                observe(result.as_ref()?, predictions, answers_last)
            })
            .collect();
        let cases = observations.len();

        let extras = self.extras.iter().zip(&self.predictions);
        let mut known: FxHashSet<_> = self.cases().map(|result| &result.board).collect();
        let new = extras.filter(|(result, _)| known.insert(&result.board));
        observations.extend(
            new.filter_map(|(result, predictions)| observe(result, predictions, answers_last)),
        );
        Diagnosis::new(self.studied.problem, &observations, cases, self.budget)
    }

    /// A malformed output says nothing of tilts, and neither does a program that is never right.
    pub(super) fn suspicion(&self) -> Option<Suspicion<'_>> {
        let malformed = GradeVerdict::MalformedOutput;
        if self.all().any(|result| result.verdict() == malformed)
            || !self.all().any(CaseResult::passed)
        {
            return None;
        }
        let cases = self
            .cases()
            .take(MAX_STUDIED_CASES)
            .map(|result| (result, true));
        let extras = self.extras.iter().map(|result| (result, false));
        let failed = cases.chain(extras).filter(|(result, _)| !result.passed());
        Suspicion::new(self.studied.problem, failed, self.budget)
    }

    fn has_passed(&self, board: &Board) -> bool {
        self.all()
            .any(|result| result.board == *board && result.passed())
    }
}

fn observe<'a>(
    result: &CaseResult,
    predictions: &'a Option<Predictions>,
    answers_last: bool,
) -> Option<Observation<'a>> {
    let number = match answers_last && result.buries_an_answer {
        true => result.last_number,
        false => result.number,
    };
    Some(Observation {
        predictions: predictions.as_ref()?,
        number: number?,
    })
}
