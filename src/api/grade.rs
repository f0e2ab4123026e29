//! `POST /v1/grade`.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::generate::{BYTES_PER_BOARD, explain};
use super::output::Reply;
use super::runs::{self, ExtraRun, outputs_schema};
use super::suite_cache;
use super::values::problem_schema;
use super::{ApiError, Fields, Limits, Operation, RequestBudget};
use crate::generate::{Generator, SuiteSpec};
use crate::grading::view::GradeView;
use crate::grading::{CaseResult, Clues, Grade, Grader, Run, Scoring, TestSuite};
use crate::judge::Problem;
use crate::locale::Locale;
use crate::puzzle::Board;

#[derive(ToSchema)]
pub struct GradeRequest {
    #[schema(schema_with = problem_schema)]
    problem: Problem,
    #[schema(schema_with = outputs_schema)]
    outputs: Vec<Option<Run>>,
    #[schema(value_type = Option<u64>, default = 0, maximum = 9007199254740991_u64)]
    seed: u64,
    /// The default here is 2, while that of `/v1/suite` is 1: name it in both.
    #[schema(value_type = Option<u64>, default = 2, minimum = 1, maximum = 2)]
    generator: Generator,
    /// The default is `groups`.
    #[schema(value_type = Option<Scoring>)]
    scoring: Scoring,
    /// The runs of all `next_inputs` so far. They never change the verdict or the score.
    #[schema(value_type = Option<Vec<ExtraRun>>, max_items = 512)]
    extra: Vec<(Board, Run)>,
    /// The suite's count. If it is given, `outputs` must be that long.
    #[schema(minimum = 1, maximum = 9007199254740991_u64)]
    count: Option<u64>,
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
    const FIELDS: &'static [&'static str] = &[
        "problem",
        "outputs",
        "seed",
        "generator",
        "scoring",
        "extra",
        "count",
    ];
    const HAS_SENTENCES: bool = true;

    fn from_fields(fields: &Fields<'_>, limits: &Limits) -> Result<Self, ApiError> {
        Ok(Self {
            problem: fields.required("problem")?,
            outputs: runs::outputs(fields.required("outputs")?, limits)?,
            seed: fields.optional("seed")?.unwrap_or(0),
            generator: fields.optional("generator")?.unwrap_or(Generator::V2),
            scoring: fields.optional("scoring")?.unwrap_or(Scoring::Groups),
            extra: runs::extra(fields.optional("extra")?)?,
            count: fields.optional("count")?,
        })
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Reply, ApiError> {
        let count = self.outputs.len();
        if let Some(said) = self.count.filter(|&said| said != count as u64) {
            return Err(ApiError::InvalidRequest(format!(
                "`count` is {said}, but `outputs` has {count} entries"
            )));
        }
        let spec = SuiteSpec {
            problem: self.problem,
            seed: self.seed,
            generator: self.generator,
        };
        let suite = suite(spec, count, budget)?;

        let result = |board: &Board, run: &Run| {
            budget.check()?;
            CaseResult::new(board, self.problem, run).map_err(|error| budget.explain(error))
        };
        let mut results = Vec::new();
        for (case, run) in suite.cases.iter().zip(&self.outputs) {
            results.push(
                run.as_ref()
                    .map(|run| result(&case.board, run))
                    .transpose()?,
            );
        }
        let extras: Result<_, _> = self
            .extra
            .iter()
            .map(|(board, run)| result(board, run))
            .collect();

        let mut grader = Grader::new(&suite, results);
        let next_boards = grader.catch_up(extras?);
        let grade = grader.grade(Clues::default());
        Ok(GradeReply {
            next_inputs: next_boards.iter().map(Board::to_string).collect(),
            ..GradeReply::new(&grade, spec, self.scoring, budget.locale)
        })
    }
}
