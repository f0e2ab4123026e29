//! The values of a request's or a task's fields that serde cannot read by itself.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use smallvec::SmallVec;

use crate::generate::Generator;
use crate::judge::Problem;
use crate::puzzle::read::clean;
use crate::puzzle::{Board, BoardError, MAX_SIDE, SMALL_SIDE};

/// The largest whole number that every JSON reader keeps exact.
pub const MAX_WHOLE: u64 = (1 << 53) - 1;

/// A whole number. Spreadsheets and some languages write 10 as `10.0` or `1e1`.
#[derive(Clone, Copy)]
pub struct Whole(pub u64);

impl From<Whole> for u64 {
    fn from(Whole(number): Whole) -> Self {
        number
    }
}

impl<'a> Deserialize<'a> for Whole {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number from 0 to 2^53 - 1")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Whole, E> {
        match number {
            ..=MAX_WHOLE => Ok(Whole(number)),
            _ => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Whole, E> {
        let negative = |_| E::invalid_type(Unexpected::Signed(number), &self);
        WholeVisitor.visit_u64(number.try_into().map_err(negative)?)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Whole, E> {
        if (0.0..=MAX_WHOLE as f64).contains(&number) && number.fract() == 0.0 {
            Ok(Whole(number as u64))
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}

impl<'a> Deserialize<'a> for Generator {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let Whole(number) = Whole::deserialize(deserializer)?;
        Self::numbered(number)
            .ok_or_else(|| Error::invalid_value(Unexpected::Unsigned(number), &"1, 2 or 3"))
    }
}

/// A problem's number, as a number or a string.
#[derive(Clone, Copy)]
pub struct ProblemField(pub Problem);

impl<'a> Deserialize<'a> for ProblemField {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ProblemVisitor)
    }
}

struct ProblemVisitor;

impl Visitor<'_> for ProblemVisitor {
    type Value = ProblemField;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("13459, 13460, 15644 or 15653")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<ProblemField, E> {
        let found = Problem::ALL
            .into_iter()
            .find(|problem| u64::from(problem.number()) == number);
        found
            .map(ProblemField)
            .ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<ProblemField, E> {
        self.visit_u64(WholeVisitor.visit_i64(number)?.0)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<ProblemField, E> {
        self.visit_u64(WholeVisitor.visit_f64(number)?.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ProblemField, E> {
        let found = Problem::ALL
            .into_iter()
            .find(|problem| problem.to_string() == text);
        found
            .map(ProblemField)
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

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
struct Row<'a>(Cow<'a, [u8]>);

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
fn replace_surrogates(bytes: &[u8]) -> Cow<'_, str> {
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

/// A `board` field that has the right JSON shape. Its faults are an error of their own kind.
pub struct BoardField(pub Result<Board, BoardError>);

impl BoardField {
    /// Whether it is small, or will be refused.
    pub fn is_quick(&self) -> bool {
        self.0
            .as_ref()
            .ok()
            .is_none_or(|board| board.walls().is_small())
    }
}

impl<'a> Deserialize<'a> for BoardField {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(BoardVisitor).map(Self)
    }
}

struct BoardVisitor;

impl<'a> Visitor<'a> for BoardVisitor {
    type Value = Result<Board, BoardError>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a string, an array of row strings, or an array of arrays of one-character strings",
        )
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(replace_surrogates(bytes).parse())
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(text.parse())
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        // Leaves room for titles and blank lines, without letting millions of items take memory.
        const MAX_ITEMS: usize = 16 * MAX_SIDE;
        let mut rows = SmallVec::<[_; SMALL_SIDE]>::new();
        while let Some(Row(row)) = items.next_element()? {
            if rows.len() <= MAX_ITEMS {
                rows.push(row);
            }
        }

        if rows.len() > MAX_ITEMS {
            return Ok(Err(BoardError::TooLarge));
        }
        // A clean board is ASCII, so only another needs decoding.
        if let Some(board) = clean::from_rows(&rows, |row| row) {
            return Ok(Ok(board));
        }
        let rows: Vec<_> = rows.iter().map(|row| replace_surrogates(row)).collect();
        Ok(Board::from_rows(&rows))
    }
}
