//! The handler of `POST /v1/submit`. Submissions have their own pool and deadline, and a client may ask
//! for their progress as server-sent events.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::job::Job;
use super::judge::Judge;
use crate::api::{ApiError, RequestBudget, StopReason, Worker};
use crate::grader::api::grade::GradeReply;
use crate::grader::judging::Progress;
use crate::server::body::Received;
use crate::server::context::RequestContext;
use crate::server::observe::Streamed;
use crate::server::reply::declare_language;
use crate::server::routes::operations::on_quick_worker;
use crate::server::scheduler::{Cancellation, Pending};
use crate::server::socket::Phase;
use crate::server::telemetry::Stage;
use crate::server::{App, headers};

/// Often enough for any proxy not to take a long compile for a dead connection.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// JSON may take six bytes for one.
const MAX_BODY_PER_SOURCE_BYTE: usize = 6;

pub async fn submit(
    State(app): State<Arc<App>>,
    Extension(context): Extension<Arc<RequestContext>>,
    Extension(judge): Extension<Option<Arc<Judge>>>,
    request: Request,
) -> Result<Response, ApiError> {
    let judge = judge.ok_or(ApiError::RunCodeDisabled)?;
    // A form on another site can send any other label without the browser asking us first.
    if !headers::is_labelled(request.headers(), "application/json") {
        return Err(ApiError::UnsupportedMediaType(
            "send the body with `Content-Type: application/json`",
        ));
    }
    let wants_events = headers::accepts(request.headers(), header::ACCEPT, "text/event-stream");

    let mut request = Received::read(request, &app.settings, &context).await?;
    let parse = move |budget: &RequestBudget| {
        let max_bytes = MAX_BODY_PER_SOURCE_BYTE * judge.settings.max_source_bytes + 4096;
        if max_bytes < budget.limits.max_body_bytes {
            let fitting = request.unpack_within(max_bytes, budget)?;
            fitting.ok_or_else(|| judge.source_too_large())?;
        }
        Job::parse(&request.unpack(budget)?, &budget.limits, judge)
    };
    let job = on_quick_worker(&app, &context, parse).await?;

    let mut response = if wants_events {
        streamed(&app, &context, job)?
    } else {
        Json(start(&app, &context, job, None)?.result().await?).into_response()
    };
    declare_language(response.headers_mut(), context.locale);
    Ok(response)
}

/// `progress` events and at most one `failure`, and then one `result` or `error`. A full queue is still a plain 503.
fn streamed(app: &Arc<App>, context: &Arc<RequestContext>, job: Job) -> Result<Response, ApiError> {
    let (events, stream) = unbounded_channel();
    send(&events, "progress", &job.event(None, context.locale));
    let pending = start(app, context, job, Some(events.clone()))?;

    let asker = context.clone();
    tokio::spawn(async move {
        let result = tokio::select! {
            result = pending.result() => result,
            () = events.closed() => return,
        };
        match result {
            Ok(reply) => send(&events, "result", &reply),
            Err(error) => send(
                &events,
                "error",
                &error.body(Some(asker.id()), asker.locale),
            ),
        }
    });

    let idle_timeout = Duration::from_millis(app.settings.idle_timeout_ms);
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
    app: &Arc<App>,
    context: &Arc<RequestContext>,
    job: Job,
    events: Option<UnboundedSender<Event>>,
) -> Result<Pending<GradeReply>, ApiError> {
    let pool = job.judge.pool.clone();
    let deadline_ms = job.judge.settings.submit_deadline_ms;
    let app = app.clone();
    let context = context.clone();
    context.client.phase.store(Phase::LongWork);
    context.timings.enter(Stage::Queue);
    let queued = Instant::now();

    pool.start(move || {
        if queued.elapsed() > Duration::from_millis(deadline_ms) {
            return Err(ApiError::Overloaded(
                "it waited too long for its turn (submit-deadline-ms)",
            ));
        }
        let worker = Arc::new(SubmitWorker {
            app,
            deadline_ms,
            cancellation: context.cancellation.clone(),
            began: Instant::now(),
        });
        let mut on_progress = |progress: Progress<'_>| {
            if let Some(events) = &events {
                let event = job.event(Some(progress), context.locale);
                send(events, event.name(), &event);
            }
        };
        let span = tracing::info_span!(parent: &context.span, "submit");
        let grade = context.run_on(worker, span, |budget| job.run(budget, &mut on_progress))?;

        let labels = [
            ("language", job.language.id),
            ("verdict", grade.verdict().as_str()),
        ];
        job.judge.submissions.get_or_create(&labels).inc();
        Ok(job.reply(&grade, context.locale))
    })
}

struct SubmitWorker {
    app: Arc<App>,
    cancellation: Arc<Cancellation>,
    /// The deadline counts from here, so that the wait in the queue is never held against a program.
    began: Instant,
    deadline_ms: u64,
}

impl Worker for SubmitWorker {
    /// A submission may take longer than the whole drain, so it stops as soon as that begins.
    fn checkpoint(&self, _: usize) -> Result<(), StopReason> {
        let deadline_ms = self.deadline_ms;
        if self.app.draining.load(Relaxed) {
            Err(StopReason::Shutdown)
        } else if self.began.elapsed() > Duration::from_millis(deadline_ms) {
            Err(StopReason::SubmitDeadline(deadline_ms))
        } else {
            self.cancellation.check()
        }
    }
}
