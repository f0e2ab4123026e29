//! The `/v1` routes. One handler serves them all: read the body, pick a pool, wait for the worker.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};

use crate::api::analyze::AnalyzeRequest;
use crate::api::batch;
use crate::api::generate::GenerateRequest;
use crate::api::grade::GradeRequest;
use crate::api::replay::ReplayRequest;
use crate::api::solve::SolveRequest;
use crate::api::suite::SuiteRequest;
use crate::api::verify::VerifyRequest;
use crate::api::{self, ApiError, Operation, RequestBudget, StopReason, Worker};
use crate::server::body;
use crate::server::context::RequestContext;
use crate::server::headers;
use crate::server::reply::{JsonReply, declare_language};
use crate::server::telemetry::Stage;

pub const ENDPOINTS: &[Endpoint] = &[
    Endpoint::often_quick::<SolveRequest>("/v1/solve"),
    Endpoint::batch::<SolveRequest>("/v1/solve/batch"),
    Endpoint::often_quick::<ReplayRequest>("/v1/replay"),
    Endpoint::often_quick::<VerifyRequest>("/v1/verify"),
    Endpoint::batch::<VerifyRequest>("/v1/verify/batch"),
    Endpoint::often_quick::<AnalyzeRequest>("/v1/analyze"),
    Endpoint::heavy::<GenerateRequest>("/v1/generate"),
    Endpoint::heavy::<SuiteRequest>("/v1/suite"),
    Endpoint::heavy::<GradeRequest>("/v1/grade"),
    Endpoint::batch::<GradeRequest>("/v1/grade/batch"),
];

type AnswerIfQuick = fn(&api::Request, &RequestBudget) -> Result<Option<Vec<u8>>, ApiError>;
type Answer = fn(api::Request, &RequestBudget) -> Result<Vec<u8>, ApiError>;

pub struct Endpoint {
    pub path: &'static str,
    answer_if_quick: Option<AnswerIfQuick>,
    max_quick_bytes: usize,
    pub answer: Answer,
    /// Whether its reply has sentences for people, and so depends on `Accept-Language`.
    has_sentences: bool,
}

impl Endpoint {
    const fn heavy<O: Operation>(path: &'static str) -> Self {
        Self {
            path,
            answer_if_quick: None,
            max_quick_bytes: O::MAX_QUICK_BYTES,
            answer: |request, budget| api::answer(&api::parse::<O>(&request, budget)?, budget),
            has_sentences: O::HAS_SENTENCES,
        }
    }

    const fn often_quick<O: Operation>(path: &'static str) -> Self {
        Self {
            answer_if_quick: Some(|request, budget| {
                let operation = api::parse::<O>(request, budget)?;
                operation
                    .is_quick()
                    .then(|| api::answer(&operation, budget))
                    .transpose()
            }),
            ..Self::heavy::<O>(path)
        }
    }

    const fn batch<O: Operation>(path: &'static str) -> Self {
        Self {
            path,
            answer_if_quick: None,
            max_quick_bytes: O::MAX_QUICK_BYTES,
            answer: batch::answer::<O>,
            // An item's board may be at fault.
            has_sentences: true,
        }
    }

    pub(super) async fn handle(
        &self,
        request: Request,
        context: Arc<RequestContext>,
    ) -> Result<Response, ApiError> {
        let (head, body) = request.into_parts();
        let request = read_request(&head, body, &context).await?;
        let gzip = headers::accepts(&head.headers, header::ACCEPT_ENCODING, "gzip");

        let deadline_ms = context.app.settings.deadline_ms;
        let reply = self.dispatch(request, gzip, &context);
        let reply = tokio::time::timeout(Duration::from_millis(deadline_ms), reply).await;
        let reply = reply.map_err(|_| StopReason::Deadline(deadline_ms))?;

        let mut response = reply?.into_response();
        if self.has_sentences {
            declare_language(response.headers_mut(), context.locale);
        }
        Ok(response)
    }

    async fn dispatch(
        &self,
        mut request: api::Request,
        gzip: bool,
        context: &Arc<RequestContext>,
    ) -> Result<JsonReply, ApiError> {
        if let Some(answer_if_quick) = self.answer_if_quick
            && request.body.len() <= self.max_quick_bytes
        {
            let job = move |budget: &RequestBudget| match answer_if_quick(&request, budget)? {
                Some(json) => JsonReply::new(json, gzip, budget).map(QuickTry::Answered),
                None => Ok(QuickTry::Heavy(request)),
            };
            match on_quick_worker(context, job).await? {
                QuickTry::Answered(reply) => return Ok(reply),
                QuickTry::Heavy(returned) => request = returned,
            }
        }

        let answer = self.answer;
        context.begin_long_work();
        let job = move |budget: &RequestBudget| {
            let json = answer(request, budget)?;
            JsonReply::new(json, gzip, budget)
        };
        on_heavy_worker(context, job).await
    }
}

enum QuickTry {
    Answered(JsonReply),
    Heavy(api::Request),
}

/// The whole request, unpacked if it came compressed.
pub(super) async fn read_request(
    head: &Parts,
    body: Body,
    context: &Arc<RequestContext>,
) -> Result<api::Request, ApiError> {
    let is_gzipped = body::is_gzipped(&head.headers)?;
    let mut body = context.read_body(body).await?;
    if is_gzipped {
        let max_bytes = context.app.settings.memory().body;
        body = on_heavy_worker(context, move |budget| {
            body::unzipped(&body, max_bytes, budget)
        })
        .await?;
    }
    Ok(api::Request {
        body,
        query: head.uri.query().unwrap_or_default().to_owned(),
        labelled_json: headers::is_labelled_json(&head.headers),
    })
}

pub(super) async fn on_quick_worker<T: Send + 'static>(
    context: &Arc<RequestContext>,
    job: impl FnOnce(&RequestBudget) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let pool = &context.app.pools.quick;
    let job = traced("quick", context, job);
    let worker = context.cancellation.clone();
    pool.start(move || job(worker))?.result().await
}

async fn on_heavy_worker<T: Send + 'static>(
    context: &Arc<RequestContext>,
    job: impl FnOnce(&RequestBudget) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let pool = &context.app.pools.heavy;
    pool.start(context.cancellation.clone(), traced("heavy", context, job))?
        .result()
        .await
}

/// Puts `job` inside the request's trace, and times its wait and its work.
fn traced<T, Job: FnOnce(&RequestBudget) -> Result<T, ApiError>>(
    pool: &'static str,
    context: &Arc<RequestContext>,
    job: Job,
) -> impl FnOnce(Arc<dyn Worker>) -> Result<T, ApiError> + use<T, Job> {
    let context = context.clone();
    context.timings.enter(Stage::Queue);
    move |worker| {
        let budget = &context.budget_on(worker);
        budget.check()?;
        context.timings.enter(Stage::Search);
        let span = tracing::info_span!(parent: &context.span, "search", lane = pool).entered();
        let result = job(budget);
        drop(span);
        context.timings.enter(Stage::Other);
        result
    }
}
