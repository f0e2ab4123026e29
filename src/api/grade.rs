//! `POST /v1/grade`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::generate::{BYTES_PER_BOARD, explain};
use super::runs::{self, ExtraRun, outputs_schema};
use super::schemas::problem_schema;
use super::suite_cache;
use super::values::{ProblemField, Whole};
use super::{ApiError, Operation, RequestBudget};
use crate::generate::{Generator, SuiteSpec};
use crate::grading::view::GradeView;
use crate::grading::{CaseResult, Clues, Grade, Grader, Run, Scoring, TestSuite};
use crate::locale::Locale;
use crate::puzzle::Board;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GradeRequest {
    #[schema(schema_with = problem_schema)]
    problem: ProblemField,
    #[schema(schema_with = outputs_schema)]
    outputs: Box<RawValue>,
    #[schema(value_type = Option<u64>, default = 0, maximum = 9007199254740991_u64)]
    seed: Option<Whole>,
    /// The default here is 2, while that of `/v1/suite` is 1: name it in both.
    #[schema(value_type = Option<u64>, default = 2, minimum = 1, maximum = 2)]
    generator: Option<Generator>,
    /// The default is `groups`.
    scoring: Option<Scoring>,
    /// The runs of all `next_inputs` so far. They never change the verdict or the score.
    #[schema(value_type = Option<Vec<ExtraRun>>, max_items = 512)]
    extra: Option<Box<RawValue>>,
    /// The suite's count. If it is given, `outputs` must be that long.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991_u64)]
    count: Option<Whole>,
}

/// A grade, and what decided its cases.
#[derive(Serialize, ToSchema)]
pub struct GradeReply {
    #[serde(flatten)]
    #[schema(inline)]
    grade: GradeView,
    seed: u64,
    generator: u64,
    /// Up to 32 judge inputs that may be smaller counterexamples, or tell two mistakes apart. Run them and
    /// send the request again with `extra`. It is empty after at most eight rounds, and from `/v1/submit`.
    next_inputs: Vec<String>,
}

impl GradeReply {
    pub fn new(grade: &Grade, spec: SuiteSpec, scoring: Scoring, locale: Locale) -> Self {
        Self {
            grade: grade.view(scoring, locale),
            seed: spec.seed,
            generator: spec.generator.number(),
            next_inputs: Vec::new(),
        }
    }
}

pub(super) fn suite(
    spec: SuiteSpec,
    count: usize,
    budget: &RequestBudget,
) -> Result<Arc<TestSuite>, ApiError> {
    if count > suite_cache::MAX_CASES {
        budget.usage.hold(4 * count * BYTES_PER_BOARD)?;
    }
    budget
        .usage
        .resources
        .suites
        .get(spec, count, budget)
        .map_err(|error| explain(error, budget))
}

impl Operation for GradeRequest {
    const HAS_SENTENCES: bool = true;

    fn run(&self, budget: &RequestBudget) -> Result<impl Serialize, ApiError> {
        let outputs = runs::outputs(&self.outputs, &budget.limits)?;
        let extra = runs::extra(self.extra.as_deref(), crate::judge::USUAL_MAX_SIDE)?;
        let count = outputs.len();
        if let Some(said) = self
            .count
            .map(u64::from)
            .filter(|&said| said != count as u64)
        {
            return Err(ApiError::InvalidRequest(format!(
                "`count` is {said}, but `outputs` has {count} entries"
            )));
        }
        let spec = SuiteSpec {
            problem: self.problem.0.into(),
            seed: self.seed.map_or(0, u64::from),
            generator: self.generator.unwrap_or(Generator::V2),
        };
        let suite = suite(spec, count, budget)?;

        let result = |board: &Board, run: &Run| {
            budget.check()?;
            CaseResult::new(board, spec.problem, run).map_err(|error| budget.explain(error))
        };
        let mut results = Vec::new();
        for (case, run) in suite.cases.iter().zip(&outputs) {
            results.push(
                run.as_ref()
                    .map(|run| result(&case.board, run))
                    .transpose()?,
            );
        }
        let extras: Result<_, _> = extra
            .iter()
            .map(|(board, run)| result(board, run))
            .collect();

        let mut grader = Grader::new(&suite, results);
        let next_boards = grader.catch_up(extras?);
        let grade = grader.grade(Clues::default());
        Ok(GradeReply {
            next_inputs: next_boards.iter().map(Board::to_string).collect(),
            ..GradeReply::new(
                &grade,
                spec,
                self.scoring.unwrap_or(Scoring::Groups),
                budget.locale,
            )
        })
    }
}
