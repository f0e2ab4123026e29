//! What orchestrators and Prometheus ask. These never touch a queue.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Extension;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::api::ApiError;
use crate::server::context::RequestContext;

pub async fn health(
    Extension(context): Extension<Arc<RequestContext>>,
) -> Result<Response, ApiError> {
    if !context.app.pools.loads().all(|pool| pool.is_healthy) {
        return Err(ApiError::Internal);
    }
    Ok((
        [(header::CONTENT_TYPE, "application/json")],
        r#"{"status":"ok"}"#,
    )
        .into_response())
}

pub async fn readiness(context: Extension<Arc<RequestContext>>) -> Result<Response, ApiError> {
    if context.app.draining.load(Relaxed) {
        return Err(ApiError::Overloaded("the server is shutting down"));
    }
    health(context).await
}

pub async fn metrics(
    Extension(context): Extension<Arc<RequestContext>>,
) -> Result<impl IntoResponse, ApiError> {
    let app = &context.app;
    let text = app
        .metrics
        .render(&app.pools, app.resources.inflight_bytes())
        .map_err(|_| ApiError::Internal)?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "text/plain; version=0.0.4; charset=utf-8",
        )],
        text,
    ))
}
