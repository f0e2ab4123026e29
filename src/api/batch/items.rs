//! The JSON of a batch: where its items stand, and the result of each.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;

use crate::api::fields::{self, Fields};
use crate::api::output::Output;
use crate::api::plain_json::Raw;
use crate::api::values::{FieldValue, List, entries_of};
use crate::api::{ApiError, ErrorBody, Operation, RequestBudget};

const JSON_SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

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
    let most = budget.limits.max_batch_items;
    let items = match plain_items(text, most) {
        Some(items) if query.is_empty() => items,
        _ => {
            let list: List<'_> = Fields::of_body(text, query, &["items"])?.required("items")?;
            list.entries(most)
                .ok_or_else(|| budget.limits.too_many("the number of items"))?
        }
    };
    budget.usage.hold(size_of_val(&items[..]))?;

    let range_of = |item: Raw<'_>| {
        let start = item.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + item.get().len()
    };
    Ok(items.into_iter().map(range_of).collect())
}

/// Reads a faultless `{"items": [...]}` in one pass, where the reader that names faults takes two.
fn plain_items(text: &str, most: usize) -> Option<Vec<Raw<'_>>> {
    let mut rest = text.trim_end_matches(JSON_SPACE).strip_suffix('}')?;
    for token in ["{", "\"items\"", ":"] {
        rest = rest.trim_start_matches(JSON_SPACE).strip_prefix(token)?;
    }
    entries_of(rest, most)
}

pub(super) fn run_item<O: Operation>(
    item: &str,
    budget: &RequestBudget,
    output: &mut Output<'_>,
) -> Result<(), ApiError> {
    let (raw_id, fields) = Fields::of_item(item, O::FIELDS);
    let id = match raw_id.map(|raw| fields::parse("id", raw)) {
        None => None,
        Some(Ok(Id(id))) => Some(id),
        Some(Err(error)) => return write_error(None, error, budget, output),
    };
    let operation = match fields.and_then(|fields| O::from_fields(&fields, &budget.limits)) {
        Ok(operation) => operation,
        Err(error) => return write_error(id, error, budget, output),
    };
    match operation.run(budget) {
        Ok(body) => output.reply_with_id(id, &body),
        Err(error) => write_error(id, error, budget, output),
    }
}

fn write_error(
    id: Option<Raw<'_>>,
    error: ApiError,
    budget: &RequestBudget,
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
    let error = error.body(None, budget.locale);
    output.reply_with_id(id, &ItemError { error })
}

/// Echoed as it was written, so that no long integer loses digits.
struct Id<'a>(Raw<'a>);

impl<'a> FieldValue<'a> for Id<'a> {
    const EXPECTED: &'static str = "a string or an integer";

    fn parse(raw: Raw<'a>) -> Option<Self> {
        let is_id = raw.get().starts_with('"')
            || raw
                .get()
                .parse::<f64>()
                .is_ok_and(|number| number.fract() == 0.0);
        is_id.then_some(Self(raw))
    }
}

/// An item that was at fault itself.
#[derive(Serialize, utoipa::ToSchema)]
pub struct ItemError<'a> {
    error: ErrorBody<'a>,
}

#[cfg(test)]
mod tests {
    use super::plain_items;

    #[test]
    fn the_shortcut_takes_only_a_faultless_body() {
        let count = |text| plain_items(text, 2).map(|items| items.len());
        assert_eq!(count(" { \"items\" : [ {}, 1 ] }\n"), Some(2));
        for faulty in [
            r#"{"items": [1, 2, 3]}"#,
            r#"{"items": [1], "items": [2]}"#,
            r#"{"items": [1]}}"#,
            r#"{"items": [1,]}"#,
            r#"{"items": {}}"#,
        ] {
            assert_eq!(count(faulty), None, "{faulty}");
        }
    }
}
