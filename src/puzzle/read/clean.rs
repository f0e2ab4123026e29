//! A shortcut for valid boards in exact judge format, sixteen cells at a time.
//!
//! It gives `None` for anything else, and leaves tolerance and faults to the general reader.

use wide::u8x16;

use crate::puzzle::{Board, MAX_SIDE, Position, SMALL_SIDE, Walls};

/// Reads a header and its rows from the front of `text`, and tells how many bytes they took.
#[inline(always)]
pub(super) fn from_text(text: &[u8]) -> Option<(Board, usize)> {
    let (rows, cols, body) = header(text)?;
    let crlf = *body.get(cols)? == b'\r';
    let stride = cols + 1 + usize::from(crlf);
    let lines = body.get(..rows * stride)?;
    let ends_well = |row: usize| {
        let start = row * stride;
        lines[start + stride - 1] == b'\n' && (!crlf || lines[start + cols] == b'\r')
    };
    if !(0..rows).all(ends_well) {
        return None;
    }
    let board = assemble(rows, cols, |row| &body[row * stride..])?;
    let header_length = text.len() - body.len();
    Some((board, header_length + lines.len()))
}

pub(crate) fn from_rows<R>(rows: &[R], bytes_of: impl Fn(&R) -> &[u8]) -> Option<Board> {
    let cols = bytes_of(rows.first()?).len();
    let is_rectangle = rows.iter().all(|row| bytes_of(row).len() == cols);
    if !is_rectangle || !is_side(rows.len()) || !is_side(cols) {
        return None;
    }
    assemble(rows.len(), cols, |row| bytes_of(&rows[row]))
}

/// The size on the first line, and the text after that line.
#[inline]
pub(super) fn header(text: &[u8]) -> Option<(usize, usize, &[u8])> {
    let (rows, rest) = side(text)?;
    let (cols, rest) = side(rest.strip_prefix(b" ")?)?;
    let body = rest
        .strip_prefix(b"\n")
        .or_else(|| rest.strip_prefix(b"\r\n"))?;
    Some((rows, cols, body))
}

#[inline]
fn side(text: &[u8]) -> Option<(usize, &[u8])> {
    let mut value = 0;
    let mut rest = text;
    while let [digit @ b'0'..=b'9', tail @ ..] = rest
        && value <= MAX_SIDE
    {
        value = value * 10 + usize::from(digit - b'0');
        rest = tail;
    }
    is_side(value).then_some((value, rest))
}

fn is_side(length: usize) -> bool {
    (3..=MAX_SIDE).contains(&length)
}

/// `row_at` gives bytes that start with a row's `cols` cells, and may run on.
#[inline(always)]
fn assemble<'a>(rows: usize, cols: usize, row_at: impl Fn(usize) -> &'a [u8]) -> Option<Board> {
    // The first arm gets a copy of its own, with no loop over strips.
    if rows <= SMALL_SIDE && cols <= SMALL_SIDE {
        from_strips(1, rows, cols, row_at)
    } else {
        from_strips(cols.div_ceil(SMALL_SIDE), rows, cols, row_at)
    }
}

#[inline(always)]
fn from_strips<'a>(
    words_per_row: usize,
    rows: usize,
    cols: usize,
    row_at: impl Fn(usize) -> &'a [u8],
) -> Option<Board> {
    let mut walls = Walls::empty(rows, cols);
    let words = walls.words_mut();
    let mut places = [None; PIECES.len()];

    for word in 0..words_per_row {
        let strip = Strip::new(word * SMALL_SIDE, cols);
        let mut tally = Tally::default();
        let mut walled_throughout = u16::MAX;
        for row in 0..rows {
            let cells = load(&row_at(row)[strip.first_col..]);
            let wall = strip.mask(is(cells, b'#'));
            words[row * words_per_row + word] = wall;
            walled_throughout &= wall;
            tally.add(cells);
        }

        let top_and_bottom = words[word] & words[(rows - 1) * words_per_row + word];
        if top_and_bottom != strip.columns || walled_throughout & strip.sides != strip.sides {
            return None;
        }
        if strip.mask(tally.is_accounted_for()) != strip.columns {
            return None;
        }
        for (place, rows) in places.iter_mut().zip(&tally.rows_of_pieces) {
            let columns = strip.mask(!is(*rows, 0));
            if columns != 0 {
                if place.is_some() || !columns.is_power_of_two() {
                    return None;
                }
                let column = columns.trailing_zeros() as usize;
                *place = Some(Position {
                    row: rows.as_array()[column].into(),
                    col: strip.first_col + column,
                });
            }
        }
    }

    let [red, blue, hole] = places;
    Some(Board::new(walls, [red?, blue?, hole?]))
}

/// Up to sixteen adjacent columns. Bit `n` of a mask stands for column `first_col + n`.
///
/// ```text
/// row       #.R..#      (lowest bit on the left)
/// columns   1111110000000000
/// sides     1000010000000000
/// ```
struct Strip {
    first_col: usize,
    columns: u16,
    /// Those that are the board's left or right border.
    sides: u16,
}

impl Strip {
    #[inline]
    fn new(first_col: usize, cols: usize) -> Self {
        let width = SMALL_SIDE.min(cols - first_col);
        let left_side = u16::from(first_col == 0);
        let right_side = u16::from(first_col + width == cols) << (width - 1);
        Self {
            first_col,
            columns: u16::MAX >> (SMALL_SIDE - width),
            sides: left_side | right_side,
        }
    }

    #[inline]
    fn mask(&self, matches: u8x16) -> u16 {
        matches.to_bitmask() as u16 & self.columns
    }
}

/// Red, blue and the hole.
const PIECES: [u8; 3] = *b"RBO";

/// What the columns of a strip hold. Where the pieces are cannot be predicted, so nothing here
/// branches on it.
#[derive(Default)]
struct Tally {
    /// The number of the next row, in every column.
    row: u8x16,
    /// By piece and column: the row that has it, or 0, which is border. Two rows leave nonsense, but
    /// then the column is not accounted for.
    rows_of_pieces: [u8x16; PIECES.len()],
    /// By column: how many cells are wall or floor, modulo 256.
    plain_cells: u8x16,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, cells: u8x16) {
        for (rows, symbol) in self.rows_of_pieces.iter_mut().zip(PIECES) {
            *rows |= is(cells, symbol) & self.row;
        }
        // A match is a byte of ones, which is -1.
        self.plain_cells -= is(cells, b'#') | is(cells, b'.');
        self.row += u8x16::splat(1);
    }

    /// The columns in which every cell is wall, floor, or a piece that `rows_of_pieces` has. The
    /// border is wall, so the count of the others stays under 256.
    #[inline(always)]
    fn is_accounted_for(&self) -> u8x16 {
        let mut known_cells = self.plain_cells;
        for rows in self.rows_of_pieces {
            known_cells -= !is(rows, 0);
        }
        known_cells.simd_eq(self.row)
    }
}

/// A byte of ones for each cell that is `symbol`.
#[inline(always)]
fn is(cells: u8x16, symbol: u8) -> u8x16 {
    cells.simd_eq(u8x16::splat(symbol))
}

#[inline]
fn load(bytes: &[u8]) -> u8x16 {
    if let Some(&cells) = bytes.first_chunk() {
        return u8x16::from_array(cells);
    }
    // Two overlapping halves, since loading a padded copy would have to wait for its stores.
    if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let last = u128::from(u64::from_le_bytes(last)) << (8 * (bytes.len() - last.len()));
        let cells = u128::from(u64::from_le_bytes(first)) | last;
        return u8x16::from_array(cells.to_le_bytes());
    }
    let mut padded = [0; SMALL_SIDE];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x16::from_array(padded)
}
