//! Grades the sources that are sent to `/v1/submit`.

use std::sync::Arc;

use serde::Serialize;

use super::judge::Judge;
use crate::api::{ApiError, Limits, Request, RequestBudget};
use crate::grader::api::grade::{GradeDetail, GradeReply};
use crate::grader::api::submit::SubmitRequest;
use crate::grader::api::suite_cache;
use crate::grader::grading::Grade;
use crate::grader::judging::{Judging, Progress};
use crate::grader::program::{Language, Program, Source};
use crate::grader::task::Task;
use crate::locale::Locale;

/// A request that has passed every check.
pub struct Job {
    task: Task,
    detail: Option<GradeDetail>,
    pub language: &'static Language,
    source: String,
    pub judge: Arc<Judge>,
}

/// What a client that asks for events is told before the result.
#[derive(Serialize)]
#[serde(untagged)]
pub enum SubmitEvent {
    Progress {
        /// `queued`, `building`, `running` or `shrinking`.
        stage: &'static str,
        done: usize,
        total: usize,
    },
    /// The first failing case, whose verdict is that of the whole. Cases count from 1.
    Failure {
        case: usize,
        verdict: &'static str,
        message: String,
    },
}

impl SubmitEvent {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Progress { .. } => "progress",
            Self::Failure { .. } => "failure",
        }
    }
}

impl Job {
    pub fn parse(request: &Request, limits: &Limits, judge: Arc<Judge>) -> Result<Self, ApiError> {
        let request = SubmitRequest::parse(request)?;
        if request.source.len() > judge.settings.max_source_bytes {
            return Err(judge.source_too_large());
        }
        Ok(Self {
            task: request.task(limits)?,
            detail: request.detail,
            language: judge.language(&request.language)?,
            source: request.source.trim_start_matches('\u{FEFF}').to_owned(),
            judge,
        })
    }

    /// `None` is the wait in the queue.
    pub fn event(&self, progress: Option<Progress<'_>>, locale: Locale) -> SubmitEvent {
        let (stage, done) = match progress {
            None => ("queued", 0),
            Some(Progress::Building) => ("building", 0),
            Some(Progress::Running(done)) => ("running", done),
            Some(Progress::Shrinking) => ("shrinking", self.task.cases.total()),
            Some(Progress::Failed(index, result)) => {
                return SubmitEvent::Failure {
                    case: index + 1,
                    verdict: result.verdict().as_str(),
                    message: result.message(locale),
                };
            }
        };
        SubmitEvent::Progress {
            stage,
            done,
            total: self.task.cases.total(),
        }
    }

    pub fn run(
        &self,
        budget: &RequestBudget,
        on_progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Grade, ApiError> {
        let suite = suite_cache::get(&self.task.cases, budget)?;
        let program = Program::Source(Source::alone(self.language, &self.source));
        let mut cases_done = 0;
        let mut on_progress = |progress: Progress<'_>| {
            if let Progress::Running(done) = progress {
                cases_done = done;
            }
            on_progress(progress);
        };
        let grading = Judging {
            runner: &self.judge.runner,
            suite: &suite,
            scoring: self.task.scoring,
            budget: &budget.search,
            on_progress: &mut on_progress,
        };
        let candidates = program.into();
        let mut grade = grading.grade(&candidates);
        // The caller named no file.
        grade.file = None;
        let has_score = grade.scorecard.is_some();
        match budget.check() {
            // Only the deadline is the program's doing, and it leaves a score only after a failed case.
            Err(ApiError::DeadlineExceeded(cause)) if !has_score => {
                Err(ApiError::DeadlineExceeded(format!(
                    "{cause}; {cases_done} of {} cases had passed and none had failed: make the program \
                     faster, ask for fewer cases with `count`, or have the deadline raised",
                    suite.cases.len()
                )))
            }
            Err(ApiError::DeadlineExceeded(_)) => Ok(grade),
            Err(stopped) if !has_score || grade.is_cut_short => Err(stopped),
            _ => Ok(grade),
        }
    }

    pub fn reply(&self, grade: &Grade, locale: Locale) -> GradeReply {
        GradeReply::new(grade, &self.task, self.detail, locale)
    }
}
