//! The English for a board's faults. Nothing else in the reader writes a sentence.

use std::fmt;

use super::fault::{Defect, Piece};

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Red => "red marble",
            Self::Blue => "blue marble",
            Self::Hole => "hole",
        })
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(at) = self.cell() {
            write!(f, "at row {}, column {}, ", at.row, at.col)?;
        }
        match self {
            Self::NoRows => {
                f.write_str("there is no board: expected rows of `#`, `.`, `O`, `R` and `B`")
            }
            Self::TooSmall { rows, cols } => {
                write!(
                    f,
                    "the board is {rows} by {cols}, but each side must be at least 3"
                )
            }
            Self::CommentOrWall => f.write_str(
                "the `# ` before each row may be a comment mark or a column of wall; \
                 add a size header",
            ),
            Self::Ragged { row, cells, usual } => {
                write!(
                    f,
                    "row {row} has {cells} cells, but the others have {usual}"
                )
            }
            Self::WrongHeader { said, found } => write!(
                f,
                "the header says {} rows of {}, but there are {} rows of {}",
                said[0], said[1], found[0], found[1]
            ),
            Self::WrongHeaderForOneLine { said, cells } => write!(
                f,
                "the header says {} rows of {}, but one line of {cells} cells follows",
                said[0], said[1]
            ),
            Self::UnknownCell { symbol, .. } => write!(f, "{symbol:?} is none of # . O R B"),
            Self::OpenBorder { symbol, .. } => write!(f, "the border has {symbol:?}, not a wall"),
            Self::Missing(piece) => write!(f, "the board has no {piece} ({})", piece.symbol()),
            Self::Duplicate { piece, .. } => write!(f, "there is another {piece}"),
            Self::SecondHeader => f.write_str(
                "a second size header starts another board; send one at a time, or a batch",
            ),
        }
    }
}
