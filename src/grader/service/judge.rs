//! What all the requests to `/v1/submit` share.

use std::sync::Arc;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;

use super::SubmitSettings;
use crate::api::{ApiError, Setting};
use crate::grader::api::submit::{LanguagesReply, OfferedLanguage};
use crate::grader::program::{LANGUAGES, Language, Program, Source};
use crate::grader::run::GradeVerdict;
use crate::grader::runner::{self, Runner};
use crate::server::scheduler::{FifoPool, QueuePermits};
use crate::text::printable;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Sandbox(#[from] runner::SandboxError),
    #[error(transparent)]
    Exposure(#[from] runner::Exposure),
    #[error(transparent)]
    Threads(#[from] std::io::Error),
}

/// What a service needs to run code. There is none without a whole sandbox.
pub struct Judge {
    pub runner: Runner,
    pub pool: Arc<FifoPool>,
    pub submissions: Family<[(&'static str, &'static str); 2], Counter>,
    pub languages: LanguagesReply,
    pub settings: SubmitSettings,
}

impl Judge {
    pub fn start(
        settings: SubmitSettings,
        metrics: &mut Registry,
    ) -> Result<Arc<Self>, StartError> {
        runner::check_sandbox()?;
        let workers = settings.workers();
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
        let languages: Vec<OfferedLanguage> = std::thread::scope(|scope| {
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

        let permits = QueuePermits::new(
            workers + settings.submit_queue,
            "too many submissions are waiting (submit-queue)",
        );
        let submissions = Family::<_, Counter>::default();
        // So that an alert sees the first of them.
        for language in &languages {
            let verdict = GradeVerdict::JudgeError.as_str();
            submissions.get_or_create_owned(&[("language", language.id), ("verdict", verdict)]);
        }
        metrics.register(
            "marble_submissions",
            "Sources graded, by language and verdict",
            submissions.clone(),
        );
        Ok(Arc::new(Self {
            runner,
            languages: LanguagesReply { languages },
            pool: Arc::new(FifoPool::new("submit", workers, permits)?),
            submissions,
            settings,
        }))
    }

    pub fn source_too_large(&self) -> ApiError {
        ApiError::LimitExceeded {
            what: "the size of `source`",
            limit: self.settings.max_source_bytes,
            setting: Setting::SourceBytes,
        }
    }

    pub fn language(&self, id: &str) -> Result<&'static Language, ApiError> {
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
