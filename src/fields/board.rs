//! A `board` field, in any of its shapes.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use super::text::{Row, replace_surrogates};
use crate::puzzle::read::clean;
use crate::puzzle::{Board, BoardError, MAX_SIDE, SMALL_SIDE};

/// A `board` field that has the right JSON shape. Its faults are an error of their own kind.
#[derive(Clone)]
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

/// As judge input.
impl Serialize for BoardField {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0.as_ref().map_err(Error::custom)?)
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
