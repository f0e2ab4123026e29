//! Which handler serves which path, and who may call it.

mod files;
mod lists;
pub mod operations;
mod probes;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{any, get, post};
use tower::util::option_layer;
use tower_http::catch_panic::CatchPanicLayer;

use super::App;
use super::access::{cors, require_token};
use super::observe::observe;
use crate::api::ApiError;
use crate::api::analyze::AnalyzeRequest;
use crate::api::generate::GenerateRequest;
use crate::api::picture::{ReplayPicture, SolvePicture};
use crate::api::replay::ReplayRequest;
use crate::api::solve::SolveRequest;
use crate::api::verify::VerifyRequest;
use crate::grader::api::grade::GradeRequest;
use crate::grader::api::suite::SuiteRequest;
use crate::grader::service::submit;
use operations::{batch, cacheable, picture, single};

pub fn router(app: Arc<App>) -> Router {
    let mut api = Router::new()
        .route(
            "/v1/solve",
            post(single::<SolveRequest>).get(cacheable::<SolveRequest>),
        )
        .route("/v1/solve.svg", get(picture::<SolvePicture>))
        .route("/v1/solve/batch", post(batch::<SolveRequest>))
        .route("/v1/replay", post(single::<ReplayRequest>))
        .route("/v1/replay.svg", get(picture::<ReplayPicture>))
        .route("/v1/verify", post(single::<VerifyRequest>))
        .route("/v1/verify/batch", post(batch::<VerifyRequest>))
        .route(
            "/v1/analyze",
            post(single::<AnalyzeRequest>).get(cacheable::<AnalyzeRequest>),
        )
        .route("/v1/generate", post(single::<GenerateRequest>))
        .route("/v1/suite", post(single::<SuiteRequest>))
        .route("/v1/grade", post(single::<GradeRequest>))
        .route("/v1/grade/batch", post(batch::<GradeRequest>))
        .route("/v1/submit", post(submit::submit))
        .route("/v1/languages", get(lists::languages))
        .route("/v1/mistakes", get(lists::mistakes))
        .route("/metrics", get(probes::metrics))
        .method_not_allowed_fallback(async || ApiError::MethodNotAllowed)
        // Without the token, a caller cannot even tell which operations exist.
        .route("/v1/{*rest}", any(async || ApiError::NotFound));
    if let Some(token) = app.settings.token.as_deref() {
        api = api.route_layer(from_fn_with_state(Arc::from(token), require_token));
    }

    let open = files::router()
        .route("/healthz", get(probes::health))
        .route("/readyz", get(probes::readiness))
        .method_not_allowed_fallback(async || ApiError::MethodNotAllowed);

    let origins = app.settings.cors_origins();
    api.merge(open)
        .fallback(async || ApiError::NotFound)
        .layer((
            from_fn_with_state(app.clone(), observe),
            // Outside the token, since a preflight has none and a page must be able to read the 401.
            option_layer((!origins.is_empty()).then(|| cors(origins))),
            CatchPanicLayer::custom(|_| ApiError::Internal.into_response()),
        ))
        .with_state(app)
}
