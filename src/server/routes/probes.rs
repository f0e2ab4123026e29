//! What orchestrators and Prometheus ask. These never touch a queue.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Extension;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::api::ApiError;
use crate::server::exchange::Exchange;

pub async fn health(Extension(exchange): Extension<Arc<Exchange>>) -> Result<Response, ApiError> {
    if !exchange.app.pools.loads().all(|pool| pool.is_healthy) {
        return Err(ApiError::Internal);
    }
    Ok((
        [(header::CONTENT_TYPE, "application/json")],
        r#"{"status":"ok"}"#,
    )
        .into_response())
}

pub async fn readiness(exchange: Extension<Arc<Exchange>>) -> Result<Response, ApiError> {
    if exchange.app.draining.load(Relaxed) {
        return Err(ApiError::Overloaded("the server is shutting down"));
    }
    health(exchange).await
}

pub async fn metrics(
    Extension(exchange): Extension<Arc<Exchange>>,
) -> Result<impl IntoResponse, ApiError> {
    let app = &exchange.app;
    let text = app
        .metrics
        .render(&app.pools, &app.memory)
        .map_err(|_| ApiError::Internal)?;
    Ok((
        [(
            header::CONTENT_TYPE,
            "text/plain; version=0.0.4; charset=utf-8",
        )],
        text,
    ))
}
