//! Reads a request's JSON with serde, and names the field that is at fault.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{DecoderResult, UTF_8};
use serde::de::{DeserializeSeed, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::{RawValue, Value};

use super::ApiError;
use crate::text::printable;

/// The text of JSON that begins on this line of a file: UTF-8, unless its BOM says UTF-16.
pub fn text(bytes: &[u8], first_line: usize) -> Result<Cow<'_, str>, ApiError> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.strip_prefix('\u{FEFF}').unwrap_or(text).into());
    }
    // UTF-16 grows by at most a half.
    let mut text = String::with_capacity(bytes.len() * 3 / 2 + 8);
    let (result, _) = UTF_8
        .new_decoder()
        .decode_to_string_without_replacement(bytes, &mut text, true);
    if result == DecoderResult::InputEmpty {
        return Ok(text.into());
    }
    let line = first_line + text.matches('\n').count();
    let column = text.rsplit('\n').next().unwrap_or_default().len() + 1;
    Err(ApiError::InvalidJson {
        reason: format!("a byte that is not UTF-8 at line {line} column {column}"),
        line,
        column,
    })
}

/// Broken JSON anywhere in the body is reported before a wrong field.
pub fn parse_body<'a, T: Deserialize<'a>>(text: &'a str, query: &str) -> Result<T, ApiError> {
    check_syntax(text)?;
    refuse_query(query)?;
    parse_object(text)
}

/// The object that `text` begins with, and its length, in one pass. `None` if anything is wrong with it.
pub fn leading_object<'a, T: Deserialize<'a>>(text: &'a str) -> Option<(T, usize)> {
    let (value, length) = leading_value(text).filter(|_| text.starts_with('{'))?;
    // Our readers of strings let a control character through, which JSON allows only as white space.
    let object = &text[..length];
    let lowest = object.bytes().fold(u8::MAX, u8::min);
    (lowest >= b' ' || check_syntax(object).is_ok()).then_some((value, length))
}

pub fn leading_value<'a, T: Deserialize<'a>>(text: &'a str) -> Option<(T, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}

/// Without the white space that JSON allows at its start.
pub fn skip_space(text: &str) -> &str {
    text.trim_start_matches([' ', '\n', '\r', '\t'])
}

pub fn check_syntax(text: &str) -> Result<(), ApiError> {
    check_syntax_from(text, 1)
}

/// The same, for text that begins on this line of a file.
pub fn check_syntax_from(text: &str, first_line: usize) -> Result<(), ApiError> {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
        return Ok(());
    };
    let line = first_line + error.line() - 1;
    let column = error.column();
    Err(ApiError::InvalidJson {
        reason: format!("{} at line {line} column {column}", describe(&error)),
        line,
        column,
    })
}

pub fn refuse_query(query: &str) -> Result<(), ApiError> {
    match form_urlencoded::parse(query.as_bytes()).next() {
        None => Ok(()),
        Some((name, _)) => Err(ApiError::InvalidRequest(format!(
            "the query parameter `{}` cannot go with a JSON body; make it a field",
            printable(&name, 40)
        ))),
    }
}

/// A derived `Deserialize` would also take an array of the fields' values.
pub fn parse_object<'a, T: Deserialize<'a>>(valid_json: &'a str) -> Result<T, ApiError> {
    if !valid_json.trim_start().starts_with('{') {
        return Err(ApiError::InvalidRequest("expected an object".to_owned()));
    }
    parse_value(valid_json)
}

pub fn parse_value<'a, T: Deserialize<'a>>(valid_json: &'a str) -> Result<T, ApiError> {
    // Tracking the path allocates for every field, so only a failure is read again with it.
    serde_json::from_str(valid_json).or_else(|_| {
        let mut json = serde_json::Deserializer::from_str(valid_json);
        serde_path_to_error::deserialize(&mut json).map_err(|error| {
            let cause = describe(error.inner());
            ApiError::InvalidRequest(match error.path().iter().len() {
                0 => cause,
                _ => format!("`{}`: {cause}", printable(&error.path().to_string(), 60)),
            })
        })
    })
}

/// Without the line and column, which within a batch would count from the item.
pub fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    printable(cause, 400)
}

/// Reads a query as a JSON object is read, so that it gets the same checks.
pub fn parse_query<T: for<'a> Deserialize<'a>>(query: &str) -> Result<T, ApiError> {
    let members = form_urlencoded::parse(query.as_bytes()).map(|(name, value)| {
        let value = match (value.parse::<u64>(), value.parse::<bool>()) {
            (Ok(number), _) => Value::from(number),
            (_, Ok(flag)) => Value::from(flag),
            _ => Value::from(value),
        };
        format!("{}:{value}", Value::from(name))
    });
    parse_value(&format!("{{{}}}", members.collect::<Vec<_>>().join(",")))
}

/// Reads an array's entries, unparsed. With more than this many, it gives `None` and keeps none.
pub struct AtMost(pub usize);

impl<'a> DeserializeSeed<'a> for AtMost {
    type Value = Option<Vec<&'a RawValue>>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'a> Visitor<'a> for AtMost {
    type Value = Option<Vec<&'a RawValue>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut array: S) -> Result<Self::Value, S::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = array.next_element()? {
            if entries.len() == self.0 {
                IgnoredAny.visit_seq(array)?;
                return Ok(None);
            }
            entries.push(entry);
        }
        Ok(Some(entries))
    }
}
