//! Decides what a learner is told about a failure. The accounts come in order, the plainest first:
//!
//! 1. an accident, such as debug prints or a count that is always one too low;
//! 2. the name of a known mistake, and a count above the move limit;
//! 3. a line that a rebuild with checks has found;
//! 4. the direction at fault, or else a feature that the failing boards share.
//!
//! Each takes away the failures that it accounts for, and the last speaks only of what is left.

use rustc_hash::FxHashSet;

use super::diagnosis::Diagnosis;
use super::direction::Suspicion;
use super::evidence::Observation;
use super::hints::Hint;
use super::suspects::Predictions;
use super::{Clues, Explainer, MAX_STUDIED_CASES, accidents, features, outputs};
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::judge::Mistake;
use crate::judge::mistakes::MistakeId;
use crate::puzzle::Board;
use crate::solver::{Options, min_moves};

/// For finding how many moves the failing boards need with no limit. Only large boards use any.
const CHECKS_FOR_DEPTHS: usize = 20_000;
const LIMIT_MISTAKES: [MistakeId; 2] = [MistakeId::LimitTooHigh, MistakeId::LimitIgnored];

/// Results that are still to be accounted for, with those that passed.
pub(super) struct Results<'a> {
    pub cases: Vec<&'a CaseResult>,
    pub further: Vec<&'a CaseResult>,
}

impl<'a> Results<'a> {
    pub fn failures(&self) -> impl Iterator<Item = &'a CaseResult> {
        let all = self.cases.iter().chain(&self.further).copied();
        all.filter(|result| !result.passed())
    }
}

impl Explainer<'_> {
    pub fn explain(&self, clues: &Clues) -> (Vec<&'static Mistake>, Vec<Hint>) {
        if self.failed_cases().next().is_none() {
            return Default::default();
        }

        let mut hints = self.accidents(clues);
        // What it does with no input says nothing of its search.
        if hints == [Hint::ReadsLocalFile] {
            return (Vec::new(), hints);
        }

        let mut mistakes = Vec::new();
        let mut models_directions = None;
        if hints.iter().all(Hint::leaves_numbers_meaningful) && self.may_name_a_mistake() {
            let diagnosis = self.diagnosis();
            let run: FxHashSet<_> = self.all().map(|result| &result.board).collect();
            mistakes = self.likely_mistakes(&diagnosis, |board| run.contains(board));
            models_directions = diagnosis.directions().filter(|_| !mistakes.is_empty());
        }
        let names_the_limit = mistakes
            .iter()
            .any(|mistake| LIMIT_MISTAKES.contains(&mistake.id))
            || hints
                .iter()
                .any(|hint| matches!(hint, Hint::OriginalLimit { .. }));
        if !names_the_limit {
            hints.extend(self.over_the_limit());
        }

        let lead = if mistakes.is_empty() {
            self.lead(&self.left_by(&hints), clues)
        } else {
            let is_telling = |_: &_| !self.may_all_be_about_the_limit(&self.left_by(&[]));
            models_directions.filter(is_telling).map(Hint::OneDirection)
        };
        let follows_others = mistakes.is_empty() && !hints.is_empty();
        hints.extend(lead.map(|lead| match follows_others {
            true => Hint::OfTheRest(Box::new(lead)),
            false => lead,
        }));

        // The line of a fault says more than that it makes the program hang.
        if !clues.findings.is_empty() {
            hints.retain(|hint| *hint != Hint::EndlessLoop);
        }
        // A mistake that accounts for all the failures leaves none to a mere warning.
        let is_told =
            |hint: &&Hint| mistakes.is_empty() || !matches!(hint, Hint::CompilerWarning(..));
        hints.extend(clues.findings.iter().filter(is_told).cloned());
        (mistakes, hints)
    }

    /// A mistake is known by its wrong numbers, so it says nothing of given boards that only crash.
    fn may_name_a_mistake(&self) -> bool {
        !self.studied.has_only_given_boards
            || self.failed_cases().any(|failure| failure.outcome.is_ok())
    }

    pub(super) fn over_the_limit(&self) -> Option<Hint> {
        outputs::over_the_limit(self.studied.problem, &self.all().collect::<Vec<_>>())
    }

    /// The results, without the failures that these hints account for.
    pub(super) fn left_by(&self, hints: &[Hint]) -> Results<'_> {
        let is_left = |result: &&CaseResult| {
            result.passed() || !hints.iter().any(|hint| hint.accounts_for(result))
        };
        Results {
            cases: self
                .cases()
                .take(MAX_STUDIED_CASES)
                .filter(is_left)
                .collect(),
            further: self.extras.iter().filter(is_left).collect(),
        }
    }

    /// Where to look, when no cause is known.
    fn lead(&self, left: &Results<'_>, clues: &Clues) -> Option<Hint> {
        let shape = || features::shape_at_fault(&[&left.cases[..], &left.further].concat());
        let feature = if self.may_all_be_about_the_limit(left) {
            // Only this is proved by a cure, which no mistake about the limit would have.
            shape()
        } else {
            let suspicion = self.suspicion(left);
            if let Some(directions) =
                suspicion.and_then(|found| found.confirmed(|board| self.has_passed(board)))
            {
                return Some(Hint::OneDirection(directions));
            }
            shape().or_else(|| features::shared(&left.cases, &left.further, self.budget))
        };
        feature
            .filter(|_| clues.findings.is_empty())
            .map(Hint::FailuresShare)
    }

    /// A search that tests its limit in the wrong place fails only on boards that need about as many moves,
    /// or more. Which of them it fails depends on its order of directions, which is no fault of theirs.
    fn may_all_be_about_the_limit(&self, results: &Results<'_>) -> bool {
        let problem = self.studied.problem;
        let Some(limit) = problem.max_moves else {
            return false;
        };
        let options = Options::bounded(None, &self.budget.and_checks(CHECKS_FOR_DEPTHS));
        results.failures().all(|failure| {
            let depth = match failure.min_moves {
                Some(depth) => Ok(Some(depth)),
                None => min_moves(&failure.board, &options),
            };
            // A search that was cut short rules nothing out.
            let Ok(depth) = depth else { return true };
            let is_deep = depth.is_some_and(|depth| depth as u64 + 1 >= limit);
            let plain_answers = [None, depth].map(|found| Some(problem.first_token(found)));
            is_deep
                && failure.number != Some(failure.right_number)
                && plain_answers.contains(&failure.number)
        })
    }

    /// One broken direction is a simpler explanation than two mistakes that happen to fit together.
    pub(super) fn likely_mistakes(
        &self,
        diagnosis: &Diagnosis<'_>,
        has_run: impl Fn(&Board) -> bool,
    ) -> Vec<&'static Mistake> {
        let mistakes = diagnosis.likely_mistakes(has_run);
        let blames_a_direction = || {
            self.suspicion(&self.left_by(&[]))
                .is_some_and(|found| found.stands_out)
        };
        if mistakes.len() > 1 && blames_a_direction() {
            return Vec::new();
        }
        mistakes
    }

    pub(super) fn accidents(&self, clues: &Clues) -> Vec<Hint> {
        let results: Vec<_> = self.all().collect();
        let mut hints = accidents::find(self.studied.problem, &results, clues, self.budget);
        if hints.is_empty() && self.has_looped() {
            hints.push(Hint::EndlessLoop);
        }
        hints
    }

    pub(super) fn diagnosis(&self) -> Diagnosis<'_> {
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
        Diagnosis::new(&observations, cases, self.budget)
    }

    /// A malformed output says nothing of tilts, and neither does a program that is never right.
    pub(super) fn suspicion<'e>(&self, results: &Results<'e>) -> Option<Suspicion<'e>> {
        let is_malformed =
            |failure: &CaseResult| failure.verdict() == GradeVerdict::MalformedOutput;
        if results.failures().any(is_malformed) || !self.all().any(CaseResult::passed) {
            return None;
        }
        let cases = results.cases.iter().map(|&result| (result, true));
        let further = results.further.iter().map(|&result| (result, false));
        let failed = cases.chain(further).filter(|(result, _)| !result.passed());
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
