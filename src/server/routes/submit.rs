//! `POST /v1/submit`: a pool and a deadline of its own, and progress for a client that asks.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::operations::{on_quick_worker, read_request};
use crate::api::grade::GradeReply;
use crate::api::submit::Submission;
use crate::api::{ApiError, RequestBudget, StopReason, Worker};
use crate::runner::Progress;
use crate::server::context::{RequestContext, Streamed};
use crate::server::headers;
use crate::server::reply::{declare_language, small_json};
use crate::server::scheduler::Pending;
use crate::server::telemetry::Stage;

/// Often enough for any proxy not to take a long compile for a dead connection.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// JSON may take six bytes for one.
const MAX_BODY_PER_SOURCE_BYTE: usize = 6;

pub async fn handle(request: Request) -> Result<Response, ApiError> {
    let context: &Arc<RequestContext> = request.extensions().get().ok_or(ApiError::Internal)?;
    let context = context.clone();
    let runner = context
        .app
        .runner
        .as_ref()
        .ok_or(ApiError::RunCodeDisabled)?;
    // A form on another site can send any other label without the browser asking us first.
    if !headers::is_labelled(request.headers(), "application/json") {
        return Err(ApiError::UnsupportedMediaType(
            "send the body with `Content-Type: application/json`",
        ));
    }
    let wants_events = headers::accepts(request.headers(), header::ACCEPT, "text/event-stream");

    let (head, body) = request.into_parts();
    let request = read_request(&head, body, &context).await?;
    if request.body.len() > MAX_BODY_PER_SOURCE_BYTE * runner.max_source_bytes + 4096 {
        return Err(runner.source_too_large());
    }
    let app = context.app.clone();
    let parse = move |_: &RequestBudget| {
        Submission::parse(&request, app.runner.as_ref().ok_or(ApiError::Internal)?)
    };
    let submission = on_quick_worker(&context, parse).await?;

    let mut response = if wants_events {
        streamed(submission, &context)?
    } else {
        small_json(&start(submission, &context, None)?.result().await?)?
    };
    declare_language(response.headers_mut(), context.locale);
    Ok(response)
}

/// `progress` events, and then one `result` or `error`. A full queue is still a plain 503.
fn streamed(submission: Submission, context: &Arc<RequestContext>) -> Result<Response, ApiError> {
    let (events, stream) = unbounded_channel();
    send(&events, "progress", &submission.event(None));
    let pending = start(submission, context, Some(events.clone()))?;

    let asker = context.clone();
    tokio::spawn(async move {
        match pending.result().await {
            Ok(reply) => send(&events, "result", &reply),
            Err(error) => send(
                &events,
                "error",
                &error.body(Some(asker.id()), asker.locale),
            ),
        }
    });

    let idle_timeout = Duration::from_millis(context.app.settings.idle_timeout_ms);
    let heartbeat = KeepAlive::new().interval(HEARTBEAT.min(idle_timeout / 2));
    let stream = UnboundedReceiverStream::new(stream).map(Ok::<_, Infallible>);
    let mut response = Sse::new(stream).keep_alive(heartbeat).into_response();
    response.extensions_mut().insert(Streamed);
    // nginx would hold the events back otherwise.
    response
        .headers_mut()
        .insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}

fn send(events: &UnboundedSender<Event>, name: &str, data: &impl Serialize) {
    let json = serde_json::to_string(data).unwrap_or_default();
    _ = events.send(Event::default().event(name).data(json));
}

fn start(
    submission: Submission,
    context: &Arc<RequestContext>,
    events: Option<UnboundedSender<Event>>,
) -> Result<Pending<GradeReply>, ApiError> {
    let pool = context
        .app
        .pools
        .submit
        .as_ref()
        .ok_or(ApiError::Internal)?;
    let context = context.clone();
    context.begin_long_work();
    context.timings.enter(Stage::Queue);
    let queued = Instant::now();

    pool.start(move || {
        context.timings.enter(Stage::Search);
        let _span = tracing::info_span!(parent: &context.span, "submit").entered();
        let mut tell = |progress: Progress| {
            if let Some(events) = &events {
                send(events, "progress", &submission.event(Some(progress)));
            }
        };
        let reply = grade(&submission, &context, queued.elapsed(), &mut tell);
        context.timings.enter(Stage::Other);
        reply
    })
}

/// The deadline begins here, so that the wait in the queue never counts against the program.
fn grade(
    submission: &Submission,
    context: &Arc<RequestContext>,
    waited: Duration,
    tell: &mut dyn FnMut(Progress),
) -> Result<GradeReply, ApiError> {
    let app = &context.app;
    let runner = app.runner.as_ref().ok_or(ApiError::Internal)?;
    let deadline_ms = app.settings.submit.submit_deadline_ms;
    if waited > Duration::from_millis(deadline_ms) {
        return Err(ApiError::Overloaded(
            "it waited too long for its turn (submit-deadline-ms)",
        ));
    }

    let budget = context.budget_on(Arc::new(SubmitWorker {
        context: context.clone(),
        began: Instant::now(),
    }));
    budget.check()?;
    let grade = submission.run(runner, &budget, tell)?;
    app.metrics
        .count_submission(submission.language.id, grade.verdict().as_str());
    Ok(submission.reply(&grade, context.locale))
}

struct SubmitWorker {
    context: Arc<RequestContext>,
    began: Instant,
}

impl Worker for SubmitWorker {
    /// A submission may take longer than the whole drain, so it stops as soon as that begins.
    fn checkpoint(&self, _: usize) -> Result<(), StopReason> {
        let app = &self.context.app;
        let deadline_ms = app.settings.submit.submit_deadline_ms;
        if app.draining.load(Relaxed) {
            Err(StopReason::Shutdown)
        } else if self.began.elapsed() > Duration::from_millis(deadline_ms) {
            Err(StopReason::SubmitDeadline(deadline_ms))
        } else {
            self.context.cancellation.check()
        }
    }
}
