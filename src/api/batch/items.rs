//! Splits a batch's body into its items.

use std::fmt;
use std::ops::Range;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::api::json::{self, AtMost};
use crate::api::{ApiError, RequestBudget};

pub(super) fn into_text(body: Vec<u8>, budget: &RequestBudget) -> Result<String, ApiError> {
    match String::from_utf8(body) {
        Ok(text) if !text.starts_with('\u{FEFF}') => Ok(text),
        Ok(mut text) => {
            text.remove(0);
            Ok(text)
        }
        Err(error) => {
            budget.usage.hold(2 * error.as_bytes().len())?;
            Ok(json::text(error.as_bytes(), 1)?.into_owned())
        }
    }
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
