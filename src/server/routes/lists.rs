//! The `/v1` routes that only list things. These never touch a queue.

use std::sync::Arc;

use axum::Extension;
use axum::response::Response;

use crate::api::ApiError;
use crate::api::submit::{LanguagesReply, MistakesReply};
use crate::server::exchange::Exchange;
use crate::server::reply::{declare_language, small_json};

pub async fn mistakes(Extension(exchange): Extension<Arc<Exchange>>) -> Result<Response, ApiError> {
    let mut response = small_json(&MistakesReply::new(exchange.locale))?;
    declare_language(response.headers_mut(), exchange.locale);
    Ok(response)
}

pub async fn languages(
    Extension(exchange): Extension<Arc<Exchange>>,
) -> Result<Response, ApiError> {
    match &exchange.app.judge {
        Some(judge) => small_json(&judge.languages),
        None => small_json(&LanguagesReply::default()),
    }
}
