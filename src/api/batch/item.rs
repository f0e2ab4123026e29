//! One request among many, with its `id`: an item of a batch, or a line of JSON Lines.

use serde::Serialize;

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

    /// Reads text that begins on this line of a file, and may not be JSON at all.
    pub fn read(text: &'a str, first_line: usize) -> Self {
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
