//! Gathers the lines from one size header to the next, and decides what the rows are.

use super::check::{Row, check};
use super::line::{Header, Line, cell, is_space, symbols, words};
use crate::puzzle::fault::FaultKind;
use crate::puzzle::{Board, BoardError, MAX_SIDE};

/// No board needs more text than this, however it is spaced; holding more would let input exhaust memory.
pub(super) const MAX_BYTES: usize = 16 * MAX_SIDE * MAX_SIDE;
/// Room for a lone `#`, a comment's blank line, after every row.
const MAX_LINES: usize = 2 * MAX_SIDE;

/// Where a line came from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub line: usize,
    /// It was taken out of a line that could also be a title, such as `A wall is "###"`.
    pub may_be_prose: bool,
}

impl Origin {
    pub fn plain(line: usize) -> Self {
        Self {
            line,
            may_be_prose: false,
        }
    }
}

struct Kept {
    origin: Origin,
    text: String,
    is_row: bool,
}

#[derive(Default)]
pub(super) struct Section {
    header: Option<(usize, Header)>,
    /// Every non-blank line from the first row on.
    lines: Vec<Kept>,
    /// How many of `lines` reach up to the last row; the others trail the board.
    board_lines: usize,
    bytes: usize,
    too_large: bool,
}

impl Section {
    pub fn has_board(&self) -> bool {
        self.header.is_some() || self.board_lines > 0 || self.too_large
    }

    /// A title that quotes a row or two is no board of its own.
    fn may_be_all_prose(&self) -> bool {
        let mut rows = self.lines.iter().filter(|kept| kept.is_row);
        self.header.is_none()
            && !self.too_large
            && rows.clone().count() < 3
            && rows.all(|kept| kept.origin.may_be_prose)
    }

    pub fn ends_before(&self, line: &Line<'_>) -> bool {
        matches!(line, Line::Header(..)) && self.has_board() && !self.may_be_all_prose()
    }

    pub fn push(&mut self, origin: Origin, line: Line<'_>) {
        match line {
            Line::Header(header, cells) => {
                *self = Self {
                    header: Some((origin.line, header)),
                    ..Self::default()
                };
                if !cells.is_empty() {
                    self.push(origin, Line::Row(cells));
                }
            }
            Line::Row(text) => {
                self.too_large |= !self.keep(origin, text, true);
                self.board_lines = self.lines.len();
            }
            Line::Other(text) if self.board_lines > 0 => _ = self.keep(origin, text, false),
            Line::Other(_) | Line::Blank => {}
        }
    }

    /// Marks the board as too large, for a line that was too long to look at.
    pub fn overflow(&mut self) {
        self.too_large = true;
    }

    /// Once one line does not fit, no later one does, so none is ever skipped in silence.
    fn keep(&mut self, origin: Origin, text: &str, is_row: bool) -> bool {
        self.bytes = self.bytes.saturating_add(text.len());
        let fits = self.bytes <= MAX_BYTES && self.lines.len() < MAX_LINES;
        if fits {
            self.lines.push(Kept {
                origin,
                text: text.to_owned(),
                is_row,
            });
        }
        fits
    }

    pub fn finish(self) -> Result<Board, BoardError> {
        let lines = &self.lines[..self.board_lines];
        let whole = if self.too_large {
            Err(BoardError::TooLarge)
        } else {
            self.read(lines)
        };

        // Plain rows that are a board by themselves stay that board, whatever the text around quotes.
        let is_plain_row = |kept: &Kept| kept.is_row && !kept.origin.may_be_prose;
        if let Some(first) = lines.iter().position(is_plain_row)
            && let Some(last) = lines.iter().rposition(is_plain_row)
            && last + 1 - first < lines.len()
            && whole.is_err()
            && !self.too_large
            && let Ok(board) = self.read(&lines[first..=last])
        {
            return Ok(board);
        }

        whole.map_err(|error| match second_board_in(lines) {
            Some(line) => FaultKind::BoardsWithoutHeaders.on_line(line).into(),
            None => error,
        })
    }

    fn read(&self, lines: &[Kept]) -> Result<Board, BoardError> {
        let rows: Vec<_> = lines
            .iter()
            .map(|kept| Row {
                line: kept.origin.line,
                text: &kept.text,
            })
            .collect();
        match rows[..] {
            [row] => self.read_one_line(row),
            _ => self.read_rows(&rows),
        }
    }

    /// A leading `# ` is either a comment's prefix or the first of some spaced cells.
    fn read_rows(&self, rows: &[Row<'_>]) -> Result<Board, BoardError> {
        let as_typed = check(rows, self.header);
        let Some(uncommented) = uncomment(rows) else {
            return as_typed;
        };
        let as_comment = check(&uncommented, self.header);
        let is_prefix = self.header.is_some_and(|(_, header)| header.commented)
            || uncommented.iter().all(|row| !row.text.contains(is_space));
        if is_prefix {
            // Only one of the two readings can match a header.
            return if self.header.is_some() && as_typed.is_ok() {
                as_typed
            } else {
                as_comment
            };
        }
        let is_spaced_cells = rows.iter().all(|row| is_evenly_spaced(row.text));
        if as_typed.is_ok() && as_comment.is_ok() && !is_spaced_cells {
            return Err(FaultKind::CommentOrWall.on_line(rows[0].line).into());
        }
        as_typed
    }

    fn read_one_line(&self, row: Row<'_>) -> Result<Board, BoardError> {
        let spaced_cells = words(row.text).all(|word| word.chars().count() == 1);
        let text = without_hash(row.text)
            .filter(|text| !spaced_cells && !text.is_empty())
            .unwrap_or(row.text);
        let cut_by_header = self.header.and_then(|(_, header)| {
            cut_into_rows(row.text, header)
                .or_else(|| cut_into_rows(without_hash(row.text)?, header))
        });
        let texts: Vec<&str> = match &cut_by_header {
            Some(rows) => rows.iter().map(String::as_str).collect(),
            None if spaced_cells => vec![text],
            None => words(text).take(MAX_SIDE + 1).collect(),
        };
        if let Some((line, header)) = self.header
            && let [text] = texts[..]
        {
            let said = [header.rows, header.cols];
            let cells = symbols(text).count();
            return Err(FaultKind::WrongHeaderForOneLine { said, cells }
                .on_line(line)
                .into());
        }
        let rows: Vec<_> = texts.into_iter().map(|text| Row { text, ..row }).collect();
        check(&rows, self.header)
    }
}

/// Where a second board begins: after a closing wall with all three pieces above it, another wall
/// that all three follow again.
fn second_board_in(lines: &[Kept]) -> Option<usize> {
    let mut pieces = String::new();
    let mut first_has_closed = false;
    let mut second_begins = None;

    for kept in lines.iter().filter(|kept| kept.is_row) {
        let is_several_rows = words(&kept.text).all(|word| word.len() >= 3);
        let rows: Vec<_> = if is_several_rows {
            words(&kept.text).collect()
        } else {
            vec![&kept.text]
        };
        for row in rows {
            pieces.extend(
                row.chars()
                    .filter_map(cell)
                    .filter(char::is_ascii_alphabetic),
            );
            let has_all = ['R', 'B', 'O'].iter().all(|&piece| pieces.contains(piece));
            let is_wall = symbols(row).all(|symbol| symbol == '#');
            if has_all && second_begins.is_some() {
                return second_begins;
            } else if is_wall && first_has_closed {
                second_begins.get_or_insert(kept.origin.line);
            } else if is_wall && has_all {
                first_has_closed = true;
                pieces.clear();
            }
        }
    }
    None
}

fn without_hash(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('#')?;
    (rest.is_empty() || rest.starts_with(is_space)).then(|| rest.trim_start_matches(is_space))
}

/// The rows without `# `, if they all have it.
fn uncomment<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let mut uncommented = Vec::new();
    for &row in rows {
        let text = without_hash(row.text)?;
        if !text.is_empty() {
            uncommented.push(Row { text, ..row });
        }
    }
    Some(uncommented)
}

fn is_evenly_spaced(text: &str) -> bool {
    let mut gaps = text
        .split(|c| !is_space(c))
        .skip(1)
        .take(symbols(text).count() - 1);
    let first = gaps.next();
    gaps.all(|gap| Some(gap) == first)
}

/// Cuts a line into the header's rows, unless its length or its own spaces contradict them.
fn cut_into_rows(text: &str, Header { rows, cols, .. }: Header) -> Option<Vec<String>> {
    let cells: Vec<char> = symbols(text).collect();
    if cells.is_empty() || rows.checked_mul(cols) != Some(cells.len()) {
        return None;
    }
    let mut start = 0;
    for word in words(text) {
        let end = start + word.chars().count();
        let within_a_row = start / cols == (end - 1) / cols;
        let whole_rows = start % cols == 0 && end % cols == 0;
        if !within_a_row && !whole_rows {
            return None;
        }
        start = end;
    }
    Some(
        cells
            .chunks(cols)
            .take(MAX_SIDE + 1)
            .map(String::from_iter)
            .collect(),
    )
}
