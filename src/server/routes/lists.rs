//! `/v1/languages` and `/v1/mistakes`. They never wait in a queue.

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};

use crate::grader::api::submit::{LanguagesReply, MistakesReply};
use crate::server::App;
use crate::server::context::RequestContext;
use crate::server::reply::declare_language;

pub async fn mistakes(Extension(context): Extension<Arc<RequestContext>>) -> Response {
    let mut response = Json(MistakesReply::new(context.locale)).into_response();
    declare_language(response.headers_mut(), context.locale);
    response
}

pub async fn languages(State(app): State<Arc<App>>) -> Response {
    match &app.runner {
        Some(runner) => Json(&runner.languages).into_response(),
        None => Json(LanguagesReply::default()).into_response(),
    }
}
