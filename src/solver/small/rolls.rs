//! Tilts a small board by table look-up, without a branch.

use std::hint::select_unpredictable as select;

use wide::{i8x16, u8x16, u16x16};

use crate::puzzle::{Board, Position, SMALL_SIDE};

/// `row * 16 + col`.
type Cell = u8;

const COLUMN_STEP: Cell = 1;
const ROW_STEP: Cell = 16;
/// A corner of the border, where no marble can rest.
const FELL: Cell = 0;

fn cell(at: Position) -> Cell {
    (at.row * SMALL_SIDE + at.col) as Cell
}

/// Both marbles, at four bits a coordinate.
///
/// ```text
/// bit 15                                     0
///     | red row | red col | blue row | blue col |
/// ```
#[derive(Clone, Copy, Default)]
pub(super) struct State(u16);

impl State {
    pub const COUNT: usize = 1 << u16::BITS;

    pub fn start_of(board: &Board) -> Self {
        Self::of(cell(board.red()), cell(board.blue()))
    }

    fn of(red: Cell, blue: Cell) -> Self {
        Self(u16::from(red) << 8 | u16::from(blue))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Red's cell and blue's.
    fn cells(self) -> [usize; 2] {
        self.0.to_be_bytes().map(usize::from)
    }

    /// Swaps row and column in both cells.
    fn transposed(self) -> Self {
        const COLUMNS: u16 = 0x0F0F;
        Self((self.0 & COLUMNS) << 4 | (self.0 >> 4) & COLUMNS)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Landing {
    /// Meaningless if a marble fell.
    pub state: State,
    red_fell: bool,
    pub blue_fell: bool,
}

impl Landing {
    pub fn wins(self) -> bool {
        self.red_fell & !self.blue_fell
    }
}

/// By cell, where a lone marble stops when it rolls towards lower cells, and towards higher ones.
type Ends = [[Cell; 256]; 2];

/// The horizontal ends, then the vertical ones. The horizontal ones are indexed by the transposed
/// cell, so that on both axes sixteen lines are filled at once.
pub(super) struct Rolls([Ends; 2]);

impl Rolls {
    pub const EMPTY: Self = Self([[[FELL; 256]; 2]; 2]);

    #[inline(always)]
    pub fn fill(&mut self, board: &Board, wall_masks: &[u16; SMALL_SIDE]) {
        let hole = u8x16::splat(cell(board.hole()));
        let every_row = u16x16::from_array(*wall_masks);
        let every_column = u16x16::from_array(std::array::from_fn(|col| 1 << col));
        let floor_in_column = |col: usize| is_clear(every_row, u16x16::splat(1 << col));
        let floor_in_row = |row: usize| is_clear(u16x16::splat(wall_masks[row]), every_column);

        let [horizontal, vertical] = &mut self.0;
        sweep(
            horizontal,
            board.cols(),
            [COLUMN_STEP, ROW_STEP],
            hole,
            floor_in_column,
        );
        sweep(
            vertical,
            board.rows(),
            [ROW_STEP, COLUMN_STEP],
            hole,
            floor_in_row,
        );
    }

    /// Both tilts along one axis, in alphabetical order.
    #[inline(always)]
    pub fn tilt_both_ways(&self, state: State, vertical: bool) -> [Landing; 2] {
        let [red, blue] = select(vertical, state, state.transposed()).cells();
        let ends = &self.0[usize::from(vertical)];

        // Marbles in one lane keep their order, so the one behind stops a cell short.
        let share_a_lane = ends[0][red] == ends[0][blue];
        let step = select(vertical, ROW_STEP, COLUMN_STEP);
        let short = select(share_a_lane, step, 0);
        let red_short = State::of(short, 0).0;
        let blue_short = State::of(0, short).0;
        let (lower_short, higher_short) =
            select(red < blue, (red_short, blue_short), (blue_short, red_short));

        let tilt = |towards_higher: bool| {
            let ends = &ends[usize::from(towards_higher)];
            let alone = State::of(ends[red], ends[blue]);
            let step_back = select(towards_higher, lower_short.wrapping_neg(), higher_short);
            Landing {
                state: State(alone.0.wrapping_add(step_back)),
                red_fell: ends[red] == FELL,
                blue_fell: ends[blue] == FELL,
            }
        };
        // Down is towards higher cells, and left towards lower ones.
        [tilt(vertical), tilt(!vertical)]
    }
}

/// A byte of ones for each mask in which its bit is clear.
#[inline(always)]
fn is_clear(masks: u16x16, bits: u16x16) -> u8x16 {
    let wide = (masks & bits).simd_eq(u16x16::ZERO);
    i8x16::from_i16x16_saturate(wide.cast_signed()).cast_unsigned()
}

/// Fills one axis. Floor copies the end from the cell ahead of it; a wall starts a new end just
/// behind itself, and the hole starts `FELL`.
///
/// ```text
/// place           0 1 2 3 4 5 6 7
/// cell            # . . # . O . #
/// rolling left      1 1   4   F
/// ```
#[inline(always)]
fn sweep(
    ends: &mut Ends,
    length: usize,
    [along, across]: [Cell; 2],
    hole: u8x16,
    is_floor: impl Fn(usize) -> u8x16,
) {
    let [lower, higher] = ends;
    let (lower, _) = lower.as_chunks_mut::<SMALL_SIDE>();
    let (higher, _) = higher.as_chunks_mut::<SMALL_SIDE>();
    let length = length.min(SMALL_SIDE);
    let along = u8x16::splat(along);
    let mut cells = u8x16::from_array(std::array::from_fn(|line| line as Cell * across));
    let mut end = u8x16::ZERO;

    for (place, ends) in lower[..length].iter_mut().enumerate() {
        end = is_floor(place).select(end, cells + along) & !cells.simd_eq(hole);
        *ends = end.to_array();
        cells += along;
    }
    for (place, ends) in higher[..length].iter_mut().enumerate().rev() {
        cells -= along;
        end = is_floor(place).select(end, cells - along) & !cells.simd_eq(hole);
        *ends = end.to_array();
    }
}
