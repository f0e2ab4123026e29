//! Which handler serves which path, and who may call it.

mod files;
mod lists;
mod operations;
mod probes;
mod submit;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use axum::extract::Request;
use axum::http::Method;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, any, get, post};
use axum::{Extension, Router};
use futures_util::FutureExt;
use tower::Service;
use tower_http::catch_panic::CatchPanicLayer;

pub(super) use operations::ENDPOINTS;
use operations::Endpoint;

use super::context::RequestContext;
use super::{Settings, access};
use crate::api::ApiError;

struct Route {
    path: &'static str,
    handler: MethodRouter,
    needs_token: bool,
}

impl Route {
    /// It needs the token, unless it is made [`open`](Self::open).
    fn new(path: &'static str, handler: MethodRouter) -> Self {
        Self {
            path,
            handler: handler.fallback(async || ApiError::MethodNotAllowed),
            needs_token: true,
        }
    }

    fn open(self) -> Self {
        Self {
            needs_token: false,
            ..self
        }
    }
}

fn table() -> Vec<Route> {
    let mut routes = Vec::new();
    for endpoint in ENDPOINTS {
        let handler = post(move |Extension(context), request| endpoint.handle(request, context));
        routes.push(Route::new(endpoint.path, handler));
    }
    routes.extend([
        Route::new("/v1/submit", post(submit::handle)),
        Route::new("/v1/languages", get(lists::languages)),
        Route::new("/v1/mistakes", get(lists::mistakes)),
        // Relative, so that it works under a proxy's prefix too.
        Route::new("/docs/", get(async || Redirect::permanent("../docs"))).open(),
        Route::new("/metrics", get(probes::metrics)),
        Route::new("/healthz", get(probes::health)).open(),
        Route::new("/readyz", get(probes::readiness)).open(),
    ]);
    for file in files::FILES {
        routes.push(Route::new(file.path, get(async || file.response())).open());
    }
    routes
}

pub struct Routes {
    router: Router,
    paths: Vec<&'static str>,
    token: Option<String>,
    has_cors: bool,
}

impl Routes {
    pub fn new(settings: &Settings) -> Self {
        let mut router = Router::new();
        let mut paths = Vec::new();
        for Route {
            path,
            mut handler,
            needs_token,
        } in table()
        {
            if needs_token {
                handler = access::behind_token(handler, settings);
            }
            router = router.route(path, handler);
            paths.push(path);
        }

        // Without the token, a caller cannot even tell which operations exist.
        let no_operation = access::behind_token(any(async || ApiError::NotFound), settings);
        let router = router
            .route("/v1/{*rest}", no_operation)
            .fallback(async || ApiError::NotFound)
            .layer(CatchPanicLayer::custom(|_| {
                ApiError::Internal.into_response()
            }));
        Self {
            router: access::with_cors(router, settings),
            paths,
            token: settings.token.clone(),
            has_cors: !settings.cors_origins().is_empty(),
        }
    }

    pub async fn respond(&self, mut request: Request, context: Arc<RequestContext>) -> Response {
        if let Some(endpoint) = self.plain_call(&request) {
            let handling = AssertUnwindSafe(endpoint.handle(request, context));
            let result = handling.catch_unwind().await;
            return result.unwrap_or(Err(ApiError::Internal)).into_response();
        }
        request.extensions_mut().insert(context);
        // Boxed, so that a plain call does not carry its size.
        let Ok(response) = Box::pin(self.router.clone().call(request)).await;
        response
    }

    /// The operation that a request asks for, if the router would do nothing but call it. Its layers
    /// box and copy enough to cost a small solve a twentieth of its time.
    fn plain_call(&self, request: &Request) -> Option<&'static Endpoint> {
        let has_token = |token: &String| access::has_token(request.headers(), token);
        let is_allowed = self.token.as_ref().is_none_or(has_token);
        if request.method() != Method::POST || !is_allowed || self.has_cors {
            return None;
        }
        let path = request.uri().path();
        ENDPOINTS.iter().find(|endpoint| endpoint.path == path)
    }

    /// A route's name in logs and metrics: never the caller's own text, so that labels are few.
    pub fn label(&self, path: &str) -> &'static str {
        let known = self.paths.iter().find(|known| **known == path);
        known.unwrap_or(&"other")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_probes_and_fixed_files_are_open() {
        let open = table().into_iter().filter(|route| !route.needs_token);
        let is_file = |path: &&str| files::FILES.iter().any(|file| file.path == *path);
        let others: Vec<_> = open
            .map(|route| route.path)
            .filter(|path| !is_file(path))
            .collect();
        assert_eq!(others, ["/docs/", "/healthz", "/readyz"]);
    }
}
