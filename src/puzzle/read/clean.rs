//! A shortcut for valid boards in exact judge format, sixteen cells at a time.
//!
//! It gives `None` for anything else, and leaves tolerance and faults to the general reader.

use wide::u8x16;

use crate::puzzle::{Board, MAX_SIDE, Position, SMALL_SIDE, Walls};

/// Reads a header and its rows from the front of `text`, and tells how many bytes they took.
#[inline]
pub(super) fn from_text(text: &[u8]) -> Option<(Board, usize)> {
    let (rows, cols, body) = header(text)?;
    let crlf = *body.get(cols)? == b'\r';
    let stride = cols + 1 + usize::from(crlf);
    let lines = body.get(..rows * stride)?;
    let ends_well = |line: &[u8]| line[stride - 1] == b'\n' && (!crlf || line[cols] == b'\r');
    if !lines.chunks_exact(stride).all(ends_well) {
        return None;
    }
    let board = assemble(rows, cols, |row| &body[row * stride..])?;
    let header_length = text.len() - body.len();
    Some((board, header_length + lines.len()))
}

pub(super) fn from_rows(rows: &[impl AsRef<str>]) -> Option<Board> {
    let cols = rows.first()?.as_ref().len();
    let is_rectangle = rows.iter().all(|row| row.as_ref().len() == cols);
    if !is_rectangle || !is_side(rows.len()) || !is_side(cols) {
        return None;
    }
    assemble(rows.len(), cols, |row| rows[row].as_ref().as_bytes())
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
#[inline]
fn assemble<'a>(rows: usize, cols: usize, row_at: impl Fn(usize) -> &'a [u8]) -> Option<Board> {
    let words_per_row = cols.div_ceil(SMALL_SIDE);
    let mut walls = Walls::empty(rows, cols);
    let words = walls.words_mut();
    let mut sightings = Sightings::default();

    for word in 0..words_per_row {
        let strip = Strip::new(word * SMALL_SIDE, cols);
        let mut gaps_in_border = 0;
        for row in 0..rows {
            let cells = load(&row_at(row)[strip.first_col..]);
            let wall = strip.find(cells, b'#');
            let floor = strip.find(cells, b'.');
            let is_edge = row == 0 || row + 1 == rows;
            let border = if is_edge { strip.columns } else { strip.sides };

            gaps_in_border |= border & !wall;
            words[row * words_per_row + word] = wall;
            sightings.note(Sighting {
                row,
                first_col: strip.first_col,
                columns: strip.columns & !wall & !floor,
            });
        }
        if gaps_in_border != 0 {
            return None;
        }
    }
    Some(Board::new(walls, sightings.pieces(row_at)?))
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
    fn find(&self, cells: u8x16, symbol: u8) -> u16 {
        cells.simd_eq(u8x16::splat(symbol)).to_bitmask() as u16 & self.columns
    }
}

/// The cells of one row of a strip that are neither wall nor floor.
#[derive(Clone, Copy, Default)]
struct Sighting {
    row: usize,
    first_col: usize,
    columns: u16,
}

const PIECES: usize = 3;
/// Takes whatever is written beyond the pieces, so that writing needs no branch.
const SPARE: usize = PIECES;

/// Which rows hold a piece cannot be predicted, so every row is written and only those count.
#[derive(Default)]
struct Sightings {
    slots: [Sighting; PIECES + 1],
    count: usize,
}

impl Sightings {
    #[inline]
    fn note(&mut self, sighting: Sighting) {
        self.slots[self.count.min(SPARE)] = sighting;
        self.count += usize::from(sighting.columns != 0);
    }

    /// Red, blue and the hole, if exactly those were seen.
    #[inline]
    fn pieces<'a>(&self, row_at: impl Fn(usize) -> &'a [u8]) -> Option<[Position; PIECES]> {
        let mut places = [Position { row: 0, col: 0 }; PIECES + 1];
        let mut counts = [0_u8; PIECES + 1];
        for sighting in self.slots[..PIECES].get(..self.count)? {
            let row = sighting.row;
            let mut columns = sighting.columns;
            while columns != 0 {
                let col = sighting.first_col + columns.trailing_zeros() as usize;
                let slot = usize::from(SLOT_OF_SYMBOL[usize::from(row_at(row)[col])]);
                places[slot] = Position { row, col };
                counts[slot] += 1;
                // Clears the lowest bit.
                columns &= columns - 1;
            }
        }
        let [red, blue, hole, _] = places;
        (counts == [1, 1, 1, 0]).then_some([red, blue, hole])
    }
}

const SLOT_OF_SYMBOL: [u8; 256] = {
    let mut slots = [SPARE as u8; 256];
    slots[b'R' as usize] = 0;
    slots[b'B' as usize] = 1;
    slots[b'O' as usize] = 2;
    slots
};

#[inline]
fn load(bytes: &[u8]) -> u8x16 {
    if let Some(&cells) = bytes.first_chunk() {
        return u8x16::from_array(cells);
    }
    let mut padded = [0; SMALL_SIDE];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x16::from_array(padded)
}
