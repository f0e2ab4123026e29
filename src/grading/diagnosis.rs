//! Names the mistake behind a program's wrong answers.

use super::Attempt;
use crate::judge::mistakes::{self, Trial};
use crate::judge::{Mistake, Problem};

/// The mistakes of which one variant prints the program's number on every board, and is wrong on some.
pub fn likely_mistakes(problem: Problem, attempts: &[&Attempt]) -> Vec<&'static Mistake> {
    let observe =
        |attempt: &&Attempt| Some((Trial::new(&attempt.board, problem)?, attempt.number?));
    let observed: Option<Vec<_>> = attempts.iter().map(observe).collect();
    let observed = observed.unwrap_or_default();
    mistakes::with_a_variant(problem, |variant| {
        let mut observed = observed.iter();
        observed
            .clone()
            .all(|(trial, number)| trial.printed_by(variant) == *number)
            && observed.any(|(trial, _)| trial.exposes(variant))
    })
}
