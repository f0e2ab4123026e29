//! Ties each hint to a run that shows it, so that none stands beside a board that it is not about.

use super::{Clues, Explainer, Hint, outputs};
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::suite::complexity;

pub struct BackedHint {
    pub hint: Hint,
    /// A run that shows what the hint says, if the counterexample does not.
    pub example: Option<CaseResult>,
    /// How many of how many failed cases it accounts for, if that is under half.
    pub share: Option<(usize, usize)>,
}

/// For a program that never ran.
impl From<Hint> for BackedHint {
    fn from(hint: Hint) -> Self {
        Self {
            hint,
            example: None,
            share: None,
        }
    }
}

impl Explainer<'_> {
    /// Drops a hint that no board to be shown bears out, as happens when only given boards are shown.
    pub fn back(&self, hints: &[Hint], clues: &Clues) -> Vec<BackedHint> {
        let answers_last = outputs::answer_last(&self.all().collect::<Vec<_>>());
        let mut kept = Vec::new();
        for (index, hint) in hints.iter().enumerate() {
            let shows = |failure: &&CaseResult| match hint {
                Hint::OverTheLimit { limit, .. } => {
                    outputs::count_printed(failure, answers_last) > Some(*limit as isize)
                }
                Hint::OfTheRest(_) => !hints[..index].iter().any(|hint| hint.accounts_for(failure)),
                _ => is_seen_in(failure, hint, clues),
            };
            let counterexample = self.counterexample().filter(shows);
            let simplest = || {
                let showing = self.failures_to_show().filter(shows);
                showing.min_by_key(|failure| complexity(&failure.board))
            };
            let Some(run) = counterexample.or_else(simplest) else {
                continue;
            };

            let share = (
                self.failed_cases().filter(shows).count(),
                self.failed_cases().count(),
            );
            let hint = match *hint {
                Hint::OverTheLimit { count, limit } => Hint::OverTheLimit {
                    count: outputs::count_printed(run, answers_last).unwrap_or(count),
                    limit,
                },
                Hint::OfTheRest(ref hint) if kept.is_empty() => (**hint).clone(),
                _ => hint.clone(),
            };
            kept.push(BackedHint {
                example: counterexample.is_none().then(|| run.clone()),
                share: (hint.may_be_a_side_issue() && 2 * share.0 < share.1).then_some(share),
                hint,
            });
        }
        kept
    }
}

/// Stricter than `accounts_for`: a hint may explain a failure in which a reader cannot see it.
fn is_seen_in(failure: &CaseResult, hint: &Hint, clues: &Clues) -> bool {
    match *hint {
        Hint::DebugOutput | Hint::DebugOutputAlone => failure.is_wordy,
        Hint::CountOffset(offset) => failure.number == failure.right_number.checked_add(offset),
        Hint::LettersSwapped(_) | Hint::SequenceReversed => outputs::sequence(failure).is_some(),
        Hint::EndlessLoop => failure.verdict() == GradeVerdict::TimeLimit,
        Hint::VoidMain => failure.verdict() == GradeVerdict::RuntimeError,
        Hint::MemoryError(..) => clues
            .board_of_fault
            .as_ref()
            .is_none_or(|board| *board == failure.board),
        _ => hint.accounts_for(failure),
    }
}
