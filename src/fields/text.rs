//! Strings, read so that no character in them is an error.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// A JSON string in which each lone surrogate reads as U+FFFD, where serde_json would refuse it.
///
/// This way of reading lets control characters through, so the JSON's syntax must be checked first.
pub struct Text<'a>(pub Cow<'a, str>);

impl Text<'_> {
    /// For `deserialize_with`.
    pub fn owned<'a, D: Deserializer<'a>>(deserializer: D) -> Result<String, D::Error> {
        Ok(Text::deserialize(deserializer)?.0.into_owned())
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Text<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(
            match deserializer.deserialize_bytes(BytesVisitor { takes_cells: false })? {
                Cow::Borrowed(bytes) => Self(replace_surrogates(bytes)),
                Cow::Owned(bytes) => Self(replace_surrogates(&bytes).into_owned().into()),
            },
        )
    }
}

/// A row is a string, or an array of one-character strings.
pub(super) struct Row<'a>(pub Cow<'a, [u8]>);

impl<'a> Deserialize<'a> for Row<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_bytes(BytesVisitor { takes_cells: true })
            .map(Row)
    }
}

struct BytesVisitor {
    takes_cells: bool,
}

impl<'a> Visitor<'a> for BytesVisitor {
    type Value = Cow<'a, [u8]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Self::Value, E> {
        Ok(bytes.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(bytes.to_vec().into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        self.visit_bytes(text.as_bytes())
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut cells: S) -> Result<Self::Value, S::Error> {
        if !self.takes_cells {
            return Err(Error::invalid_type(Unexpected::Seq, &self));
        }
        let mut row = String::new();
        while let Some(Text(cell)) = cells.next_element()? {
            let not_a_cell = |_| Error::invalid_value(Unexpected::Str(&cell), &"one character");
            row.push(cell.parse().map_err(not_a_cell)?);
        }
        Ok(row.into_bytes().into())
    }
}

/// serde_json writes a lone surrogate as three invalid bytes, of which the first is 0xED.
pub(super) fn replace_surrogates(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(
            chunk
                .invalid()
                .starts_with(&[0xED])
                .then_some(char::REPLACEMENT_CHARACTER),
        );
    }
    text.into()
}
