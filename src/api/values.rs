//! The kinds of value that a request's fields can have: how each is read, and its schema.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use smallvec::SmallVec;
use utoipa::ToSchema;

use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, Type};

use super::plain_json::{self, Raw};
use super::{ApiError, Limits};
use crate::generate::Generator;
use crate::grading::Scoring;
use crate::judge::Problem;
use crate::puzzle::read::clean;
use crate::puzzle::{Board, BoardError, MAX_SIDE};
use crate::solver::Algorithm;

/// The largest whole number that every JSON reader keeps exact.
pub const MAX_WHOLE: u64 = (1 << 53) - 1;

pub(super) trait FieldValue<'a>: Sized {
    /// Completes "must be ...".
    const EXPECTED: &'static str;

    fn parse(raw: Raw<'a>) -> Option<Self>;
}

impl FieldValue<'_> for u64 {
    const EXPECTED: &'static str = "a whole number from 0 to 2^53 - 1";

    fn parse(raw: Raw<'_>) -> Option<Self> {
        // Spreadsheets and some languages write 10 as 10.0 or 1e1.
        let from_float = || {
            raw.get()
                .parse::<f64>()
                .ok()
                .filter(|n| *n >= 0.0 && n.fract() == 0.0)
                .map(|n| n as u64)
        };
        raw.get()
            .parse()
            .ok()
            .or_else(from_float)
            .filter(|number| *number <= MAX_WHOLE)
    }
}

impl FieldValue<'_> for Problem {
    const EXPECTED: &'static str = "13459, 13460, 15644 or 15653";

    fn parse(raw: Raw<'_>) -> Option<Self> {
        match u64::parse(raw) {
            Some(number) => Self::ALL
                .into_iter()
                .find(|problem| u64::from(problem.number()) == number),
            None => Text::parse(raw).and_then(|Text(text)| {
                Self::ALL
                    .into_iter()
                    .find(|problem| problem.to_string() == text)
            }),
        }
    }
}

impl FieldValue<'_> for Generator {
    const EXPECTED: &'static str = "1 or 2";

    fn parse(raw: Raw<'_>) -> Option<Self> {
        Self::numbered(u64::parse(raw)?)
    }
}

impl FieldValue<'_> for Scoring {
    const EXPECTED: &'static str = "\"cases\", \"groups\" or \"all\"";

    fn parse(raw: Raw<'_>) -> Option<Self> {
        clap::ValueEnum::from_str(&Text::parse(raw)?.0, false).ok()
    }
}

/// An array whose entries are still unparsed.
pub(super) struct List<'a>(Raw<'a>);

impl<'a> FieldValue<'a> for List<'a> {
    const EXPECTED: &'static str = "an array";

    fn parse(raw: Raw<'a>) -> Option<Self> {
        raw.get().starts_with('[').then_some(Self(raw))
    }
}

impl<'a> List<'a> {
    /// `None` if there are more than `most`.
    pub fn entries(&self, most: usize) -> Option<Vec<Raw<'a>>> {
        entries_of(self.0.get(), most)
    }
}

/// `None` unless `text` is one JSON array, of at most `most` entries.
pub(super) fn entries_of(text: &str, most: usize) -> Option<Vec<Raw<'_>>> {
    if let Some(entries) = plain_json::entries(text, most) {
        return Some(entries);
    }
    let mut json = serde_json::Deserializer::from_str(text);
    let entries = json.deserialize_seq(ListVisitor { most }).ok()?;
    json.end().ok()?;
    Some(entries)
}

struct ListVisitor {
    most: usize,
}

impl<'a> Visitor<'a> for ListVisitor {
    type Value = Vec<Raw<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(List::EXPECTED)
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut array: S) -> Result<Self::Value, S::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = array.next_element()? {
            if entries.len() == self.most {
                return Err(serde::de::Error::custom("too many entries"));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}

pub(super) fn problem_schema() -> Schema {
    any_problem().into()
}

pub(super) fn optional_problem_schema() -> Schema {
    any_problem()
        .item(ObjectBuilder::new().schema_type(Type::Null))
        .into()
}

fn any_problem() -> AnyOfBuilder {
    let numbers = ObjectBuilder::new()
        .schema_type(Type::Integer)
        .enum_values(Some(Problem::ALL.map(Problem::number)));
    let strings = ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(Problem::ALL.map(|p| p.to_string())));
    let schema = AnyOfBuilder::new().item(numbers).item(strings);
    schema.description(Some(
        "A Baekjoon problem, which sets the move limit and the judge's text.",
    ))
}

impl FieldValue<'_> for Algorithm {
    const EXPECTED: &'static str = "\"bfs\" or \"exhaustive\"";

    fn parse(raw: Raw<'_>) -> Option<Self> {
        match &*Text::parse(raw)?.0 {
            "bfs" => Some(Self::Bfs),
            "exhaustive" => Some(Self::Exhaustive),
            _ => None,
        }
    }
}

/// `exhaustive` simulates every sequence that alternates axes, and needs a limit of at most 16.
#[derive(ToSchema)]
#[schema(as = Algorithm, rename_all = "snake_case")]
#[expect(
    dead_code,
    reason = "only its schema is used, so that the solver need not know of OpenAPI"
)]
pub(super) enum AlgorithmSchema {
    Bfs,
    Exhaustive,
}

/// A JSON string in which each lone surrogate reads as U+FFFD, where serde_json would refuse it.
pub(super) struct Text<'a>(pub Cow<'a, str>);

impl<'a> FieldValue<'a> for Text<'a> {
    const EXPECTED: &'static str = "a string";

    fn parse(raw: Raw<'a>) -> Option<Self> {
        match plain_json::string(raw) {
            Some(text) => Some(Self(text.into())),
            None => serde_json::from_str(raw.get()).ok(),
        }
    }
}

impl<'a> Deserialize<'a> for Text<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(TextVisitor { cells: false })
    }
}

/// A row is a string, or an array of one-character strings.
struct Row<'a>(Text<'a>);

impl<'a> Deserialize<'a> for Row<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_bytes(TextVisitor { cells: true })
            .map(Row)
    }
}

struct TextVisitor {
    cells: bool,
}

impl<'a> Visitor<'a> for TextVisitor {
    type Value = Text<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Text<'a>, E> {
        Ok(Text(str::from_utf8(bytes).map_or_else(
            |_| replace_surrogates(bytes).into(),
            Cow::Borrowed,
        )))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text<'a>, E> {
        Ok(Text(replace_surrogates(bytes).into()))
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut cells: S) -> Result<Text<'a>, S::Error> {
        let refuse = || serde::de::Error::custom("expected a string");
        if !self.cells {
            return Err(refuse());
        }
        let mut row = String::new();
        while let Some(Text(cell)) = cells.next_element()? {
            row.push(cell.parse().map_err(|_| refuse())?);
        }
        Ok(Text(row.into()))
    }
}

/// serde_json writes a lone surrogate as three invalid bytes, of which the first is 0xED.
fn replace_surrogates(bytes: &[u8]) -> String {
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
    text
}

/// A `board` field that has the right JSON shape, read as far as it goes.
pub(super) struct BoardField(Result<Board, BoardError>);

impl BoardField {
    pub fn check(self, limits: &Limits) -> Result<Board, ApiError> {
        limits.check_board(self.0)
    }
}

impl<'a> FieldValue<'a> for BoardField {
    const EXPECTED: &'static str =
        "a string, an array of row strings, or an array of arrays of one-character strings";

    fn parse(raw: Raw<'a>) -> Option<Self> {
        if let Some(board) = clean_board(raw) {
            Some(Self(Ok(board)))
        } else if raw.get().starts_with('[') {
            serde_json::Deserializer::from_str(raw.get())
                .deserialize_seq(RowsVisitor)
                .ok()
                .map(Self)
        } else {
            Text::parse(raw).map(|Text(text)| Self(text.parse()))
        }
    }
}

/// A shortcut for the usual board: an array of rows with no escape and no fault.
fn clean_board(raw: Raw<'_>) -> Option<Board> {
    let mut rows = SmallVec::<[Range<usize>; 16]>::new();
    plain_json::strings(raw, |row| {
        rows.push(row);
        (rows.len() <= MAX_SIDE).then_some(())
    })?;
    clean::from_places(raw.get(), &rows)
}

struct RowsVisitor;

impl<'a> Visitor<'a> for RowsVisitor {
    type Value = Result<Board, BoardError>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of rows")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        // Leaves room for titles and blank lines, without letting millions of items take memory.
        const MAX_ITEMS: usize = 16 * MAX_SIDE;
        let mut rows = SmallVec::<[Cow<'a, str>; 16]>::new();
        while let Some(Row(Text(row))) = items.next_element()? {
            if rows.len() <= MAX_ITEMS {
                rows.push(row);
            }
        }
        Ok(if rows.len() > MAX_ITEMS {
            Err(BoardError::TooLarge)
        } else {
            Board::from_rows(&rows)
        })
    }
}

pub(super) fn board_schema() -> Schema {
    let string = || ObjectBuilder::new().schema_type(Type::String);
    let cells = ArrayBuilder::new().items(string().min_length(Some(1)).max_length(Some(1)));
    // Client generators cannot read a choice within a choice, so each form stands by itself.
    let rows = ArrayBuilder::new().items(string());
    let rows_of_cells = ArrayBuilder::new().items(cells);
    let description = "The board as one string, or as rows: `#` wall, `.` floor, `O` hole, `R` red, `B` blue. \
                       A size header is optional.";
    AnyOfBuilder::new()
        .item(rows)
        .item(string())
        .item(rows_of_cells)
        .description(Some(description))
        .into()
}
