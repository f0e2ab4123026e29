//! Logs, metrics and traces. None of them may slow or stop a request.

mod log_sink;
mod metrics;
#[cfg(feature = "otlp")]
mod otlp;
mod timings;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use prometheus_client::metrics::counter::Counter;
use tracing::Span;
use tracing_subscriber::filter::{FilterExt, Targets, filter_fn};
use tracing_subscriber::prelude::*;

use log_sink::LogSink;
pub use metrics::Metrics;
pub use timings::{Stage, Timings};

/// A healthy collector or log reader needs far less, and a dead one should not hold up the exit.
const MAX_FLUSH_TIME: Duration = Duration::from_secs(1);

pub struct Telemetry {
    sink: Arc<LogSink>,
    #[cfg(feature = "otlp")]
    exporter: Option<otlp::Exporter>,
}

impl Telemetry {
    pub fn start(dropped_log_lines: Counter) -> io::Result<Self> {
        let directives = variable("RUST_LOG").unwrap_or_else(|| "info".to_owned());
        let filter: Targets = directives
            .parse()
            .map_err(|error| io::Error::other(format!("RUST_LOG: {error}")))?;
        let sink = LogSink::start(io::stdout(), dropped_log_lines)?;
        let log = if io::stdout().is_terminal() {
            let text = tracing_subscriber::fmt::layer().with_target(false);
            text.with_writer(sink.clone()).boxed()
        } else {
            // The same format as tracing-subscriber's own JSON, which takes a fifth of a small solve.
            let json = json_subscriber::fmt::layer()
                .flatten_event(true)
                .with_target(false);
            let json = json.with_current_span(false).with_span_list(false);
            json.with_writer(sink.clone()).boxed()
        };
        // A line carries its own request id, so spans are only kept if an exporter wants them.
        let filter = filter.and(filter_fn(|metadata| metadata.is_event()));
        let subscriber = tracing_subscriber::registry().with(log.with_filter(filter));

        #[cfg(feature = "otlp")]
        let mut warnings = Vec::new();
        #[cfg(feature = "otlp")]
        let exporter = wants_otlp()
            .then(|| otlp::Exporter::start(&mut warnings))
            .transpose()?;
        #[cfg(feature = "otlp")]
        let subscriber = subscriber.with(exporter.as_ref().map(otlp::Exporter::layer));
        subscriber.try_init().map_err(io::Error::other)?;
        #[cfg(feature = "otlp")]
        for warning in warnings {
            tracing::warn!("{warning}");
        }
        if wants_otlp() && !cfg!(feature = "otlp") {
            tracing::warn!(
                "OTEL_* variables are set, but this build has no span exporter; build with --features otlp"
            );
        }
        // The default hook writes to stderr, which can block.
        std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panic")));
        Ok(Self {
            sink,
            #[cfg(feature = "otlp")]
            exporter,
        })
    }

    /// Sends what is still buffered, but gives up at `deadline`.
    pub fn flush(self, deadline: Instant) {
        let deadline = deadline.min(Instant::now() + MAX_FLUSH_TIME);
        #[cfg(feature = "otlp")]
        if let Some(exporter) = self.exporter {
            exporter.flush(deadline);
        }
        self.sink.wait_until_written(deadline);
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn wants_otlp() -> bool {
    let is =
        |name, expected| variable(name).is_some_and(|value| value.eq_ignore_ascii_case(expected));
    let has_endpoint = variable("OTEL_EXPORTER_OTLP_ENDPOINT")
        .or(variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"))
        .is_some();
    (has_endpoint || is("OTEL_TRACES_EXPORTER", "otlp"))
        && !is("OTEL_TRACES_EXPORTER", "none")
        && !is("OTEL_SDK_DISABLED", "true")
}

/// Makes `span` a child of the caller's W3C `traceparent`, and gives the id of its trace.
#[cfg_attr(
    not(feature = "otlp"),
    expect(unused_variables, reason = "only an exporter needs the span")
)]
pub fn continue_trace(span: &Span, headers: &HeaderMap) -> Option<String> {
    #[cfg(feature = "otlp")]
    if let Some(trace_id) = otlp::continue_trace(span, headers) {
        return Some(trace_id);
    }
    trace_id(headers.get("traceparent")?.to_str().ok()?).map(str::to_owned)
}

fn trace_id(traceparent: &str) -> Option<&str> {
    let mut parts = traceparent.split('-');
    let mut hex = |length| {
        parts.next().filter(|part| {
            part.len() == length && part.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
        })
    };
    let (version, trace_id, parent_id, _flags) = (hex(2)?, hex(32)?, hex(16)?, hex(2)?);
    let is_zero = |id: &str| id.bytes().all(|digit| digit == b'0');
    // Later versions may append fields.
    let is_known_shape = version != "ff" && (version != "00" || parts.next().is_none());
    (is_known_shape && !is_zero(trace_id) && !is_zero(parent_id)).then_some(trace_id)
}
