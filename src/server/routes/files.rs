//! The files inside the binary: the playground, the API page and the OpenAPI document.

use std::sync::{Arc, LazyLock};

use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use include_dir::{Dir, File, include_dir};

use super::Route;
use crate::api::ApiError;

pub static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/server/page");
const OPENAPI: &str = include_str!("../../../openapi.yaml");

/// Nothing inline, and nothing from another host. Swagger UI's icons are `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn routes() -> Vec<Route> {
    let mut routes = vec![
        text("/openapi.yaml", OPENAPI),
        Route::file("/openapi.json", get(openapi_json)),
        // Relative, so that it works under a proxy's prefix too.
        Route::file("/docs/", get(async || Redirect::permanent("../docs"))),
    ];
    for file in files_in(&PAGE) {
        let name = file.path().to_str().unwrap_or_default();
        let path = match name {
            "index.html" => "/",
            "docs.html" => "/docs",
            _ => format!("/assets/{name}").leak(),
        };
        routes.push(Route::file(
            path,
            get(async move || respond(name, file.contents())),
        ));
    }
    for path in ["/assets/swagger-ui.css", "/assets/swagger-ui-bundle.js"] {
        routes.push(Route::file(
            path,
            get(move || swagger_ui(&path["/assets/".len()..])),
        ));
    }
    routes
}

pub fn text(path: &'static str, contents: &'static str) -> Route {
    Route::file(path, get(async move || respond(path, contents)))
}

pub fn files_in(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder
        .files()
        .chain(folder.dirs().flat_map(files_in))
        .collect()
}

async fn openapi_json() -> Result<Response, ApiError> {
    static JSON: LazyLock<Option<String>> = LazyLock::new(|| {
        let document: yaml_serde::Value = yaml_serde::from_str(OPENAPI).ok()?;
        serde_json::to_string(&document).ok()
    });
    Ok(respond(
        "openapi.json",
        JSON.as_deref().ok_or(ApiError::Internal)?,
    ))
}

async fn swagger_ui(name: &'static str) -> Result<Response, ApiError> {
    let file = utoipa_swagger_ui::serve(name, Arc::default())
        .ok()
        .flatten();
    Ok(respond(name, file.ok_or(ApiError::Internal)?.bytes))
}

fn respond(name: &str, contents: impl IntoResponse) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        Some("yaml") => "application/yaml",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, contents).into_response()
}
