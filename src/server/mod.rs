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
pub mod settings;
mod sizing;
pub mod socket;
pub mod telemetry;
mod tokens;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use prometheus_client::registry::Registry;

pub use address::{Address, resolve};
pub use settings::Settings;

use crate::api::Resources;
use crate::machine::cpus;
use routes::Route;
use scheduler::{FifoPool, Pools};
use telemetry::{Metrics, Telemetry};
use tokens::{Token, Tokens};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What all requests share.
pub struct App {
    pub settings: Settings,
    pools: Pools,
    resources: Arc<Resources>,
    metrics: Metrics,
    /// `None` if anyone may call.
    tokens: Option<Arc<Tokens>>,
    /// One that we made up, and so must tell.
    new_token: Option<String>,
    /// Set by SIGTERM.
    pub draining: AtomicBool,
    /// Set when the drain time is nearly up, so that unfinished work ends with an error and not a reset.
    closing: Arc<AtomicBool>,
}

/// What the rest of the program adds to the solver's service.
#[derive(Default)]
pub struct Extension {
    pub routes: Vec<Route>,
    /// It is watched by the probes and the metrics, as the solver's pools are.
    pub pool: Option<Arc<FifoPool>>,
    pub metrics: Registry,
    /// The longest that one of its requests may take.
    pub deadline_ms: u64,
    /// Whether to make a token if there is none.
    pub needs_token: bool,
}

/// Serves until SIGTERM or Ctrl-C.
pub fn run(
    mut settings: Settings,
    extension: Extension,
    unknown_variables: &[String],
) -> io::Result<()> {
    let metrics = Metrics::new(
        extension.metrics,
        settings.deadline_ms.max(extension.deadline_ms),
    );
    let telemetry = Telemetry::start(metrics.dropped_log_lines.clone())?;

    let lacks_token = extension.needs_token && settings.tokens.is_empty();
    let new_token = lacks_token.then(access::new_token).transpose()?;
    settings
        .tokens
        .extend(new_token.iter().flat_map(|secret| Token::new(None, secret)));
    let tokens = (!settings.tokens.is_empty()).then(|| Tokens::new(settings.tokens.clone()));
    if let Some((tokens, path)) = tokens.clone().zip(settings.token_file.clone()) {
        tokens.follow(path, metrics.token_file_broken.clone())?;
    }

    let app = Arc::new(App {
        tokens,
        new_token,
        pools: Pools::new(&settings, extension.pool)?,
        resources: Resources::new(settings.limits(), settings.memory().inflight),
        metrics,
        draining: AtomicBool::new(false),
        closing: Arc::default(),
        settings,
    });
    let router = routes::router(app.clone(), extension.routes);

    let mut builder = match cpus() {
        1 => tokio::runtime::Builder::new_current_thread(),
        _ => tokio::runtime::Builder::new_multi_thread(),
    };
    builder.max_blocking_threads(app.pools.heavy.max_threads());
    let runtime = builder.enable_all().build()?;
    let exit_by = runtime.block_on(listener::serve(app, router, unknown_variables));
    runtime.shutdown_background();
    telemetry.flush(exit_by?);
    Ok(())
}
