//! Formats each event as one line: JSON for machines, `name=value` for a terminal.
//!
//! tracing-subscriber's own JSON format is not used: it formats every span's fields when the span opens,
//! and parses them again for each event.

use std::fmt::Debug;
use std::io::Write;
use std::sync::Arc;

use serde::Serialize;
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::Context;

use super::log_sink::LogSink;

pub struct LogLayer {
    pub sink: Arc<LogSink>,
    pub json: bool,
}

impl<S: Subscriber> Layer<S> for LogLayer {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let now = jiff::Timestamp::now();
        let level = event.metadata().level().as_str();
        let mut line = Line {
            bytes: Vec::with_capacity(512),
            json: self.json,
        };
        _ = match self.json {
            true => write!(line.bytes, r#"{{"timestamp":"{now:.6}","level":"{level}""#),
            false => write!(line.bytes, "{now:.3} {level:5}"),
        };
        event.record(&mut line);
        line.bytes
            .extend_from_slice(if self.json { b"}\n" } else { b"\n" });
        self.sink.push(&line.bytes);
    }
}

struct Line {
    bytes: Vec<u8>,
    json: bool,
}

impl Line {
    /// Values are JSON in both formats, so a caller's text can never start a line or steer a terminal.
    fn add(&mut self, field: &Field, value: impl Serialize) {
        let (before, after): (&[u8], &[u8]) = if self.json {
            (b",\"", b"\":")
        } else {
            (b" ", b"=")
        };
        self.bytes.extend_from_slice(before);
        self.bytes.extend_from_slice(field.name().as_bytes());
        self.bytes.extend_from_slice(after);
        _ = serde_json::to_writer(&mut self.bytes, &value);
    }
}

impl Visit for Line {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.add(field, value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.add(field, value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.add(field, format_args!("{value:?}"));
    }
}
