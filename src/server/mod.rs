//! The HTTP service. The async runtime only moves bytes; all parsing and searching happens in [`scheduler`].

mod access;
mod address;
pub mod body;
mod connection;
pub mod context;
pub mod headers;
mod listener;
pub mod observe;
#[cfg(test)]
mod openapi;
pub mod reply;
pub mod routes;
pub mod scheduler;
mod settings;
mod sizing;
pub mod socket;
pub mod telemetry;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use address::{Address, resolve};
pub use settings::Settings;

use crate::api::Resources;
use crate::grader::service::job::SubmissionRunner;
use crate::machine::cpus;
use scheduler::Pools;
use telemetry::{Metrics, Telemetry};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What all requests share.
pub struct App {
    pub settings: Settings,
    pub pools: Pools,
    resources: Arc<Resources>,
    pub metrics: Metrics,
    /// With `--run-code`.
    pub runner: Option<Arc<SubmissionRunner>>,
    /// Whether we made the token up, and so must tell it.
    is_token_new: bool,
    /// Set by SIGTERM.
    pub draining: AtomicBool,
    /// Set when the drain time is nearly up, so that unfinished work ends with an error and not a reset.
    closing: Arc<AtomicBool>,
}

impl App {
    fn new(mut settings: Settings, metrics: Metrics) -> io::Result<Arc<Self>> {
        let submit = &settings.submit;
        let runner = submit
            .run_code
            .then(|| SubmissionRunner::start(submit.max_source_bytes, submit.workers()))
            .transpose();
        let runner = runner
            .map_err(|lack| io::Error::other(format!("cannot use --run-code, since {lack}")))?;

        let is_token_new = submit.run_code && !submit.no_token && settings.token.is_none();
        if is_token_new {
            settings.token = Some(access::new_token()?);
        }
        Ok(Arc::new(Self {
            runner,
            is_token_new,
            pools: Pools::new(&settings)?,
            resources: Resources::new(settings.limits(), settings.memory().inflight),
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
    builder.max_blocking_threads(app.pools.heavy.max_threads());
    let runtime = builder.enable_all().build()?;
    let exit_by = runtime.block_on(listener::serve(app));
    runtime.shutdown_background();
    telemetry.flush(exit_by?);
    Ok(())
}
