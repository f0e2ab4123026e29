//! `POST /v1/suite`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::generate::{bytes_per_case, explain};
use super::schemas::optional_problem_schema;
use super::task::{TaskFields, TaskView};
use super::values::{ProblemField, Whole};
use super::{ApiError, Operation, RequestBudget};
use crate::generate::{Case, Generator};
use crate::grading::Scoring;
use crate::judge::Mistake;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SuiteRequest {
    // No default goes into the schema, since generated clients would send it beside `task`.
    #[schema(schema_with = optional_problem_schema, required = false)]
    problem: Option<ProblemField>,
    /// The same fields give the same cases on every machine and in every later release.
    /// The default is 0.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    seed: Option<Whole>,
    /// The generator's version. 2 catches far more; 1 stays the default, so that a seed keeps its cases.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 2)]
    generator: Option<Generator>,
    /// A smaller suite is the start of a larger one.
    /// The default is 100.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    count: Option<Whole>,
    /// In place of `problem`, `seed`, `generator`, `count`.
    task: Option<TaskFields>,
}

#[derive(Serialize, ToSchema)]
pub struct SuiteReply {
    seed: u64,
    generator: u64,
    /// The most telling first.
    cases: Vec<SuiteCase>,
    /// Send this to `/v1/grade` as it is, to grade outputs on these cases.
    #[schema(value_type = TaskFields)]
    task: TaskView,
}

#[derive(Serialize, ToSchema)]
struct SuiteCase {
    name: String,
    /// What it tests, as a grade's `groups` name it.
    group: &'static str,
    /// Strict judge input.
    input: String,
    /// A right output.
    output: String,
    /// The ids of the mistakes that this case exposes, in at least one of the ways to make them.
    catches: Vec<&'static str>,
}

impl Operation for SuiteRequest {
    fn run(&self, budget: &RequestBudget) -> Result<impl Serialize, ApiError> {
        let loose = TaskFields {
            problem: self.problem,
            seed: self.seed,
            generator: self.generator,
            count: self.count,
            ..TaskFields::default()
        };
        let defaults = TaskFields::released_defaults(Generator::V1, Scoring::Balanced);
        let task = TaskFields::of_request(self.task.as_ref(), loose, defaults, &budget.limits)?;
        let list = &task.cases;
        if list.count > budget.limits.max_batch_items {
            return Err(budget.limits.too_many("`count`"));
        }

        budget
            .usage
            .hold(list.total() * bytes_per_case(list.spec.problem))?;
        let cases = list
            .make(&budget.search)
            .map_err(|error| explain(error, budget))?;
        let describe = |case: Case| {
            budget.check()?;
            Ok(SuiteCase {
                catches: case
                    .catches(list.spec.problem)
                    .into_iter()
                    .map(Mistake::id)
                    .collect(),
                name: case.name,
                group: case.group.name(),
                input: case.board.to_string(),
                output: case.output,
            })
        };
        Ok(SuiteReply {
            seed: list.spec.seed,
            generator: list.spec.generator.number(),
            cases: cases
                .into_iter()
                .map(describe)
                .collect::<Result<_, ApiError>>()?,
            task: TaskView::from(&task),
        })
    }
}
