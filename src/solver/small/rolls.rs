//! Tilts a small board by table look-up, with no branch but for the win.

use std::hint::select_unpredictable as select;

use wide::{i8x16, u8x16, u16x16};

use super::state::{CELLS, COLUMN_STEP, Cell, ROW_STEP, Shift, State, cell};
use crate::puzzle::{Board, SMALL_SIDE};

/// Stands in a table for the hole. It is a corner, and so stops no marble.
const FELL: Cell = 0;

/// What the two tilts along one axis lead to, in alphabetical order.
pub(super) enum Landings {
    /// The first (0) or the second (1) wins.
    Win(usize),
    /// Where blue fell, it is a step or two from `FELL`, and so on the rim.
    States([State; 2]),
}

/// By cell, the wall that stops a lone marble in one direction, or `FELL`.
type Stops = [Cell; CELLS];

/// Left and right, then down and up. The horizontal ones are indexed by the transposed cell, so
/// that on both axes sixteen lines are filled at once.
#[repr(align(64))]
pub(super) struct Rolls([[Stops; 2]; 2]);

/// How far the marbles rest from the walls that stop them, after the two tilts of an axis.
struct Rebounds {
    /// Each is one cell from its wall.
    apart: [Shift; 2],
    /// Marbles in one lane keep their order, so the one behind is two cells from the wall.
    /// This is for red in the higher cell, then in the lower.
    together: [[Shift; 2]; 2],
}

const REBOUNDS: [Rebounds; 2] = {
    const COLUMN: i16 = COLUMN_STEP as i16;
    const ROW: i16 = ROW_STEP as i16;
    let horizontal = Rebounds {
        apart: [Shift::of(COLUMN, COLUMN), Shift::of(-COLUMN, -COLUMN)],
        together: [
            [
                Shift::of(2 * COLUMN, COLUMN),
                Shift::of(-COLUMN, -2 * COLUMN),
            ],
            [
                Shift::of(COLUMN, 2 * COLUMN),
                Shift::of(-2 * COLUMN, -COLUMN),
            ],
        ],
    };
    let vertical = Rebounds {
        apart: [Shift::of(-ROW, -ROW), Shift::of(ROW, ROW)],
        together: [
            [Shift::of(-ROW, -2 * ROW), Shift::of(2 * ROW, ROW)],
            [Shift::of(-2 * ROW, -ROW), Shift::of(ROW, 2 * ROW)],
        ],
    };
    [horizontal, vertical]
};

impl Rolls {
    pub const EMPTY: Self = Self([[[FELL; CELLS]; 2]; 2]);

    #[inline(always)]
    pub fn fill(&mut self, board: &Board, wall_masks: &[u16; SMALL_SIDE]) {
        let hole = u8x16::splat(cell(board.hole()));
        let every_row = u16x16::from_array(*wall_masks);
        let every_column = u16x16::from_array(std::array::from_fn(|col| 1 << col));
        let floor_in_column = |col: usize| is_clear(every_row, u16x16::splat(1 << col));
        let floor_in_row = |row: usize| is_clear(u16x16::splat(wall_masks[row]), every_column);

        let [[left, right], [down, up]] = &mut self.0;
        sweep(
            [left, right],
            board.cols(),
            [COLUMN_STEP, ROW_STEP],
            hole,
            floor_in_column,
        );
        sweep(
            [up, down],
            board.rows(),
            [ROW_STEP, COLUMN_STEP],
            hole,
            floor_in_row,
        );
    }

    #[inline(always)]
    pub fn tilt_both_ways(&self, state: State, vertical: bool) -> Landings {
        let [red, blue] = select(vertical, state, state.transposed()).cells();
        let [first, second] = &self.0[usize::from(vertical)];
        let red_stops = [first[red], second[red]];
        let blue_stops = [first[blue], second[blue]];

        // One lane leads into the hole from each side, so blue follows red in only if they share it.
        let share_a_lane = red_stops[0] == blue_stops[0];
        if red_stops.contains(&FELL) && !share_a_lane {
            return Landings::Win(usize::from(red_stops[0] != FELL));
        }

        let rebounds = &REBOUNDS[usize::from(vertical)];
        let together = rebounds.together[usize::from(red < blue)];
        let shifts = select(share_a_lane, together, rebounds.apart);
        Landings::States(
            [0, 1].map(|way| State::of(red_stops[way], blue_stops[way]).moved(shifts[way])),
        )
    }
}

/// A byte of ones for each mask in which its bit is clear.
#[inline(always)]
fn is_clear(masks: u16x16, bits: u16x16) -> u8x16 {
    let narrow = i8x16::from_i16x16_saturate((masks & bits).cast_signed());
    narrow.cast_unsigned().simd_eq(u8x16::ZERO)
}

/// Fills one axis, towards lower cells and towards higher ones. Floor copies the stop of the cell
/// ahead of it; a wall is its own stop, and the hole is `FELL`.
///
/// ```text
/// place           0 1 2 3 4 5 6 7
/// cell            # . . # . O . #
/// rolling left      0 0 3 3 F F
/// rolling right     3 3 3 F F 7
/// ```
#[inline(always)]
fn sweep(
    [lower, higher]: [&mut Stops; 2],
    length: usize,
    [along, across]: [Cell; 2],
    hole: u8x16,
    is_floor: impl Fn(usize) -> u8x16,
) {
    let (lower, _) = lower.as_chunks_mut::<SMALL_SIDE>();
    let (higher, _) = higher.as_chunks_mut::<SMALL_SIDE>();
    let inside = 1..length.clamp(3, SMALL_SIDE) - 1;
    let along = u8x16::splat(along);
    let mut cells = u8x16::from_array(std::array::from_fn(|line| line as Cell * across));

    let mut stops = cells;
    for place in inside.clone() {
        cells += along;
        let floor = is_floor(place);
        let lets_pass = floor & !cells.simd_eq(hole);
        stops = (stops & lets_pass) | (cells & !floor);
        lower[place] = stops.to_array();
        // Kept here for the way back.
        higher[place] = lets_pass.to_array();
    }

    // A wall or the hole is the same stop from both sides.
    let mut stops = cells + along;
    for place in inside.rev() {
        let lets_pass = u8x16::from_array(higher[place]);
        stops = lets_pass.select(stops, u8x16::from_array(lower[place]));
        higher[place] = stops.to_array();
    }
}
