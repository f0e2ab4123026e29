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
    Some((board, text.len() - body.len() + lines.len()))
}

pub(super) fn from_rows(rows: &[impl AsRef<str>]) -> Option<Board> {
    let cols = rows.first()?.as_ref().len();
    let is_grid =
        is_side(rows.len()) && is_side(cols) && rows.iter().all(|row| row.as_ref().len() == cols);
    is_grid.then(|| assemble(rows.len(), cols, |row| rows[row].as_ref().as_bytes()))?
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
    let (mut value, mut rest) = (0, text);
    while let ([digit @ b'0'..=b'9', tail @ ..], true) = (rest, value <= MAX_SIDE) {
        (value, rest) = (value * 10 + usize::from(digit - b'0'), tail);
    }
    is_side(value).then_some((value, rest))
}

fn is_side(length: usize) -> bool {
    (3..=MAX_SIDE).contains(&length)
}

/// `row_at` gives bytes that start with a row's `cols` cells, and may run on.
#[inline]
fn assemble<'a>(rows: usize, cols: usize, row_at: impl Fn(usize) -> &'a [u8]) -> Option<Board> {
    let stride = cols.div_ceil(SMALL_SIDE);
    let mut walls = Walls::empty(rows, cols);
    let words = walls.words_mut();
    // Which rows hold a piece is unpredictable, so they are noted without a branch, in three slots and a spare.
    let mut odd_words = [(0, 0, 0); 4];
    let mut odd_count = 0;
    for word in 0..stride {
        let first_col = word * SMALL_SIDE;
        let in_row = u16::MAX >> (SMALL_SIDE - (cols - first_col).min(SMALL_SIDE));
        let sides = u16::from(word == 0)
            | if word + 1 == stride {
                in_row ^ (in_row >> 1)
            } else {
                0
            };
        let mut gaps = 0;
        for row in 0..rows {
            let cells = load(&row_at(row)[first_col..]);
            let find = |symbol| cells.simd_eq(u8x16::splat(symbol)).to_bitmask() as u16 & in_row;
            let wall = find(b'#');
            let odd = in_row & !wall & !find(b'.');
            gaps |= !wall
                & if row == 0 || row + 1 == rows {
                    in_row
                } else {
                    sides
                };
            words[row * stride + word] = wall;
            odd_words[odd_count.min(3)] = (row, first_col, odd);
            odd_count += usize::from(odd != 0);
        }
        if gaps != 0 {
            return None;
        }
    }
    let pieces = find_pieces(odd_words[..3].get(..odd_count)?, row_at)?;
    Some(Board::new(walls, pieces))
}

/// The cells that are neither wall nor floor must be exactly one `R`, one `B` and one `O`.
#[inline]
fn find_pieces<'a>(
    odd_words: &[(usize, usize, u16)],
    row_at: impl Fn(usize) -> &'a [u8],
) -> Option<[Position; 3]> {
    let mut pieces = [Position { row: 0, col: 0 }; 4];
    let mut tally = 0_u32;
    for &(row, first_col, mut odd) in odd_words {
        while odd != 0 {
            let col = first_col + odd.trailing_zeros() as usize;
            let symbol = row_at(row)[col];
            let slot = 3
                - 3 * usize::from(symbol == b'R')
                - 2 * usize::from(symbol == b'B')
                - usize::from(symbol == b'O');
            pieces[slot] = Position { row, col };
            tally += 1 << (8 * slot);
            odd &= odd - 1;
        }
    }
    (tally == 0x00_01_01_01).then_some([pieces[0], pieces[1], pieces[2]])
}

#[inline]
fn load(bytes: &[u8]) -> u8x16 {
    u8x16::from_array(bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; SMALL_SIDE];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    }))
}
