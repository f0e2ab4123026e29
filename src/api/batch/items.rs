//! The JSON of a batch: where its items stand, and the result of each.

use std::borrow::Cow;

use std::ops::Range;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::api::fields::{self, Fields};
use crate::api::output::Output;
use crate::api::values::{FieldValue, List};
use crate::api::{ApiError, ErrorBody, Operation, Work};

pub(super) fn into_text(mut body: Vec<u8>, work: &Work) -> Result<String, ApiError> {
    let bom = match work.decode(&body)? {
        Cow::Borrowed(text) => body.len() - text.len(),
        Cow::Owned(text) => return Ok(text),
    };
    body.drain(..bom);
    String::from_utf8(body).map_err(|_| ApiError::Internal)
}

/// Where each item stands in `text`.
pub(super) fn split(text: &str, query: &str, work: &Work) -> Result<Vec<Range<usize>>, ApiError> {
    let list: List<'_> = Fields::of_body(text, query, &["items"])?.required("items")?;
    let items = list
        .entries(work.limits.max_batch_items)
        .ok_or_else(|| work.limits.too_many("the number of items"))?;
    work.hold(size_of_val(&items[..]))?;

    let range_of = |item: &RawValue| {
        let start = item.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + item.get().len()
    };
    Ok(items.into_iter().map(range_of).collect())
}

pub(super) fn run_item<O: Operation>(
    item: &str,
    work: &Work,
    output: &mut Output<'_>,
) -> Result<(), ApiError> {
    let (raw_id, fields) = Fields::of_item(item, O::FIELDS);
    let id = match raw_id.map(|raw| fields::parse("id", raw)) {
        None => None,
        Some(Ok(Id(id))) => Some(id),
        Some(Err(error)) => return write_error(None, error, work, output),
    };
    let operation = match fields.and_then(|fields| O::from_fields(&fields, &work.limits)) {
        Ok(operation) => operation,
        Err(error) => return write_error(id, error, work, output),
    };
    match operation.run(work) {
        Ok(body) => output.json(&WithId { id, body }),
        Err(error) => write_error(id, error, work, output),
    }
}

fn write_error(
    id: Option<&RawValue>,
    error: ApiError,
    work: &Work,
    output: &mut Output<'_>,
) -> Result<(), ApiError> {
    // What is not the item's own fault fails the whole request, so that a 200 hides nothing a retry would mend.
    let is_over_reply_limit = matches!(
        error,
        ApiError::LimitExceeded {
            setting: "max-reply-bytes",
            ..
        }
    );
    if error.status() >= 500 || is_over_reply_limit {
        return Err(error);
    }
    output.json(&WithId {
        id,
        body: ItemError {
            error: error.body(None, work.locale),
        },
    })
}

/// Echoed as it was written, so that no long integer loses digits.
struct Id<'a>(&'a RawValue);

impl<'a> FieldValue<'a> for Id<'a> {
    const EXPECTED: &'static str = "a string or an integer";

    fn parse(raw: &'a RawValue) -> Option<Self> {
        let is_id = raw.get().starts_with('"')
            || raw
                .get()
                .parse::<f64>()
                .is_ok_and(|number| number.fract() == 0.0);
        is_id.then_some(Self(raw))
    }
}

#[derive(Serialize)]
struct WithId<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    body: T,
}

/// An item that was at fault itself.
#[derive(Serialize, utoipa::ToSchema)]
pub struct ItemError<'a> {
    error: ErrorBody<'a>,
}
