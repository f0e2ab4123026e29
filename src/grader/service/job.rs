//! Grades the sources that are sent to `/v1/submit`.

use std::sync::Arc;

use serde::Serialize;

use crate::api::{ApiError, Limits, Request, RequestBudget};
use crate::grader::api::grade::{GradeDetail, GradeReply};
use crate::grader::api::submit::{LanguagesReply, OfferedLanguage, SubmitRequest};
use crate::grader::api::suite_cache;
use crate::grader::grading::Grade;
use crate::grader::judging::{Grading, Progress};
use crate::grader::program::{LANGUAGES, Language, Program, Source};
use crate::grader::runner::{self, Runner};
use crate::grader::task::Task;
use crate::locale::Locale;
use crate::text::printable;

/// A request that has passed every check.
pub struct Submission {
    task: Task,
    detail: Option<GradeDetail>,
    pub language: &'static Language,
    source: String,
    service: Arc<SubmissionRunner>,
}

/// What a client that asks for events is told before the result.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Event {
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

impl Event {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Progress { .. } => "progress",
            Self::Failure { .. } => "failure",
        }
    }
}

impl Submission {
    pub fn parse(
        request: &Request,
        limits: &Limits,
        service: Arc<SubmissionRunner>,
    ) -> Result<Self, ApiError> {
        let request = SubmitRequest::parse(request)?;
        if request.source.len() > service.max_source_bytes {
            return Err(service.source_too_large());
        }
        Ok(Self {
            task: request.task(limits)?,
            detail: request.detail,
            language: service.language(&request.language)?,
            source: request.source.trim_start_matches('\u{FEFF}').to_owned(),
            service,
        })
    }

    /// `None` is the wait in the queue.
    pub fn event(&self, progress: Option<Progress<'_>>, locale: Locale) -> Event {
        let (stage, done) = match progress {
            None => ("queued", 0),
            Some(Progress::Building) => ("building", 0),
            Some(Progress::Running(done)) => ("running", done),
            Some(Progress::Shrinking) => ("shrinking", self.task.cases.total()),
            Some(Progress::Failed(index, result)) => {
                return Event::Failure {
                    case: index + 1,
                    verdict: result.verdict().as_str(),
                    message: result.message(locale),
                };
            }
        };
        Event::Progress {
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
        let grading = Grading {
            runner: &self.service.runner,
            suite: &suite,
            scoring: self.task.scoring,
            budget: &budget.search,
            on_progress,
        };
        let candidates = program.into();
        let mut grade = grading.grade(&candidates);
        // The caller named no file.
        grade.file = None;
        // What was cut short before it had a score is an error, and no verdict.
        if grade.scorecard.is_none() {
            budget.check()?;
        }
        Ok(grade)
    }

    pub fn reply(&self, grade: &Grade, locale: Locale) -> GradeReply {
        GradeReply::new(grade, &self.task, self.detail, locale)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Sandbox(#[from] runner::SandboxError),
    #[error(transparent)]
    Exposure(#[from] runner::Exposure),
}

/// What a service needs to run code. There is none without a whole sandbox.
pub struct SubmissionRunner {
    runner: Runner,
    pub languages: LanguagesReply,
    pub max_source_bytes: usize,
}

impl SubmissionRunner {
    pub fn start(max_source_bytes: usize, workers: usize) -> Result<Arc<Self>, StartError> {
        runner::check_sandbox()?;
        let runner = Runner::for_service(workers);
        let offer = |language: &'static Language| {
            Some(OfferedLanguage {
                id: language.id,
                name: language.name,
                version: runner.version_of(language)?,
                time_limit_ms: language.time_limit_ms,
                memory_limit_mb: language.memory_limit_mb,
            })
        };
        // Some compilers take seconds to tell their version.
        let languages = std::thread::scope(|scope| {
            let asking = LANGUAGES
                .each_ref()
                .map(|language| scope.spawn(move || offer(language)));
            asking
                .into_iter()
                .filter_map(|thread| thread.join().ok()?)
                .collect()
        });
        let programs = LANGUAGES
            .iter()
            .map(|language| Program::Source(Source::alone(language, "")));
        let readable = programs.flat_map(|program| runner.readable_by(&program));
        runner::check_hidden(&[], &readable.collect())?;
        Ok(Arc::new(Self {
            runner,
            languages: LanguagesReply { languages },
            max_source_bytes,
        }))
    }

    pub fn source_too_large(&self) -> ApiError {
        ApiError::LimitExceeded {
            what: "the size of `source`",
            limit: self.max_source_bytes,
            setting: "max-source-bytes",
        }
    }

    fn language(&self, id: &str) -> Result<&'static Language, ApiError> {
        let ids: Vec<_> = self
            .languages
            .languages
            .iter()
            .map(|language| language.id)
            .collect();
        Language::with_id(id)
            .filter(|_| ids.contains(&id))
            .ok_or_else(|| {
                let given = printable(id, 40);
                ApiError::InvalidRequest(format!(
                    "`language` must be one that works here ({}), not \"{given}\"",
                    ids.join(", ")
                ))
            })
    }
}
