//! Breadth-first search for boards up to 16 by 16.
//!
//! Such a search meets only a few dozen states, so set-up and mispredicted branches are its whole cost.
//! It therefore fills its tables by SIMD, reuses one buffer for each thread, and tilts without branching.

use std::cell::RefCell;
use std::hint::select_unpredictable as select;

use wide::{i8x16, u8x16, u16x16};

use super::Search;
use crate::puzzle::{Board, Direction, Position, SMALL_SIDE};

/// Red's cell in the high byte and blue's in the low one; a cell is `row << 4 | col`.
type State = u16;
const STATES: usize = 1 << State::BITS;

#[derive(Clone, Copy)]
struct Node {
    state: State,
    parent: u16,
    /// The tilt that led here.
    direction: Direction,
}

struct Scratch {
    rolls: Rolls,
    /// Holds the number of the search that last saw each state, so it seldom needs clearing.
    seen_in: Box<[u8; STATES]>,
    search_number: u8,
    /// Walls and the border leave fewer than `STATES` states, so a `u16` indexes this without a check.
    queue: Box<[Node; STATES]>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch {
        rolls: Rolls([[[FELL; 256]; 2]; 2]),
        seen_in: filled(0),
        search_number: 0,
        queue: filled(Node { state: 0, parent: 0, direction: Direction::Down }),
    });
}

fn filled<T: Clone>(value: T) -> Box<[T; STATES]> {
    vec![value; STATES]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the length is STATES"))
}

pub(super) fn search(board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> Search {
    SCRATCH.with_borrow_mut(|scratch| {
        let (win, states_explored) = scratch.run(board, masks, limit);
        let moves = win.map(|(length, mut node)| {
            let mut moves = vec![Direction::Down; length];
            for slot in moves.iter_mut().rev() {
                *slot = node.direction;
                node = scratch.queue[usize::from(node.parent)];
            }
            moves
        });
        Search {
            moves,
            states_explored: states_explored.into(),
        }
    })
}

#[inline]
pub(super) fn min_moves(board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> Option<usize> {
    SCRATCH.with_borrow_mut(|scratch| scratch.run(board, masks, limit).0.map(|(length, _)| length))
}

impl Scratch {
    /// Gives the length and last node of the winning sequence, and the number of states explored.
    fn run(
        &mut self,
        board: &Board,
        masks: &[u16; SMALL_SIDE],
        limit: u32,
    ) -> (Option<(usize, Node)>, u16) {
        if self.search_number == u8::MAX {
            self.seen_in.fill(0);
            self.search_number = 0;
        }
        self.search_number += 1;
        let (stamp, seen_in, queue) = (self.search_number, &mut *self.seen_in, &mut *self.queue);
        self.rolls.fill(board, masks);
        let rolls = &self.rolls;
        let start = cell(board.red()) << 8 | cell(board.blue());
        seen_in[usize::from(start)] = stamp;
        if limit == 0 {
            return (None, 0);
        }

        let mut tail = 0_u16;
        let mut visit =
            |queue: &mut [Node; STATES], tail: &mut u16, node: Node, blue_fell: bool| {
                let seen = &mut seen_in[usize::from(select(blue_fell, start, node.state))];
                queue[usize::from(*tail)] = node;
                *tail += u16::from(*seen != stamp);
                *seen = stamp;
            };
        let ([left, right], [down, up]) = (
            rolls.tilt_both_ways(start, false),
            rolls.tilt_both_ways(start, true),
        );
        for (tilted, direction) in [down, left, right, up].into_iter().zip(Direction::ALL) {
            let node = Node {
                state: tilted.state,
                parent: 0,
                direction,
            };
            if tilted.wins() {
                return (Some((1, node)), 1);
            }
            visit(queue, &mut tail, node, tilted.blue_fell);
        }

        let (mut head, mut level_end, mut length) = (0, 0, 1_u32);
        while head < tail {
            let new_level = head == level_end;
            length += u32::from(new_level);
            level_end = select(new_level, tail, level_end);
            if length > limit {
                break;
            }
            let Node {
                state, direction, ..
            } = queue[usize::from(head)];
            let vertical = !direction.is_vertical();
            let [back, forth] = rolls.tilt_both_ways(state, vertical);
            let turns = select(
                vertical,
                [Direction::Down, Direction::Up],
                [Direction::Left, Direction::Right],
            );
            for (tilted, direction) in [back, forth].into_iter().zip(turns) {
                let node = Node {
                    state: tilted.state,
                    parent: head,
                    direction,
                };
                if tilted.wins() {
                    return (Some((length as usize, node)), head + 2);
                }
                visit(queue, &mut tail, node, tilted.blue_fell);
            }
            head += 1;
        }
        (None, head + 1)
    }
}

fn cell(at: Position) -> u16 {
    (at.row << 4 | at.col) as u16
}

/// Swaps row and column in both cells.
fn transpose(state: State) -> State {
    (state & 0x0F0F) << 4 | (state >> 4) & 0x0F0F
}

#[derive(Clone, Copy)]
struct Tilted {
    /// Meaningless if a marble fell.
    state: State,
    red_fell: bool,
    blue_fell: bool,
}

impl Tilted {
    fn wins(self) -> bool {
        self.red_fell & !self.blue_fell
    }
}

/// A corner of the border, where no marble can rest.
const FELL: u8 = 0;

/// Where a lone marble comes to rest: by axis, by whether it rolls towards higher cells, and by its cell.
/// The horizontal tables are indexed by the transposed cell, so that all four fill sixteen lines at once.
struct Rolls([[[u8; 256]; 2]; 2]);

impl Rolls {
    #[inline(always)]
    fn fill(&mut self, board: &Board, masks: &[u16; SMALL_SIDE]) {
        let hole = u8x16::splat(cell(board.hole()) as u8);
        let (all_masks, all_bits) = (
            u16x16::from_array(*masks),
            u16x16::from_array(std::array::from_fn(|col| 1 << col)),
        );
        let is_floor = |masks: u16x16, bits: u16x16| {
            i8x16::from_i16x16_saturate((masks & bits).simd_eq(u16x16::ZERO).cast_signed())
                .cast_unsigned()
        };
        let [horizontal, vertical] = &mut self.0;
        sweep(horizontal, board.cols(), [1, 16], hole, |col| {
            is_floor(all_masks, u16x16::splat(1 << col))
        });
        sweep(vertical, board.rows(), [16, 1], hole, |row| {
            is_floor(u16x16::splat(masks[row]), all_bits)
        });
    }

    /// Both tilts along one axis, in alphabetical order.
    #[inline(always)]
    fn tilt_both_ways(&self, state: State, vertical: bool) -> [Tilted; 2] {
        let [red, blue] = select(vertical, state, transpose(state))
            .to_be_bytes()
            .map(usize::from);
        let ends = &self.0[usize::from(vertical)];
        // Marbles in one lane keep their order, so one stops a cell short.
        let short = select(
            ends[0][red] == ends[0][blue],
            select(vertical, 16, 1),
            0_u16,
        );
        let (lower_one_short, higher_one_short) =
            select(red < blue, (short << 8, short), (short, short << 8));
        let tilt = |towards_higher: bool| {
            let (red, blue) = (
                ends[usize::from(towards_higher)][red],
                ends[usize::from(towards_higher)][blue],
            );
            let shift = select(
                towards_higher,
                lower_one_short.wrapping_neg(),
                higher_one_short,
            );
            let state = (State::from(red) << 8 | State::from(blue)).wrapping_add(shift);
            Tilted {
                state,
                red_fell: red == FELL,
                blue_fell: blue == FELL,
            }
        };
        [tilt(vertical), tilt(!vertical)]
    }
}

/// Fills one axis. A cell copies the end of the cell ahead of it; a wall or the hole starts a new end.
#[inline(always)]
fn sweep(
    ends: &mut [[u8; 256]; 2],
    length: usize,
    [along, across]: [u8; 2],
    hole: u8x16,
    is_floor: impl Fn(usize) -> u8x16,
) {
    let [lower, higher] = ends
        .each_mut()
        .map(|ends| ends.as_chunks_mut::<SMALL_SIDE>().0);
    let (length, along) = (length.min(SMALL_SIDE), u8x16::splat(along));
    let mut cells = u8x16::from_array(std::array::from_fn(|line| line as u8 * across));
    let mut end = u8x16::ZERO;
    for (place, ends) in lower[..length].iter_mut().enumerate() {
        end = is_floor(place).select(end, cells + along) & !cells.simd_eq(hole);
        (*ends, cells) = (end.to_array(), cells + along);
    }
    for (place, ends) in higher[..length].iter_mut().enumerate().rev() {
        cells -= along;
        end = is_floor(place).select(end, cells - along) & !cells.simd_eq(hole);
        *ends = end.to_array();
    }
}
