//! How each case came out, as a grade lists it.

use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;
use utoipa::openapi::Schema;

use crate::fields::one_of;
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::suite::{Case, Group};

/// Enough to see a pattern in, without giving the whole suite away.
const SHOWN_FAILURES: usize = 10;

/// The first ten that failed, and all of a task's own boards, have `input`, `expected` and `got`.
#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[schema(as = Case)]
pub struct CaseView {
    #[schema(schema_with = verdict_schema)]
    pub verdict: CaseVerdict,
    #[schema(value_type = String)]
    pub group: Group,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// Left out if the case was not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub got: Option<String>,
    /// Wherever there is `got`: what is right or wrong with this output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// For one of the task's own boards, if we ran the program: the end of its stderr.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CaseVerdict {
    NotRun,
    #[serde(untagged)]
    Ran(GradeVerdict),
}

fn verdict_schema() -> Schema {
    one_of(&[GradeVerdict::VARIANTS, &["not_run"]].concat())
}

impl CaseView {
    pub fn list(cases: &[Case], results: &[Option<CaseResult>]) -> Vec<Self> {
        let mut failures = 0;
        let view = |(index, case): (usize, &Case)| {
            let result = results.get(index).and_then(Option::as_ref);
            let has_failed = result.is_some_and(|result| !result.passed());
            failures += usize::from(has_failed);
            let is_shown = case.group == Group::Own || (has_failed && failures <= SHOWN_FAILURES);
            Self {
                verdict: result.map_or(CaseVerdict::NotRun, |result| {
                    CaseVerdict::Ran(result.verdict())
                }),
                group: case.group,
                input: is_shown.then(|| case.board.to_string()),
                expected: is_shown.then(|| case.output.clone()),
                got: result.filter(|_| is_shown).map(|result| result.got.clone()),
                message: None,
                stderr: None,
            }
        };
        cases.iter().enumerate().map(view).collect()
    }
}
