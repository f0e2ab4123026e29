//! Splits a JSON object into its known fields, still unparsed.
//!
//! A derived `Deserialize` would take an array for an object, fail a whole batch on one item, and not say
//! which field has the wrong type.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use smallvec::{SmallVec, smallvec};

use super::ApiError;
use super::plain_json::{self, Raw};
use super::values::{FieldValue, Text};
use crate::text::printable;

/// A request type with more fields than this costs an allocation.
const INLINE_FIELDS: usize = 8;

pub struct Fields<'a> {
    names: &'static [&'static str],
    values: SmallVec<[Option<Raw<'a>>; INLINE_FIELDS]>,
    /// Present for a batch's item, which may have an `id` besides.
    id: Option<Option<Raw<'a>>>,
    /// The first unknown or repeated name. It is held back so that broken JSON after it is reported first.
    fault: Option<ApiError>,
}

impl<'a> Fields<'a> {
    fn new(names: &'static [&'static str]) -> Self {
        Self {
            names,
            values: smallvec![None; names.len()],
            id: None,
            fault: None,
        }
    }

    pub(super) fn of_body(
        text: &'a str,
        query: &str,
        names: &'static [&'static str],
    ) -> Result<Self, ApiError> {
        let mut fields = Self::new(names);
        fields.read(text)?;
        match form_urlencoded::parse(query.as_bytes()).next() {
            None => Ok(fields),
            Some((name, _)) => Err(ApiError::InvalidRequest(format!(
                "the query parameter `{}` cannot go with a JSON body, whose fields are {}",
                printable(&name, 40),
                fields.valid_names()
            ))),
        }
    }

    /// A batch item's `id`, which is given even if the rest is at fault.
    pub(super) fn of_item(
        text: &'a str,
        names: &'static [&'static str],
    ) -> (Option<Raw<'a>>, Result<Self, ApiError>) {
        let mut fields = Self {
            id: Some(None),
            ..Self::new(names)
        };
        let read = fields.read(text);
        (
            fields.id.flatten().filter(|id| id.get() != "null"),
            read.map(|()| fields),
        )
    }

    /// Writes a query as a JSON object, so that it can go through the same checks as a body.
    pub(super) fn query_as_json(query: &str) -> String {
        let members = form_urlencoded::parse(query.as_bytes()).map(|(name, value)| {
            let value = value
                .parse::<u64>()
                .map_or_else(|_| serde_json::Value::from(value), Into::into);
            format!("{}:{value}", serde_json::Value::from(name))
        });
        format!("{{{}}}", members.collect::<Vec<_>>().join(","))
    }

    fn read(&mut self, text: &'a str) -> Result<(), ApiError> {
        if plain_json::members(text, |name, value| self.add(name, value)).is_none() {
            self.read_generally(text)?;
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    fn read_generally(&mut self, text: &'a str) -> Result<(), ApiError> {
        // Forgets what the shortcut found before it gave up.
        *self = Self {
            id: self.id.and(Some(None)),
            ..Self::new(self.names)
        };
        if !text.trim_start().starts_with('{') {
            serde_json::from_str::<IgnoredAny>(text)?;
            return Err(ApiError::InvalidRequest(format!(
                "expected an object with the fields {}",
                self.valid_names()
            )));
        }
        let mut json = serde_json::Deserializer::from_str(text);
        json.deserialize_map(&mut *self)?;
        Ok(json.end()?)
    }

    fn add(&mut self, name: &str, value: Raw<'a>) {
        let slot = match self.names.iter().position(|known| *known == name) {
            Some(index) => Some(&mut self.values[index]),
            None => self.id.as_mut().filter(|_| name == "id"),
        };
        let problem = match slot.map(|slot| slot.replace(value)) {
            Some(None) => return,
            Some(Some(_)) => "repeated",
            None => "unknown",
        };
        if self.fault.is_none() {
            let name = printable(name, 40);
            let valid = self.valid_names();
            self.fault = Some(ApiError::InvalidRequest(format!(
                "{problem} field `{name}`; the valid ones are {valid}"
            )));
        }
    }

    fn valid_names(&self) -> String {
        let names = self.names.iter().chain(self.id.map(|_| &"id"));
        names
            .map(|name| format!("`{name}`"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// `null` is the same as left out.
    pub(super) fn raw(&self, name: &str) -> Option<Raw<'a>> {
        let index = self.names.iter().position(|known| *known == name)?;
        self.values[index].filter(|value| value.get() != "null")
    }

    pub(super) fn optional<T: FieldValue<'a>>(&self, name: &str) -> Result<Option<T>, ApiError> {
        self.raw(name).map(|raw| parse(name, raw)).transpose()
    }

    pub(super) fn required<T: FieldValue<'a>>(&self, name: &str) -> Result<T, ApiError> {
        let missing =
            || ApiError::InvalidRequest(format!("the field `{name}` is required: {}", T::EXPECTED));
        self.optional(name)?.ok_or_else(missing)
    }
}

pub(super) fn parse<'a, T: FieldValue<'a>>(name: &str, raw: Raw<'a>) -> Result<T, ApiError> {
    T::parse(raw).ok_or_else(|| {
        ApiError::InvalidRequest(format!(
            "`{name}` must be {}, not {}",
            T::EXPECTED,
            printable(raw.get(), 40)
        ))
    })
}

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((Text(name), value)) = map.next_entry()? {
            self.add(&name, value);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_may_have_any_number_of_fields() {
        let names = &["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];
        let fields = Fields::of_body(r#"{"g": 7, "j": 10}"#, "", names).unwrap();
        assert_eq!(fields.required("g"), Ok(7_u64));
        assert_eq!(fields.required("j"), Ok(10_u64));
    }
}
