//! Checks a request's `task`.

use crate::api::generate::BYTES_PER_BOARD;
use crate::api::{ApiError, Limits};
use crate::grader::task::{Task, TaskError, TaskFields};
use crate::judge::{ProblemSpec, USUAL_MAX_SIDE};

/// It must also keep within the service's limits.
pub fn checked(fields: &TaskFields, limits: &Limits) -> Result<Task, ApiError> {
    let invalid = |error: TaskError| ApiError::InvalidRequest(format!("`task`: {error}"));
    let keys_for_files = [
        ("points", fields.points.is_some()),
        ("language", fields.language.is_some()),
        ("time_limit_ms", fields.time_limit_ms.is_some()),
        ("memory_limit_mb", fields.memory_limit_mb.is_some()),
    ];
    if let Some((key, _)) = keys_for_files.into_iter().find(|&(_, is_given)| is_given) {
        return Err(invalid(TaskError::new(
            key,
            "can be set only in a task file",
        )));
    }

    let task = fields.check().map_err(invalid)?;
    if task.cases.spec.problem.max_side > limits.max_side.max(USUAL_MAX_SIDE) {
        return Err(limits.side_too_long());
    }
    Ok(task)
}

/// What a case costs in memory. Less than half of them are large.
pub fn bytes_per_case(problem: ProblemSpec) -> usize {
    BYTES_PER_BOARD + (problem.max_side.pow(2) - USUAL_MAX_SIDE.pow(2)) / 2
}
