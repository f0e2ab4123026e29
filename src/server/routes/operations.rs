//! The `/v1` routes. One handler serves them all: read the body, pick a lane, wait for the worker.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderMap, header};

use crate::api::analyze::AnalyzeRequest;
use crate::api::batch::{self, Helpers};
use crate::api::generate::GenerateRequest;
use crate::api::replay::ReplayRequest;
use crate::api::solve::SolveRequest;
use crate::api::suite::SuiteRequest;
use crate::api::verify::VerifyRequest;
use crate::api::{self, ApiError, Operation, Work};
use crate::server::body;
use crate::server::exchange::Exchange;
use crate::server::pool::Lane;
use crate::server::reply::{JsonReply, accepts_gzip};
use crate::server::telemetry::Stage;
use crate::solver::Budget;

/// Room for a small board and 64 KiB of a submission's output, even if every byte of that is escaped.
const MAX_QUICK_BODY_BYTES: usize = 512 * 1024;

pub const ENDPOINTS: &[Endpoint] = &[
    Endpoint::often_quick::<SolveRequest>("/v1/solve"),
    Endpoint::batch::<SolveRequest>("/v1/solve/batch"),
    Endpoint::often_quick::<ReplayRequest>("/v1/replay"),
    Endpoint::often_quick::<VerifyRequest>("/v1/verify"),
    Endpoint::batch::<VerifyRequest>("/v1/verify/batch"),
    Endpoint::often_quick::<AnalyzeRequest>("/v1/analyze"),
    Endpoint::heavy::<GenerateRequest>("/v1/generate"),
    Endpoint::heavy::<SuiteRequest>("/v1/suite"),
];

type AnswerIfQuick = fn(&api::Request, &Work) -> Result<Option<Vec<u8>>, ApiError>;
type Answer = fn(api::Request, &Arc<Work>, &dyn Helpers) -> Result<Vec<u8>, ApiError>;

pub struct Endpoint {
    pub path: &'static str,
    answer_if_quick: Option<AnswerIfQuick>,
    pub answer: Answer,
}

impl Endpoint {
    const fn heavy<O: Operation>(path: &'static str) -> Self {
        Self {
            path,
            answer_if_quick: None,
            answer: |request, work, _| api::answer::<O>(&request, work),
        }
    }

    const fn often_quick<O: Operation>(path: &'static str) -> Self {
        Self {
            answer_if_quick: Some(api::answer_if_quick::<O>),
            ..Self::heavy::<O>(path)
        }
    }

    const fn batch<O: Operation + 'static>(path: &'static str) -> Self {
        Self {
            path,
            answer_if_quick: None,
            answer: batch::answer::<O>,
        }
    }

    pub(super) async fn handle(&self, request: Request) -> Result<JsonReply, ApiError> {
        let (mut head, body) = request.into_parts();
        let exchange = head
            .extensions
            .remove::<Arc<Exchange>>()
            .ok_or(ApiError::Internal)?;
        if let Some(reason) = exchange.refusal {
            return Err(ApiError::Overloaded(reason));
        }
        let work = exchange.work.get_or_init(|| begin_work(&exchange));
        let body = body::read(body, &exchange.app.settings, work).await?;
        exchange.body_unread.store(false, Relaxed);
        let query = head.uri.query().unwrap_or_default().to_owned();
        let request = api::Request {
            body,
            query,
            labelled_json: is_labelled_json(&head.headers),
        };

        let deadline_ms = work.limits.deadline_ms;
        let reply = self.dispatch(request, accepts_gzip(&head.headers), &exchange, work);
        match tokio::time::timeout(Duration::from_millis(deadline_ms), reply).await {
            Ok(Err(ApiError::DeadlineExceeded(_))) if exchange.app.closing.load(Relaxed) => Err(
                ApiError::Overloaded("the server shut down before the work was finished"),
            ),
            Ok(reply) => reply,
            Err(_) => Err(ApiError::DeadlineExceeded(deadline_ms)),
        }
    }

    async fn dispatch(
        &self,
        mut request: api::Request,
        gzip: bool,
        exchange: &Arc<Exchange>,
        work: &Arc<Work>,
    ) -> Result<JsonReply, ApiError> {
        let pool = &exchange.app.pool;
        if let Some(answer_if_quick) = self
            .answer_if_quick
            .filter(|_| request.body.len() <= MAX_QUICK_BODY_BYTES)
        {
            let attempt = on_worker(
                &pool.quick,
                exchange,
                work,
                move |work| match answer_if_quick(&request, work)? {
                    Some(json) => JsonReply::new(json, gzip, work.clone()).map(Attempt::Answered),
                    None => Ok(Attempt::Heavy(request)),
                },
            );
            match attempt.await? {
                Attempt::Answered(reply) => return Ok(reply),
                Attempt::Heavy(returned) => request = returned,
            }
        }
        let (answer, helpers) = (self.answer, pool.heavy.clone());
        let job = move |work: &Arc<Work>| {
            JsonReply::new(answer(request, work, &*helpers)?, gzip, work.clone())
        };
        on_worker(&pool.heavy, exchange, work, job).await
    }
}

enum Attempt {
    Answered(JsonReply),
    Heavy(api::Request),
}

/// The work stops when its request ends, whether by the deadline or because the client left.
fn begin_work(exchange: &Exchange) -> Arc<Work> {
    let (app, ended, closing) = (
        &exchange.app,
        exchange.ended.clone(),
        exchange.app.closing.clone(),
    );
    let budget = Budget::default().stop_when(move || ended.load(Relaxed) || closing.load(Relaxed));
    Arc::new(Work::new(app.settings.limits(), budget, app.memory.clone()))
}

/// Runs `job` inside the request's trace, and times its wait and its work.
async fn on_worker<T: Send + 'static>(
    lane: &Lane,
    exchange: &Arc<Exchange>,
    work: &Arc<Work>,
    job: impl FnOnce(&Arc<Work>) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let (exchange, work, name) = (exchange.clone(), work.clone(), lane.name);
    exchange.timings.enter(Stage::Queue);
    let timed = move || {
        work.check()?;
        exchange.timings.enter(Stage::Search);
        let span = tracing::info_span!(parent: &exchange.span, "search", lane = name).entered();
        let result = job(&work);
        drop(span);
        exchange.timings.enter(Stage::Other);
        result
    };
    lane.run(timed).await
}

fn is_labelled_json(headers: &HeaderMap) -> bool {
    let media_type = headers
        .get(header::CONTENT_TYPE)
        .and_then(|value| value.to_str().ok()?.split(';').next());
    let subtype = media_type.and_then(|media_type| media_type.trim().rsplit(['/', '+']).next());
    subtype.is_some_and(|subtype| subtype.eq_ignore_ascii_case("json"))
}
