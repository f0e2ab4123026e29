//! `/healthz`, `/readyz` and `/metrics`. They never wait in a queue.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::ApiError;
use crate::server::{App, VERSION};

const PROMETHEUS_TEXT: &str = "text/plain; version=0.0.4; charset=utf-8";

#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
}

pub async fn health(State(app): State<Arc<App>>) -> Result<Json<Health>, ApiError> {
    if !app.pools.loads().all(|pool| pool.is_healthy) {
        return Err(ApiError::Internal);
    }
    Ok(Json(Health {
        status: "ok",
        version: VERSION,
    }))
}

pub async fn readiness(app: State<Arc<App>>) -> Result<Json<Health>, ApiError> {
    if app.draining.load(Relaxed) {
        return Err(ApiError::Overloaded("the server is shutting down"));
    }
    health(app).await
}

pub async fn metrics(State(app): State<Arc<App>>) -> Result<impl IntoResponse, ApiError> {
    let text = app
        .metrics
        .render(&app.pools, app.resources.inflight_bytes());
    let text = text.map_err(|_| ApiError::Internal)?;
    Ok(([(header::CONTENT_TYPE, PROMETHEUS_TEXT)], text))
}
