//! The HTTP service. The async runtime only moves bytes; all parsing and searching happens in [`pool`].

mod access;
mod body;
mod connection;
mod exchange;
mod headers;
mod listener;
#[cfg(test)]
mod openapi;
mod pool;
mod reply;
mod routes;
mod settings;
mod telemetry;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use settings::{Address, Settings};

use crate::api::Memory;
use crate::machine::cpus;
use pool::Pools;
use telemetry::{Metrics, Telemetry};

/// What all requests share.
struct App {
    settings: Settings,
    pools: Pools,
    memory: Arc<Memory>,
    metrics: Metrics,
    /// Set by SIGTERM.
    draining: AtomicBool,
    /// Set when the drain time is nearly up, so that unfinished work ends with an error and not a reset.
    closing: Arc<AtomicBool>,
}

impl App {
    fn new(settings: Settings, metrics: Metrics) -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            pools: Pools::new(settings.workers(), settings.max_queue)?,
            memory: Memory::new(settings.max_inflight_bytes),
            metrics,
            draining: AtomicBool::new(false),
            closing: Arc::default(),
            settings,
        }))
    }
}

/// Serves until SIGTERM or Ctrl-C.
pub fn run(settings: Settings) -> io::Result<()> {
    let metrics = Metrics::new();
    let telemetry = Telemetry::start(metrics.dropped_log_lines.clone())?;
    let app = App::new(settings, metrics)?;
    let mut builder = match cpus() {
        1 => tokio::runtime::Builder::new_current_thread(),
        _ => tokio::runtime::Builder::new_multi_thread(),
    };
    let runtime = builder.enable_all().build()?;
    let exit_by = runtime.block_on(listener::serve(app));
    runtime.shutdown_background();
    telemetry.flush(exit_by?);
    Ok(())
}
