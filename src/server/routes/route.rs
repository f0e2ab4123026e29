//! A route, declared once for both the router and the OpenAPI document.
//!
//! utoipa-axum is not used: it describes one concrete handler at a time and at run time, while ours are
//! generic over their request, and the document's examples come from really running them in a test.

use std::sync::Arc;

use axum::routing::{MethodRouter, get, post};
use utoipa::ToSchema;

use super::operations;
use crate::api::Operation;
use crate::api::picture::PictureRequest;
use crate::server::App;
#[cfg(test)]
use crate::server::openapi::{self, Describe};

pub type Handler = MethodRouter<Arc<App>>;

#[cfg_attr(
    not(test),
    expect(dead_code, reason = "only the document has the words")
)]
pub struct Route {
    pub path: &'static str,
    pub handler: Handler,
    /// Whether it is served without the token.
    pub is_open: bool,
    pub summary: &'static str,
    pub details: &'static str,
    /// A request, or a batch's items, as YAML. `$BOARD` stands for the manual's usual board.
    pub example: &'static str,
    #[cfg(test)]
    pub describe: Option<Describe>,
}

/// Only a test writes the document, so only a test's build has the code that describes a route.
macro_rules! route {
    ($path:expr, $handler:expr, $describe:expr) => {
        Route {
            path: $path,
            handler: $handler,
            is_open: false,
            summary: "",
            details: "",
            example: "null",
            #[cfg(test)]
            describe: $describe,
        }
    };
}

#[allow(
    clippy::extra_unused_type_parameters,
    reason = "the document uses them"
)]
impl Route {
    pub fn post<O: Operation>(path: &'static str) -> Self {
        route!(
            path,
            post(operations::single::<O>),
            Some(openapi::post::<O>)
        )
    }

    /// With its fields in the query, so that it can be cached.
    pub fn get<O: Operation>(path: &'static str) -> Self {
        route!(
            path,
            get(operations::cacheable::<O>),
            Some(openapi::get::<O>)
        )
    }

    pub fn batch<O: Operation>(path: &'static str) -> Self {
        route!(
            path,
            post(operations::batch::<O>),
            Some(openapi::batch::<O>)
        )
    }

    pub fn picture<P: PictureRequest>(path: &'static str) -> Self {
        route!(
            path,
            get(operations::picture::<P>),
            Some(openapi::picture::<P>)
        )
    }

    /// A `POST` with a handler of its own. Its example is not run.
    pub fn post_with<Request: ToSchema, Reply: ToSchema>(
        path: &'static str,
        handler: Handler,
    ) -> Self {
        route!(path, handler, Some(openapi::post_with::<Request, Reply>))
    }

    /// A `GET` that takes nothing, and never waits in a queue.
    pub fn get_with<Reply: ToSchema>(path: &'static str, handler: Handler) -> Self {
        route!(path, handler, Some(openapi::get_with::<Reply>))
    }

    /// A part of a page, which is no part of the API.
    pub fn file(path: &'static str, handler: Handler) -> Self {
        route!(path, handler, None).open()
    }

    pub fn open(self) -> Self {
        let is_open = true;
        Self { is_open, ..self }
    }

    pub fn summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    pub fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    pub fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }
}
