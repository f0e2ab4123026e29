//! Splits a batch's body into its items, and writes the result or the error of each.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::id::{Id, Labelled};
use crate::api::json::{self, AtMost};
use crate::api::reply_writer::ReplyWriter;
use crate::api::{ApiError, ErrorBody, Operation, RequestBudget};

pub(super) fn into_text(mut body: Vec<u8>, budget: &RequestBudget) -> Result<String, ApiError> {
    let bom = match budget.decode(&body)? {
        Cow::Borrowed(text) => body.len() - text.len(),
        Cow::Owned(text) => return Ok(text),
    };
    body.drain(..bom);
    String::from_utf8(body).map_err(|_| ApiError::Internal)
}

/// Where each item stands in `text`.
pub(super) fn split(
    text: &str,
    query: &str,
    budget: &RequestBudget,
) -> Result<Vec<Range<usize>>, ApiError> {
    let mut body = serde_json::Deserializer::from_str(text);
    let items = body.deserialize_map(BatchVisitor {
        max_items: budget.limits.max_batch_items,
    });
    let items = match items.and_then(|items| body.end().map(|()| items)) {
        Ok(items) => items,
        Err(error) => {
            json::check_syntax(text)?;
            return Err(ApiError::InvalidRequest(json::describe(&error)));
        }
    };
    json::refuse_query(query)?;
    let items = items.ok_or_else(|| budget.limits.too_many("the number of items"))?;
    budget.usage.hold(size_of_val(&items[..]))?;

    let range_of = |item: &RawValue| {
        let start = item.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + item.get().len()
    };
    Ok(items.into_iter().map(range_of).collect())
}

/// Not derived, since the limit on the items is a setting.
struct BatchVisitor {
    max_items: usize,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum BatchField {
    Items,
}

impl<'a> Visitor<'a> for BatchVisitor {
    type Value = Option<Vec<&'a RawValue>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with the field `items`")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let Some(BatchField::Items) = map.next_key()? else {
            return Err(Error::missing_field("items"));
        };
        let items = map.next_value_seed(AtMost(self.max_items));
        let items = items.map_err(|error| Error::custom(format_args!("`items`: {error}")))?;
        match map.next_key()? {
            Some(BatchField::Items) => Err(Error::duplicate_field("items")),
            None => Ok(items),
        }
    }
}

pub(super) fn run_item<O: Operation>(
    item: &str,
    budget: &RequestBudget,
    writer: &mut ReplyWriter<'_>,
) -> Result<(), ApiError> {
    let error = match json::parse_object::<Labelled<'_, O>>(item) {
        Ok(Labelled { id, value }) => match value.run(budget) {
            Ok(reply) => return writer.json(&Labelled { id, value: reply }),
            Err(error) => error,
        },
        Err(error) => error,
    };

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
    budget.usage.record_failed_item(error.code());
    let error = error.body(None, budget.locale);
    writer.json(&Labelled {
        id: Id::of_item(item),
        value: ItemError { error },
    })
}

/// An item that was at fault itself.
#[derive(Serialize, utoipa::ToSchema)]
pub struct ItemError<'a> {
    error: ErrorBody<'a>,
}
