//! Reads a whole request body before any reply is written: clients that send first and read later would
//! otherwise deadlock.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::Settings;
use crate::api::{ApiError, Work};

/// A body that arrives more slowly than this on average counts as stalled, or a trickle could last for ever.
const MIN_BYTES_PER_MS: usize = 1;

pub async fn read(mut body: Body, settings: &Settings, work: &Work) -> Result<Vec<u8>, ApiError> {
    let too_large = || ApiError::BodyTooLarge(settings.max_body_bytes);
    let stalled = || ApiError::RequestTimeout(settings.read_timeout_ms);
    if body.size_hint().lower() > settings.max_body_bytes as u64 {
        return Err(too_large());
    }
    let began = Instant::now();
    let mut bytes = Vec::new();
    while !body.is_end_stream() {
        let earned = began + Duration::from_millis((bytes.len() / MIN_BYTES_PER_MS) as u64);
        let frame = timeout_at(
            Instant::now().min(earned) + settings.read_timeout(),
            body.frame(),
        );
        let Some(frame) = frame.await.map_err(|_| stalled())? else {
            break;
        };
        if let Some(data) = frame.map_err(|_| stalled())?.data_ref() {
            if bytes.len() + data.len() > settings.max_body_bytes {
                return Err(too_large());
            }
            // Counted as it arrives, so that merely announcing a large body reserves nothing.
            work.hold(data.len())?;
            bytes.extend_from_slice(data);
        }
    }
    Ok(bytes)
}
