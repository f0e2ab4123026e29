//! Gathers the lines from one size header to the next, and decides what the rows are.

use super::check::{Row, check};
use super::line::{Header, Line, is_space, symbols, words};
use crate::puzzle::fault::Defect;
use crate::puzzle::{Board, BoardError, MAX_SIDE};

/// No board needs more text than this, however it is spaced; holding more would let input exhaust memory.
pub(super) const MAX_BYTES: usize = 16 * MAX_SIDE * MAX_SIDE;
/// Room for a lone `#`, a comment's blank line, after every row.
const MAX_LINES: usize = 2 * MAX_SIDE;

#[derive(Default)]
pub(super) struct Section {
    header: Option<(usize, Header)>,
    /// Every non-blank line from the first row on, with its number.
    lines: Vec<(usize, String)>,
    /// How many of `lines` reach up to the last row; the others trail the board.
    board_lines: usize,
    bytes: usize,
    too_large: bool,
}

impl Section {
    pub fn has_board(&self) -> bool {
        self.header.is_some() || self.board_lines > 0 || self.too_large
    }

    pub fn ends_before(&self, line: &Line<'_>) -> bool {
        matches!(line, Line::Header(..)) && self.has_board()
    }

    pub fn push(&mut self, number: usize, line: Line<'_>) {
        match line {
            Line::Header(header, cells) => {
                self.header = Some((number, header));
                if !cells.is_empty() {
                    self.push(number, Line::Row(cells));
                }
            }
            Line::Row(text) => {
                self.too_large |= !self.keep(number, text);
                self.board_lines = self.lines.len();
            }
            Line::Other(text) if self.board_lines > 0 => _ = self.keep(number, text),
            Line::Other(_) | Line::Blank => {}
        }
    }

    /// Marks the board as too large, for a line that was too long to look at.
    pub fn overflow(&mut self) {
        self.too_large = true;
    }

    /// Once one line does not fit, no later one does, so none is ever skipped in silence.
    fn keep(&mut self, number: usize, text: &str) -> bool {
        self.bytes = self.bytes.saturating_add(text.len());
        let fits = self.bytes <= MAX_BYTES && self.lines.len() < MAX_LINES;
        if fits {
            self.lines.push((number, text.to_owned()));
        }
        fits
    }

    pub fn finish(self) -> Result<Board, BoardError> {
        if self.too_large {
            return Err(BoardError::TooLarge);
        }
        let lines = self.lines[..self.board_lines].iter();
        let rows: Vec<_> = lines
            .map(|(line, text)| Row { line: *line, text })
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
            return Err(Defect::CommentOrWall.on_line(rows[0].line).into());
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
            return Err(Defect::WrongHeaderForOneLine { said, cells }
                .on_line(line)
                .into());
        }
        let rows: Vec<_> = texts.into_iter().map(|text| Row { text, ..row }).collect();
        check(&rows, self.header)
    }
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
