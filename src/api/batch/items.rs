//! The JSON of a batch: where its items stand, and the result of each.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::api::fields::{self, Fields};
use crate::api::output::Output;
use crate::api::values::FieldValue;
use crate::api::{ApiError, ErrorBody, Operation, Work};
use crate::puzzle::read::decode;

pub(super) fn into_text(mut body: Vec<u8>, work: &Work) -> Result<String, ApiError> {
    let bom = match decode(&body) {
        Cow::Borrowed(text) => body.len() - text.len(),
        Cow::Owned(text) => {
            return work
                .hold(text.len().saturating_sub(body.len()))
                .map(|()| text);
        }
    };
    body.drain(..bom);
    String::from_utf8(body).map_err(|_| ApiError::Internal)
}

/// Where each item stands in `text`.
pub(super) fn split(text: &str, query: &str, work: &Work) -> Result<Vec<Range<usize>>, ApiError> {
    let Items(items) = Fields::of_body(text, query, &["items"])?.required("items")?;
    let splitter = Splitter {
        text,
        max_items: work.limits.max_batch_items,
    };
    let ranges = serde_json::Deserializer::from_str(items.get()).deserialize_seq(splitter);
    let ranges = ranges.map_err(|_| work.limits.too_many("the number of items"))?;
    work.hold(size_of_val(&ranges[..]))?;
    Ok(ranges)
}

struct Items<'a>(&'a RawValue);

impl<'a> FieldValue<'a> for Items<'a> {
    const EXPECTED: &'static str = "an array of requests";

    fn parse(raw: &'a RawValue) -> Option<Self> {
        raw.get().starts_with('[').then_some(Self(raw))
    }
}

/// Its input is known to be a valid array, so it fails only on too many items.
struct Splitter<'a> {
    text: &'a str,
    max_items: usize,
}

impl<'a> Visitor<'a> for Splitter<'a> {
    type Value = Vec<Range<usize>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Items::EXPECTED)
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        let mut ranges = Vec::new();
        while let Some(item) = items.next_element::<&RawValue>()? {
            if ranges.len() == self.max_items {
                return Err(serde::de::Error::custom("too many items"));
            }
            let start = item.get().as_ptr().addr() - self.text.as_ptr().addr();
            ranges.push(start..start + item.get().len());
        }
        Ok(ranges)
    }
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
    if error.status() >= 500 {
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
