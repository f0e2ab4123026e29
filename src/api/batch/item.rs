//! One request among many, with its `id`: an item of a batch, or a line of JSON Lines.

use serde::Serialize;
use serde::de::IgnoredAny;

use super::id::{Id, Labelled};
use crate::api::reply_writer::ReplyWriter;
use crate::api::{ApiError, ErrorBody, Operation, RequestBudget, json};
use crate::locale::Locale;

pub struct Item<'a, O> {
    id: Option<Id<'a>>,
    pub request: Result<O, ApiError>,
}

/// An item that was at fault itself.
#[derive(Serialize, utoipa::ToSchema)]
pub struct ItemError<'a> {
    error: ErrorBody<'a>,
}

impl<'a, O: Operation> Item<'a, O> {
    pub(super) fn parse(valid_json: &'a str) -> Self {
        match json::parse_object(valid_json) {
            Ok(Labelled { id, value }) => Self {
                id,
                request: Ok(value),
            },
            Err(error) => Self {
                id: Id::of_item(valid_json),
                request: Err(error),
            },
        }
    }

    /// The item that `text` begins with, and its length. `None` if that is not JSON. Only a bad item is
    /// scanned again, for its error.
    pub(super) fn leading(text: &'a str) -> Option<(Self, usize)> {
        if let Some((Labelled { id, value }, length)) = json::leading_object(text) {
            let request = Ok(value);
            return Some((Self { id, request }, length));
        }
        let (IgnoredAny, length) = json::leading_value(text)?;
        Some((Self::parse(&text[..length]), length))
    }

    /// Reads text that begins on this line of a file, and may not be JSON at all.
    pub fn read(text: &'a str, first_line: usize) -> Self {
        if let Some((item, length)) = Self::leading(text)
            && json::skip_space(&text[length..]).is_empty()
        {
            return item;
        }
        match json::check_syntax_from(text, first_line) {
            Ok(()) => Self::parse(text),
            Err(error) => Self::unreadable(error),
        }
    }

    pub fn unreadable(error: ApiError) -> Self {
        Self {
            id: None,
            request: Err(error),
        }
    }

    /// Runs it, and gives its result as JSON.
    pub fn answer(&self, budget: &RequestBudget) -> Result<Vec<u8>, ApiError> {
        let mut writer = ReplyWriter::new(budget);
        self.write_result(budget, &mut writer)?;
        writer.finish()
    }

    pub(super) fn write_result(
        &self,
        budget: &RequestBudget,
        writer: &mut ReplyWriter<'_>,
    ) -> Result<(), ApiError> {
        let request = self.request.as_ref().map_err(Clone::clone)?;
        writer.json(&Labelled {
            id: self.id,
            value: request.run(budget)?,
        })
    }

    /// What stands in the place of its result.
    pub fn failure(&self, error: &'a ApiError, locale: Locale) -> impl Serialize + use<'a, O> {
        Labelled {
            id: self.id,
            value: ItemError {
                error: error.body(None, locale),
            },
        }
    }
}
