//! `RequestContext`: one request's id, language, timings and cancellation, which the middleware, the
//! handler and the workers all use.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use axum::http::HeaderValue;
use tracing::Span;

use super::scheduler::Cancellation;
use super::socket::SharedPhase;
use super::telemetry::{Stage, Timings};
use crate::api::{ApiError, RequestBudget, Usage, Worker};
use crate::locale::Locale;

/// The connection that a request came on. Every request has it as an extension.
pub struct Client {
    pub phase: SharedPhase,
    /// Why it may only be used for probes, if so.
    pub refusal: Option<&'static str>,
    /// While this is set, the client may still be sending, so no further request can follow.
    pub has_unread_body: AtomicBool,
}

/// [`observe`](super::observe::observe) gives every request one, as an extension.
pub struct RequestContext {
    pub id: HeaderValue,
    pub span: Span,
    pub client: Arc<Client>,
    pub locale: Locale,
    /// Once a token that has a name has let it in.
    pub token_name: OnceLock<Arc<str>>,
    pub cancellation: Arc<Cancellation>,
    pub usage: Arc<Usage>,
    pub timings: Timings,
}

impl RequestContext {
    pub fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }

    /// Does `work` on the calling worker thread, inside `span`, and times it.
    pub fn run_on<T>(
        &self,
        worker: Arc<dyn Worker>,
        span: Span,
        work: impl FnOnce(&RequestBudget) -> Result<T, ApiError>,
    ) -> Result<T, ApiError> {
        let budget = RequestBudget::new(self.usage.clone(), self.locale, worker);
        budget.check()?;
        self.timings.enter(Stage::Search);
        let result = span.in_scope(|| work(&budget));
        self.timings.enter(Stage::Other);
        result
    }
}
