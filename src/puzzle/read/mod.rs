//! Reads boards as people give them; `docs/boards.md` states the rules.
//!
//! [`code`] takes lines out of source code, [`line`] says what one line is, [`section`] gathers the
//! lines of one board and picks its rows, and [`check`] turns rows into a board or its faults.
//! [`clean`] is a shortcut past them all.

mod check;
pub(crate) mod clean;
mod code;
mod line;
mod section;
mod stream;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::str::FromStr;

use super::fault::FaultKind;
use super::{Board, BoardError};
use line::Line;
use section::{Origin, Section};
pub use stream::BoardReader;

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match clean::from_text(text.as_bytes()) {
            Some((board, used)) if used == text.len() => Ok(board),
            _ => only_board(lines(text), |line| Line::of_text(line)),
        }
    }
}

impl Board {
    /// Reads the one board in a file: UTF-8, UTF-16 with a BOM, or with its titles in any other encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BoardError> {
        decode(bytes).parse()
    }

    /// Reads a board from its rows, which may follow a size header.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        if let Some(board) = clean::from_rows(rows, |row| row.as_ref().as_bytes()) {
            return Ok(board);
        }
        let items = rows.iter().flat_map(|row| lines(row.as_ref()));
        let mut board = only_board(items, |line| Line::of_list(line));
        // A list has no lines to point to.
        if let Err(BoardError::Invalid { faults, .. }) = &mut board {
            for fault in faults {
                fault.line = None;
            }
        }
        board
    }
}

fn only_board<'a>(
    lines: impl Iterator<Item = &'a str>,
    classify: impl Fn(&str) -> Line<'_>,
) -> Result<Board, BoardError> {
    let mut section = Section::default();
    for (number, text) in (1..).zip(lines) {
        let mut push = |origin, line: Line<'_>| {
            if section.ends_before(&line) {
                return Err(FaultKind::SecondHeader.on_line(number));
            }
            section.push(origin, line);
            Ok(())
        };
        match lines_in_code(number, text) {
            None => push(Origin::plain(number), classify(text))?,
            Some((origin, inner)) => inner
                .iter()
                .try_for_each(|text| push(origin, Line::of_list(text)))?,
        }
    }
    section.finish()
}

/// The lines that a line of code stands for, if it is one.
fn lines_in_code(number: usize, text: &str) -> Option<(Origin, Vec<String>)> {
    let lines = (text.len() <= section::MAX_BYTES).then(|| code::lines_in(text))??;
    let may_be_prose = matches!(Line::of_text(text), Line::Other(_));
    Some((
        Origin {
            line: number,
            may_be_prose,
        },
        lines,
    ))
}

/// Splits at LF, CRLF and CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The text of a file: UTF-8 unless its BOM says UTF-16. Whatever is not valid reads as U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
