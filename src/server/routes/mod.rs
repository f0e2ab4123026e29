//! Which handler serves which path, and who may call it.

pub mod files;
pub mod operations;
mod probes;
mod route;
pub mod table;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::any;
use tower::util::option_layer;
use tower_http::catch_panic::CatchPanicLayer;

use super::App;
use super::access::{cors, require_token};
use super::observe::observe;
use crate::api::ApiError;
pub use route::Route;

/// The solver's routes, and these others.
pub fn router(app: Arc<App>, others: Vec<Route>) -> Router {
    let routes = table::routes()
        .into_iter()
        .chain(files::routes())
        .chain(others);
    let (open, guarded): (Vec<_>, _) = routes.partition(|route| route.is_open);
    let [open, guarded] = [open, guarded].map(|routes| {
        let add = |router: Router<_>, route: Route| router.route(route.path, route.handler);
        let router = routes.into_iter().fold(Router::new(), add);
        router.method_not_allowed_fallback(async || ApiError::MethodNotAllowed)
    });

    // Without the token, a caller cannot even tell which operations exist.
    let mut api = guarded.route("/v1/{*rest}", any(async || ApiError::NotFound));
    if let Some(tokens) = app.tokens.clone() {
        api = api.route_layer(from_fn_with_state(tokens, require_token));
    }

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
