//! `POST /v1/submit`, and the reply of `/v1/languages`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grade::GradeDetail;
use super::suite_cache::MAX_CASES;
use super::task;
use crate::api::{ApiError, Limits, Request, json};
use crate::fields::Text;
use crate::grader::task::{Task, TaskFields};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SubmitRequest {
    task: TaskFields,
    /// An id from `/v1/languages`.
    pub language: String,
    #[serde(deserialize_with = "Text::owned")]
    pub source: String,
    pub detail: Option<GradeDetail>,
}

impl SubmitRequest {
    pub fn parse(request: &Request) -> Result<Self, ApiError> {
        json::parse_body(&json::text(&request.body, 1)?, &request.query)
    }

    pub fn task(&self, limits: &Limits) -> Result<Task, ApiError> {
        let task = task::checked(&self.task, limits)?;
        let count = task.cases.count;
        if count > MAX_CASES {
            return Err(ApiError::InvalidRequest(format!(
                "`task`: `count` must be at most {MAX_CASES}, not {count}"
            )));
        }
        Ok(task)
    }
}

#[derive(Default, Serialize, ToSchema)]
pub struct LanguagesReply {
    /// Empty unless the service runs code.
    pub languages: Vec<OfferedLanguage>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Language)]
pub struct OfferedLanguage {
    pub id: &'static str,
    pub name: &'static str,
    /// As the compiler tells it.
    pub version: String,
    /// CPU time for one case.
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
}
