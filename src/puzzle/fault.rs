//! The faults that a board's text can have, each with its place.

use std::fmt;

use super::{MAX_SIDE, Position};
use crate::locale::Locale;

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
    /// What `message` says, for saying it in another language.
    pub(crate) kind: FaultKind,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, line: Option<usize>) -> Self {
        let row = match kind {
            FaultKind::Ragged { row, .. } => Some(row),
            _ => kind.cell().map(|at| at.row),
        };
        Self {
            code: kind.code(),
            message: kind.sentence(Locale::English),
            row,
            col: kind.cell().map(|at| at.col),
            line,
            kind,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Red,
    Blue,
    Hole,
}

impl Piece {
    pub const ALL: [Self; 3] = [Self::Red, Self::Blue, Self::Hole];

    pub fn symbol(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Blue => 'B',
            Self::Hole => 'O',
        }
    }
}

/// A fault as data. Sizes are rows, then columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    NoRows,
    /// A client has cut the URL at the board's first `#`.
    #[cfg(feature = "server")]
    CutUrl,
    #[cfg(feature = "server")]
    FormField,
    TooSmall {
        rows: usize,
        cols: usize,
    },
    CommentOrWall,
    Ragged {
        row: usize,
        cells: usize,
        usual: usize,
    },
    WrongHeader {
        said: [usize; 2],
        found: [usize; 2],
    },
    WrongHeaderForOneLine {
        said: [usize; 2],
        cells: usize,
    },
    UnknownCell {
        at: Position,
        symbol: char,
    },
    OpenBorder {
        at: Position,
        symbol: char,
    },
    Missing(Piece),
    Duplicate {
        at: Position,
        piece: Piece,
    },
    SecondHeader,
    BoardsWithoutHeaders,
}

impl FaultKind {
    pub(super) fn on_line(self, line: usize) -> Fault {
        Fault::new(self, Some(line))
    }

    pub fn cell(self) -> Option<Position> {
        match self {
            Self::UnknownCell { at, .. }
            | Self::OpenBorder { at, .. }
            | Self::Duplicate { at, .. } => Some(at),
            _ => None,
        }
    }

    fn code(self) -> FaultCode {
        match self {
            Self::NoRows => FaultCode::EmptyBoard,
            #[cfg(feature = "server")]
            Self::CutUrl | Self::FormField => FaultCode::EmptyBoard,
            Self::TooSmall { .. } => FaultCode::TooSmall,
            Self::CommentOrWall => FaultCode::AmbiguousBoard,
            Self::Ragged { .. } => FaultCode::RaggedRows,
            Self::WrongHeader { .. } | Self::WrongHeaderForOneLine { .. } => {
                FaultCode::SizeMismatch
            }
            Self::UnknownCell { .. } => FaultCode::UnknownCell,
            Self::OpenBorder { .. } => FaultCode::OpenBorder,
            Self::Missing(Piece::Red) => FaultCode::MissingRed,
            Self::Missing(Piece::Blue) => FaultCode::MissingBlue,
            Self::Missing(Piece::Hole) => FaultCode::MissingHole,
            Self::Duplicate { piece, .. } => match piece {
                Piece::Red => FaultCode::DuplicateRed,
                Piece::Blue => FaultCode::DuplicateBlue,
                Piece::Hole => FaultCode::DuplicateHole,
            },
            Self::SecondHeader | Self::BoardsWithoutHeaders => FaultCode::MultipleBoards,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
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
        self.into()
    }
}
