//! `POST /v1/grade`.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::runs::{self, ExtraRun, outputs_schema};
use super::schemas::optional_problem_schema;
use super::suite_cache;
use super::task::TaskFields;
use super::values::{ProblemField, Whole};
use super::{ApiError, Limits, Operation, RequestBudget};
use crate::generate::Generator;
use crate::grading::view::GradeView;
use crate::grading::{CaseResult, Clues, Grade, Grader, Run, Scoring, Task};
use crate::locale::Locale;
use crate::puzzle::Board;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GradeRequest {
    #[schema(schema_with = optional_problem_schema, required = false)]
    problem: Option<ProblemField>,
    #[schema(schema_with = outputs_schema)]
    outputs: Box<RawValue>,
    /// The default is 0.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    seed: Option<Whole>,
    /// The default here is 2, while that of `/v1/suite` is 1: send its `task` instead.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 2)]
    generator: Option<Generator>,
    /// The default is `groups`.
    scoring: Option<Scoring>,
    /// The runs of all `next_inputs` so far. They never change the verdict or the score.
    #[schema(value_type = Option<Vec<ExtraRun>>, max_items = 512)]
    extra: Option<Box<RawValue>>,
    /// The suite's count. If it is given, `outputs` must be that long.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991_u64)]
    count: Option<Whole>,
    /// In place of `problem`, `seed`, `generator`, `count` and `scoring`; as `/v1/suite` gave it.
    task: Option<TaskFields>,
    detail: Option<GradeDetail>,
}

/// `cases` adds each case's verdict to the grade.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum GradeDetail {
    Cases,
}

/// A grade, and what decided its cases.
#[derive(Serialize, ToSchema)]
pub struct GradeReply {
    #[serde(flatten)]
    #[schema(inline)]
    grade: GradeView,
    seed: u64,
    generator: u64,
    /// Up to 32 judge inputs that may be smaller counterexamples, or explain the failure; some repeat a
    /// case. Run them and send the request again with `extra`. It is empty after at most eight rounds,
    /// and from `/v1/submit`.
    next_inputs: Vec<String>,
}

impl GradeReply {
    pub fn new(grade: &Grade, task: &Task, detail: Option<GradeDetail>, locale: Locale) -> Self {
        let mut view = grade.view(task.scoring, locale);
        view.cases.take_if(|_| detail.is_none());
        Self {
            grade: view,
            seed: task.cases.spec.seed,
            generator: task.cases.spec.generator.number(),
            next_inputs: Vec::new(),
        }
    }
}

impl GradeRequest {
    fn task(&self, outputs: usize, limits: &Limits) -> Result<Task, ApiError> {
        let loose = TaskFields {
            problem: self.problem,
            seed: self.seed,
            generator: self.generator,
            count: self.count,
            scoring: self.scoring,
            ..TaskFields::default()
        };
        let defaults = TaskFields {
            count: Some(Whole(outputs as u64)),
            ..TaskFields::released_defaults(Generator::V2, Scoring::Groups)
        };
        let task = TaskFields::of_request(self.task.as_ref(), loose, defaults, limits)?;
        let cases = task.cases.total();
        if cases != outputs {
            return Err(ApiError::InvalidRequest(format!(
                "`count` and any `boards` come to {cases} cases, but `outputs` has {outputs} entries"
            )));
        }
        Ok(task)
    }
}

impl Operation for GradeRequest {
    const HAS_SENTENCES: bool = true;
    const SHARES_SLOW_SETUP: bool = true;

    fn run(&self, budget: &RequestBudget) -> Result<impl Serialize, ApiError> {
        let outputs = runs::outputs(&self.outputs, &budget.limits)?;
        let task = self.task(outputs.len(), &budget.limits)?;
        let spec = task.cases.spec;
        let extra = runs::extra(self.extra.as_deref(), spec.problem.max_side)?;
        let suite = suite_cache::get(&task.cases, budget)?;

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
        let grade = grader.grade(&Clues::default());
        Ok(GradeReply {
            next_inputs: next_boards.iter().map(Board::to_string).collect(),
            ..GradeReply::new(&grade, &task, self.detail, budget.locale)
        })
    }
}
