//! Writes log lines in batches on a thread of its own. When nobody reads them, it drops and counts.
//!
//! tracing-appender is not used, since a reader that has stalled makes it block the exit.

use std::io::{self, Write};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use prometheus_client::metrics::counter::Counter;

const MAX_PENDING_BYTES: usize = 2 << 20;
/// Waking the writer for each line would cost more than the request did.
const PAUSE_BETWEEN_WRITES: Duration = Duration::from_millis(5);

pub struct LogSink {
    state: Mutex<State>,
    changed: Condvar,
    dropped_lines: Counter,
}

#[derive(Default)]
struct State {
    pending: Vec<u8>,
    is_writing: bool,
}

impl LogSink {
    pub fn start(
        output: impl Write + Send + 'static,
        dropped_lines: Counter,
    ) -> io::Result<Arc<Self>> {
        let sink = Arc::new(Self {
            state: Mutex::default(),
            changed: Condvar::new(),
            dropped_lines,
        });
        let writer = sink.clone();
        thread::Builder::new()
            .name("log".into())
            .spawn(move || writer.write_for_ever(output))?;
        Ok(sink)
    }

    fn push(&self, line: &[u8]) {
        let mut state = self.state.lock();
        if state.pending.len() + line.len() > MAX_PENDING_BYTES {
            self.dropped_lines.inc();
            return;
        }
        state.pending.extend_from_slice(line);
        if !std::mem::replace(&mut state.is_writing, true) {
            self.changed.notify_all();
        }
    }

    pub fn wait_until_written(&self, deadline: Instant) {
        self.changed
            .wait_while_until(&mut self.state.lock(), |state| state.is_writing, deadline);
    }

    fn write_for_ever(&self, mut output: impl Write) {
        let mut batch = Vec::new();
        loop {
            let mut state = self.state.lock();
            while state.pending.is_empty() {
                state.is_writing = false;
                self.changed.notify_all();
                self.changed.wait(&mut state);
            }
            std::mem::swap(&mut state.pending, &mut batch);
            drop(state);
            if output.write_all(&batch).is_err() {
                self.dropped_lines
                    .inc_by(memchr::memchr_iter(b'\n', &batch).count() as u64);
            }
            batch.clear();
            thread::sleep(PAUSE_BETWEEN_WRITES);
        }
    }
}

/// tracing-subscriber writes each line with one call.
impl Write for &LogSink {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
