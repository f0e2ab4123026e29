//! The handlers of the `/v1` operations: read the body, pick a pool, and wait for the worker.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use tracing::{Span, info_span};

use crate::api::{self, ApiError, Operation, RequestBudget, StopReason};
use crate::server::context::RequestContext;
use crate::server::reply::{JsonReply, declare_language};
use crate::server::socket::Phase;
use crate::server::telemetry::Stage;
use crate::server::{App, body, headers};

pub async fn single<O: Operation>(
    State(app): State<Arc<App>>,
    Extension(context): Extension<Arc<RequestContext>>,
    request: Request,
) -> Result<Response, ApiError> {
    let gzip = headers::accepts_gzip(request.headers());
    let mut request = read_request(&app, &context, request).await?;

    let work = async {
        if O::MAX_QUICK_BYTES > 0 && request.body.len() <= O::MAX_QUICK_BYTES {
            let attempt = move |budget: &RequestBudget| try_quickly::<O>(request, gzip, budget);
            match on_quick_worker(&app, &context, attempt).await? {
                QuickAttempt::Answered(reply) => return Ok(reply),
                QuickAttempt::TooHeavy(returned) => request = returned,
            }
        }
        let answer = move |budget: &RequestBudget| {
            let operation = api::parse::<O>(&request, budget)?;
            JsonReply::new(api::answer(&operation, budget)?, gzip, budget)
        };
        context.client.phase.set(Phase::LongWork);
        on_heavy_worker(&app, &context, answer).await
    };

    let mut response = within_deadline(&app, work).await?.into_response();
    if O::HAS_SENTENCES {
        declare_language(response.headers_mut(), context.locale);
    }
    Ok(response)
}

pub async fn batch<O: Operation>(
    State(app): State<Arc<App>>,
    Extension(context): Extension<Arc<RequestContext>>,
    request: Request,
) -> Result<Response, ApiError> {
    let gzip = headers::accepts_gzip(request.headers());
    let request = read_request(&app, &context, request).await?;

    let answer = move |budget: &RequestBudget| {
        JsonReply::new(api::batch::answer::<O>(request, budget)?, gzip, budget)
    };
    context.client.phase.set(Phase::LongWork);
    let work = on_heavy_worker(&app, &context, answer);

    let mut response = within_deadline(&app, work).await?.into_response();
    // Any item's board may have faults, which are sentences.
    declare_language(response.headers_mut(), context.locale);
    Ok(response)
}

enum QuickAttempt {
    Answered(JsonReply),
    TooHeavy(api::Request),
}

/// Only parsing tells whether a request is quick work, and that too belongs on a worker.
fn try_quickly<O: Operation>(
    request: api::Request,
    gzip: bool,
    budget: &RequestBudget,
) -> Result<QuickAttempt, ApiError> {
    let operation = api::parse::<O>(&request, budget)?;
    if !operation.is_quick() {
        return Ok(QuickAttempt::TooHeavy(request));
    }
    let json = api::answer(&operation, budget)?;
    JsonReply::new(json, gzip, budget).map(QuickAttempt::Answered)
}

/// The workers stop when the request ends, however it ends.
async fn within_deadline<T>(
    app: &App,
    work: impl Future<Output = Result<T, ApiError>>,
) -> Result<T, ApiError> {
    let deadline_ms = app.settings.deadline_ms;
    let result = tokio::time::timeout(Duration::from_millis(deadline_ms), work).await;
    result.map_err(|_| StopReason::Deadline(deadline_ms))?
}

/// The whole request, unpacked if it came compressed.
pub(super) async fn read_request(
    app: &App,
    context: &Arc<RequestContext>,
    request: Request,
) -> Result<api::Request, ApiError> {
    let (head, body) = request.into_parts();
    let is_gzipped = body::is_gzipped(&head.headers)?;
    let mut body = body::read(body, &app.settings, context).await?;
    if is_gzipped {
        let max_bytes = app.settings.memory().body;
        let unzip = move |budget: &RequestBudget| body::unzipped(&body, max_bytes, budget);
        body = on_heavy_worker(app, context, unzip).await?;
    }
    Ok(api::Request {
        body,
        query: head.uri.query().unwrap_or_default().to_owned(),
        labelled_json: headers::is_labelled_json(&head.headers),
    })
}

pub(super) async fn on_quick_worker<T: Send + 'static>(
    app: &App,
    context: &Arc<RequestContext>,
    work: impl FnOnce(&RequestBudget) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let context = context.clone();
    context.timings.enter(Stage::Queue);
    let task = move || {
        let worker = context.cancellation.clone();
        context.run_on(worker, search_span(&context, "quick"), work)
    };
    app.pools.quick.start(task)?.result().await
}

async fn on_heavy_worker<T: Send + 'static>(
    app: &App,
    context: &Arc<RequestContext>,
    work: impl FnOnce(&RequestBudget) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let context = context.clone();
    context.timings.enter(Stage::Queue);
    let cancellation = context.cancellation.clone();
    let task = move |worker| context.run_on(worker, search_span(&context, "heavy"), work);
    app.pools.heavy.start(cancellation, task)?.result().await
}

/// `lane` is the released name for a pool.
fn search_span(context: &RequestContext, pool: &'static str) -> Span {
    info_span!(parent: &context.span, "search", lane = pool)
}
