//! `POST /v1/suite`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::task;
use super::task::bytes_per_case;
use crate::api::generate::explain;
use crate::api::{ApiError, Operation, RequestBudget};
use crate::grader::suite::Case;
use crate::grader::task::{ExactTask, TaskFields};
use crate::judge::Mistake;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SuiteRequest {
    task: TaskFields,
}

#[derive(Serialize, ToSchema)]
pub struct SuiteReply {
    seed: u64,
    generator: u64,
    /// The most telling first.
    cases: Vec<SuiteCase>,
    /// Send this to `/v1/grade` as it is, to grade outputs on these cases.
    task: ExactTask,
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
    type Reply<'a> = SuiteReply;

    fn run(&self, budget: &RequestBudget) -> Result<SuiteReply, ApiError> {
        let task = task::checked(&self.task, &budget.limits)?;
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
            task: ExactTask(TaskFields::from(&task)),
        })
    }
}
