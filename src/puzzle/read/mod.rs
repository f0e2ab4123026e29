//! Reads boards as people give them; `docs/boards.md` states the rules.
//!
//! [`line`] says what one line is, [`section`] gathers the lines of one board and picks its rows, and
//! [`check`] turns rows into a board or its faults. [`clean`] is a shortcut past all three.

mod check;
mod clean;
mod line;
mod section;
mod stream;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::str::FromStr;

use super::fault::Defect;
use super::{Board, BoardError};
use line::Line;
use section::Section;
pub use stream::BoardReader;

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match clean::from_text(text.as_bytes()) {
            Some((board, used)) if used == text.len() => Ok(board),
            _ => only_board(lines(text).map(Line::of_text)),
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
        if let Some(board) = clean::from_rows(rows) {
            return Ok(board);
        }
        let items = rows.iter().flat_map(|row| lines(row.as_ref()));
        let mut board = only_board(items.map(Line::of_list));
        // A list has no lines to point to.
        if let Err(BoardError::Invalid { faults, .. }) = &mut board {
            for fault in faults {
                fault.line = None;
            }
        }
        board
    }
}

fn only_board<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Board, BoardError> {
    let mut section = Section::default();
    for (number, line) in (1..).zip(lines) {
        if section.ends_before(&line) {
            return Err(Defect::SecondHeader.on_line(number).into());
        }
        section.push(number, line);
    }
    section.finish()
}

/// Splits at LF, CRLF and CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The text of a file: UTF-8 unless its BOM says UTF-16. Whatever is not valid reads as U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
