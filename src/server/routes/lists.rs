//! The `/v1` routes that only list things. These never touch a queue.

use std::sync::Arc;

use axum::Extension;
use axum::response::Response;

use crate::api::ApiError;
use crate::api::submit::{LanguagesReply, MistakesReply};
use crate::server::context::RequestContext;
use crate::server::reply::{declare_language, small_json};

pub async fn mistakes(
    Extension(context): Extension<Arc<RequestContext>>,
) -> Result<Response, ApiError> {
    let mut response = small_json(&MistakesReply::new(context.locale))?;
    declare_language(response.headers_mut(), context.locale);
    Ok(response)
}

pub async fn languages(
    Extension(context): Extension<Arc<RequestContext>>,
) -> Result<Response, ApiError> {
    match &context.app.runner {
        Some(runner) => small_json(&runner.languages),
        None => small_json(&LanguagesReply::default()),
    }
}
