//! `POST /v1/grade`.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::runs::{self, ExtraRun, outputs_schema};
use super::suite_cache;
use super::task;
use crate::api::{ApiError, Limits, Operation, RequestBudget};
use crate::grader::explain::{Clues, Explainer};
use crate::grader::grading::Grade;
use crate::grader::grading::view::GradeView;
use crate::grader::run::{CaseResult, Run};
use crate::grader::task::{ExactTask, Task};
use crate::locale::Locale;
use crate::puzzle::Board;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GradeRequest {
    /// As `/v1/suite` gave it.
    task: ExactTask,
    #[schema(schema_with = outputs_schema)]
    outputs: Box<RawValue>,
    /// The runs of all `next_inputs` so far. They never change the verdict or the score.
    #[schema(value_type = Option<Vec<ExtraRun>>, max_items = 512)]
    extra: Option<Box<RawValue>>,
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
        let task = task::checked(&self.task.0, limits)?;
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
    type Reply<'a> = GradeReply;

    const HAS_SENTENCES: bool = true;
    const SHARES_SLOW_SETUP: bool = true;

    fn run(&self, budget: &RequestBudget) -> Result<GradeReply, ApiError> {
        let outputs = runs::outputs(&self.outputs, &budget.limits)?;
        let task = self.task(outputs.len(), &budget.limits)?;
        let spec = task.cases.spec;
        let extra = runs::extra(self.extra.as_deref(), spec.problem.max_side)?;
        let suite = suite_cache::get(&task.cases, budget)?;

        let result = |board: &Board, run: &Run| {
            budget.check()?;
            CaseResult::new(board, spec.problem, run, &budget.search)
                .map_err(|error| budget.explain(error))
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

        let mut explainer = Explainer::new(&suite.studied, results, &budget.search);
        let next_boards = explainer.replay_rounds(extras?);
        let grade = Grade::new(&suite, &explainer, &Clues::default());
        // An explanation that the clock has cut short would differ from one request to the next.
        budget.check()?;
        Ok(GradeReply {
            next_inputs: next_boards.iter().map(Board::to_string).collect(),
            ..GradeReply::new(&grade, &task, self.detail, budget.locale)
        })
    }
}
