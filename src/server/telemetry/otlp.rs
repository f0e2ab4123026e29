//! Exports spans by OTLP over HTTP. The SDK does so on its own thread, from a queue that drops when full.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use axum::http::HeaderMap;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{TraceContextExt, TracerProvider};
use opentelemetry_http::HeaderExtractor;
use opentelemetry_otlp::{Protocol, WithExportConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::{SdkTracerProvider, SpanData, SpanExporter};
use tracing::{Span, Subscriber};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::Layer;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::registry::LookupSpan;

use super::variable;

static EXPORTING: AtomicBool = AtomicBool::new(false);

pub struct Exporter(SdkTracerProvider);

impl Exporter {
    /// The log does not exist yet, so what it should say is put in `warnings`.
    pub fn start(warnings: &mut Vec<String>) -> io::Result<Self> {
        let protocol = variable("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL")
            .or(variable("OTEL_EXPORTER_OTLP_PROTOCOL"));
        if let Some(protocol) = protocol.filter(|protocol| protocol != "http/protobuf") {
            warnings.push(format!("OTEL_EXPORTER_OTLP_PROTOCOL is {protocol:?}, but spans are sent as http/protobuf, usually to port 4318"));
        }
        let endpoint = variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
            .or(variable("OTEL_EXPORTER_OTLP_ENDPOINT"));
        if endpoint.is_some_and(|endpoint| !endpoint.starts_with("http://")) {
            return Err(io::Error::other(
                "OTEL_EXPORTER_OTLP_ENDPOINT must start with http://; leave TLS to a local collector",
            ));
        }
        let exporter = opentelemetry_otlp::SpanExporter::builder()
            .with_http()
            .with_protocol(Protocol::HttpBinary)
            .build()
            .map_err(io::Error::other)?;
        let is_named = variable("OTEL_SERVICE_NAME").is_some()
            || variable("OTEL_RESOURCE_ATTRIBUTES")
                .is_some_and(|attributes| attributes.contains("service.name="));
        let resource = if is_named {
            Resource::builder()
        } else {
            Resource::builder().with_service_name("marble-escape")
        };
        EXPORTING.store(true, Relaxed);
        Ok(Self(
            SdkTracerProvider::builder()
                .with_resource(resource.build())
                .with_batch_exporter(Reporting {
                    exporter,
                    is_failing: AtomicBool::new(false),
                })
                .build(),
        ))
    }

    /// Takes our own spans, whatever `RUST_LOG` says.
    pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>(&self) -> impl Layer<S> + use<S> {
        let layer = tracing_opentelemetry::layer().with_tracer(self.0.tracer("marble-escape"));
        let is_ours = filter_fn(|metadata| {
            metadata.is_span() && metadata.target().starts_with("marble_escape")
        });
        layer
            .with_location(false)
            .with_tracked_inactivity(false)
            .with_filter(is_ours)
    }

    pub fn flush(self, deadline: Instant) {
        _ = self
            .0
            .shutdown_with_timeout(deadline.saturating_duration_since(Instant::now()));
    }
}

/// Logs when exports begin to fail and when they work again, which the SDK keeps to itself.
#[derive(Debug)]
struct Reporting {
    exporter: opentelemetry_otlp::SpanExporter,
    is_failing: AtomicBool,
}

impl SpanExporter for Reporting {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        let result = self.exporter.export(batch).await;
        match (&result, self.is_failing.swap(result.is_err(), Relaxed)) {
            (Err(error), false) => {
                tracing::warn!(%error, "cannot export spans, so they are dropped")
            }
            (Ok(()), true) => tracing::info!("spans are exported again"),
            _ => {}
        }
        result
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.exporter.set_resource(resource);
    }
}

pub fn continue_trace(span: &Span, headers: &HeaderMap) -> Option<String> {
    if !EXPORTING.load(Relaxed) {
        return None;
    }
    span.set_parent(TraceContextPropagator::new().extract(&HeaderExtractor(headers)))
        .ok()?;
    Some(span.context().span().span_context().trace_id().to_string())
}
