//! The sentences for a board's faults. Nothing else in the reader writes one.

use super::Position;
use super::fault::{FaultKind, Piece};
use crate::locale::{Locale, say};

impl Piece {
    fn name(self, locale: Locale) -> String {
        match self {
            Self::Red => say!(locale, "piece-red", "red marble"),
            Self::Blue => say!(locale, "piece-blue", "blue marble"),
            Self::Hole => say!(locale, "piece-hole", "hole"),
        }
    }
}

impl FaultKind {
    pub fn sentence(self, locale: Locale) -> String {
        let fault = self.without_place(locale);
        match self.cell() {
            Some(Position { row, col }) => say!(
                locale,
                "fault-at",
                "at row {row}, column {col} (counting from 0), {fault}",
                row,
                col,
                fault
            ),
            None => fault,
        }
    }

    fn without_place(self, locale: Locale) -> String {
        match self {
            Self::NoRows => say!(
                locale,
                "fault-no-rows",
                "there is no board: expected rows of `#`, `.`, `O`, `R` and `B`"
            ),
            #[cfg(feature = "server")]
            Self::CutUrl => say!(
                locale,
                "fault-cut-url",
                "the board has no `#`: a URL ends at its first `#`, so write each as `%23`"
            ),
            #[cfg(feature = "server")]
            Self::FormField => say!(
                locale,
                "fault-form-field",
                "the board was sent as a form field, which is not read; send JSON, or put the fields in the query of a GET"
            ),
            Self::TooSmall { rows, cols } => say!(
                locale,
                "fault-too-small",
                "the board is {rows} by {cols}, but each side must be at least 3",
                rows,
                cols
            ),
            Self::CommentOrWall => say!(
                locale,
                "fault-comment-or-wall",
                "the `# ` before each row may be a comment mark or a column of wall; \
                 add a size header"
            ),
            Self::Ragged { row, cells, usual } => say!(
                locale,
                "fault-ragged",
                "row {row} has {cells} cells, but the others have {usual} (rows count from 0)",
                row,
                cells,
                usual
            ),
            Self::WrongHeader {
                said: [said_rows, said_cols],
                found: [rows, cols],
            } => say!(
                locale,
                "fault-wrong-header",
                "the header says {said_rows} rows of {said_cols}, \
                 but there are {rows} rows of {cols}",
                said_rows,
                said_cols,
                rows,
                cols
            ),
            Self::WrongHeaderForOneLine {
                said: [rows, cols],
                cells,
            } => say!(
                locale,
                "fault-wrong-header-for-one-line",
                "the header says {rows} rows of {cols}, but one line of {cells} cells follows",
                rows,
                cols,
                cells
            ),
            Self::UnknownCell { symbol, .. } => say!(
                locale,
                "fault-unknown-cell",
                "{symbol} is none of # . O R B",
                symbol = format!("{symbol:?}")
            ),
            Self::OpenBorder { symbol, .. } => say!(
                locale,
                "fault-open-border",
                "the border has {symbol}, not a wall",
                symbol = format!("{symbol:?}")
            ),
            Self::Missing(missing) => say!(
                locale,
                "fault-missing",
                "the board has no {piece} ({symbol})",
                piece = missing.name(locale),
                symbol = missing.symbol()
            ),
            Self::Duplicate { piece, .. } => say!(
                locale,
                "fault-duplicate",
                "there is another {piece}",
                piece = piece.name(locale)
            ),
            Self::BoardsWithoutHeaders => say!(
                locale,
                "fault-no-headers",
                "another board begins here; give one at a time, or add a size header such as `5 7` to each"
            ),
            Self::SecondHeader => say!(
                locale,
                "fault-second-header",
                "a second size header starts another board; send one at a time, or a batch"
            ),
        }
    }
}
