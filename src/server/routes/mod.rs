//! Which handler serves which path.

mod files;
mod operations;
mod probes;

use std::sync::Arc;

use axum::Router;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use tower_http::catch_panic::CatchPanicLayer;

pub(super) use operations::ENDPOINTS;

use super::{App, access};
use crate::api::ApiError;

pub fn router(app: &Arc<App>) -> Router {
    let mut router = Router::new()
        .route("/healthz", get(probes::health))
        .route("/readyz", get(probes::readiness))
        .route("/metrics", get(probes::metrics));
    for file in files::FILES {
        router = router.route(file.path, get(async || file.response()));
    }
    for endpoint in ENDPOINTS {
        router = router.route(endpoint.path, post(move |request| endpoint.handle(request)));
    }
    let router = router
        .fallback(async || ApiError::NotFound)
        .method_not_allowed_fallback(async || ApiError::MethodNotAllowed)
        .layer(CatchPanicLayer::custom(|_| {
            ApiError::Internal.into_response()
        }));
    access::guard(router, &app.settings)
}

/// The route's name in logs and metrics. It is never the caller's own text, so the set of labels is fixed.
pub fn label(path: &str) -> &'static str {
    let others = ["/healthz", "/readyz", "/metrics"];
    let mut known = ENDPOINTS
        .iter()
        .map(|endpoint| endpoint.path)
        .chain(others)
        .chain(files::FILES.iter().map(|file| file.path));
    known.find(|known| *known == path).unwrap_or("other")
}
