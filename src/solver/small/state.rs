//! Where the two marbles are, as one number that indexes a table.

use crate::puzzle::{Board, Position, SMALL_SIDE};

/// `row * 16 + col`.
pub(super) type Cell = u8;

pub(super) const CELLS: usize = 1 << Cell::BITS;
pub(super) const COLUMN_STEP: Cell = 1;
pub(super) const ROW_STEP: Cell = 16;

pub(super) fn cell(at: Position) -> Cell {
    (at.row * SMALL_SIDE + at.col) as Cell
}

/// Whether a cell is on the rim of the 16 by 16 grid, where no marble of any board can rest.
pub(super) fn is_on_the_rim(cell: Cell) -> bool {
    let is_outermost = |place| place == 0 || usize::from(place) == SMALL_SIDE - 1;
    is_outermost(cell / ROW_STEP) || is_outermost(cell % ROW_STEP)
}

/// Both marbles, at four bits a coordinate.
///
/// ```text
/// bit 15                                     0
///     | red row | red col | blue row | blue col |
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State(pub u16);

impl State {
    pub const COUNT: usize = CELLS * CELLS;

    pub fn start_of(board: &Board) -> Self {
        Self::of(cell(board.red()), cell(board.blue()))
    }

    pub fn of(red: Cell, blue: Cell) -> Self {
        Self(u16::from(red) << Cell::BITS | u16::from(blue))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Red's cell and blue's.
    pub fn cells(self) -> [usize; 2] {
        [self.index() / CELLS, self.index() % CELLS]
    }

    /// Swaps row and column in both cells.
    pub fn transposed(self) -> Self {
        const COLUMNS: u16 = 0x0F0F;
        Self((self.0 & COLUMNS) << 4 | (self.0 >> 4) & COLUMNS)
    }

    pub fn moved(self, by: Shift) -> Self {
        Self(self.0.wrapping_add_signed(by.0))
    }
}

/// A move of both marbles, which one addition makes.
#[derive(Clone, Copy)]
pub(super) struct Shift(i16);

impl Shift {
    /// Each by so many cells.
    pub const fn of(red: i16, blue: i16) -> Self {
        Self(red * CELLS as i16 + blue)
    }
}
