//! The files inside the binary: the playground, the API page and the OpenAPI document.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::api::ApiError;

/// Nothing inline, and nothing from another host. Swagger UI's icons are `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct File {
    pub path: &'static str,
    name: &'static str,
    /// `None` for a file of Swagger UI.
    text: Option<&'static str>,
}

macro_rules! page {
    ($name:literal) => {
        page!(concat!("/assets/", $name), $name)
    };
    ($path:expr, $name:literal) => {
        File {
            path: $path,
            name: $name,
            text: Some(include_str!(concat!("../page/", $name))),
        }
    };
}

pub const FILES: &[File] = &[
    page!("/", "index.html"),
    page!("style.css"),
    page!("icon.svg"),
    page!("api.js"),
    page!("board.js"),
    page!("dom.js"),
    page!("drawing.js"),
    page!("game.js"),
    page!("judge.js"),
    page!("main.js"),
    page!("player.js"),
    page!("share.js"),
    page!("steering.js"),
    page!("/docs", "docs.html"),
    page!("docs.js"),
    File {
        path: "/assets/swagger-ui.css",
        name: "swagger-ui.css",
        text: None,
    },
    File {
        path: "/assets/swagger-ui-bundle.js",
        name: "swagger-ui-bundle.js",
        text: None,
    },
    File {
        path: "/openapi.yaml",
        name: "openapi.yaml",
        text: Some(include_str!("../../../openapi.yaml")),
    },
];

impl File {
    pub fn response(&self) -> Result<Response, ApiError> {
        let content_type = match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "application/yaml",
        };
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        Ok((headers, self.bytes().ok_or(ApiError::Internal)?).into_response())
    }

    fn bytes(&self) -> Option<Bytes> {
        match self.text {
            Some(text) => Some(text.into()),
            None => Some(Bytes::from_owner(
                utoipa_swagger_ui::serve(self.name, Arc::default())
                    .ok()??
                    .bytes,
            )),
        }
    }
}
