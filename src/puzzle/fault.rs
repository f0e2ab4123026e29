use std::fmt;

use super::MAX_SIDE;

/// Why some input is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// It breaks the rules.
    #[error("{}", faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))]
    #[non_exhaustive]
    Invalid {
        /// Every fault found, up to the first 20, and never none.
        faults: Vec<Fault>,
        /// The rows as they were read, in which the faults' places count. Empty if it is unclear what they are.
        rows: Vec<String>,
    },
    /// It has more than [`MAX_SIDE`] rows or columns.
    #[error("the board has more than {MAX_SIDE} rows or columns")]
    TooLarge,
}

/// One thing wrong with a board, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What kind of fault it is.
    pub code: FaultCode,
    /// The fault in words, which may change between releases.
    pub message: String,
    /// The board's row, from 0.
    pub row: Option<usize>,
    /// The board's column, from 0.
    pub col: Option<usize>,
    /// The line of text, from 1.
    pub line: Option<usize>,
}

impl Fault {
    pub(super) fn new(code: FaultCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            row: None,
            col: None,
            line: None,
        }
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }
}

impl From<Fault> for BoardError {
    fn from(fault: Fault) -> Self {
        Self::Invalid {
            faults: vec![fault],
            rows: Vec::new(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultCode {
    /// No line is a row.
    EmptyBoard,
    /// A side is under 3.
    TooSmall,
    /// The text reads as two different boards.
    AmbiguousBoard,
    /// The rows differ in length.
    RaggedRows,
    /// The size header does not match the rows.
    SizeMismatch,
    /// A character is not a cell.
    UnknownCell,
    /// A cell of the border is not a wall.
    OpenBorder,
    /// There is no `R`.
    MissingRed,
    /// There is no `B`.
    MissingBlue,
    /// There is no `O`.
    MissingHole,
    /// There is a second `R`.
    DuplicateRed,
    /// There is a second `B`.
    DuplicateBlue,
    /// There is a second `O`.
    DuplicateHole,
    /// A second board follows where one was expected.
    MultipleBoards,
}

impl FaultCode {
    /// The code as the HTTP API spells it, such as `open_border`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::EmptyBoard => "empty_board",
            Self::TooSmall => "too_small",
            Self::AmbiguousBoard => "ambiguous_board",
            Self::RaggedRows => "ragged_rows",
            Self::SizeMismatch => "size_mismatch",
            Self::UnknownCell => "unknown_cell",
            Self::OpenBorder => "open_border",
            Self::MissingRed => "missing_red",
            Self::MissingBlue => "missing_blue",
            Self::MissingHole => "missing_hole",
            Self::DuplicateRed => "duplicate_red",
            Self::DuplicateBlue => "duplicate_blue",
            Self::DuplicateHole => "duplicate_hole",
            Self::MultipleBoards => "multiple_boards",
        }
    }
}
