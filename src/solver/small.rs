//! Breadth-first search for boards up to 16 by 16.
//!
//! Such a search meets only a few dozen states, so set-up and mispredicted branches are its whole cost.
//! It therefore builds no table, reuses one buffer for each thread, and tilts without branching.

use std::cell::RefCell;
use std::hint::select_unpredictable as select;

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
    /// Holds the number of the search that last saw each state, so it seldom needs clearing.
    seen_in: Box<[u8; STATES]>,
    search_number: u8,
    /// Walls and the border leave fewer than `STATES` states, so a `u16` indexes this without a check.
    queue: Box<[Node; STATES]>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch {
        seen_in: filled(0),
        search_number: 0,
        queue: filled(Node { state: 0, parent: 0, direction: Direction::Down }),
    });
}

fn filled<T: Clone>(value: T) -> Box<[T; STATES]> {
    vec![value; STATES].try_into().unwrap_or_else(|_| unreachable!("the length is STATES"))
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
        Search { moves, states_explored: states_explored.into() }
    })
}

#[inline]
pub(super) fn min_moves(board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> Option<usize> {
    SCRATCH.with_borrow_mut(|scratch| scratch.run(board, masks, limit).0.map(|(length, _)| length))
}

impl Scratch {
    /// Gives the length and last node of the winning sequence, and the number of states explored.
    fn run(&mut self, board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> (Option<(usize, Node)>, u16) {
        if self.search_number == u8::MAX {
            self.seen_in.fill(0);
            self.search_number = 0;
        }
        self.search_number += 1;
        let (stamp, seen_in, queue) = (self.search_number, &mut *self.seen_in, &mut *self.queue);
        let lines = Lines::new(board, masks);
        let start = cell(board.red()) << 8 | cell(board.blue());
        seen_in[usize::from(start)] = stamp;
        if limit == 0 {
            return (None, 0);
        }

        let mut tail = 0_u16;
        let mut visit = |queue: &mut [Node; STATES], tail: &mut u16, node: Node, blue_fell: bool| {
            let seen = &mut seen_in[usize::from(select(blue_fell, start, node.state))];
            queue[usize::from(*tail)] = node;
            *tail += u16::from(*seen != stamp);
            *seen = stamp;
        };
        let ([left, right], [down, up]) =
            (lines.tilt_both_ways(start, false), lines.tilt_both_ways(start, true));
        for (tilted, direction) in [down, left, right, up].into_iter().zip(Direction::ALL) {
            let node = Node { state: tilted.state, parent: 0, direction };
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
            let Node { state, direction, .. } = queue[usize::from(head)];
            let vertical = !direction.is_vertical();
            let [back, forth] = lines.tilt_both_ways(state, vertical);
            let turns =
                select(vertical, [Direction::Down, Direction::Up], [Direction::Left, Direction::Right]);
            for (tilted, direction) in [back, forth].into_iter().zip(turns) {
                let node = Node { state: tilted.state, parent: head, direction };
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
fn transpose(state: u32) -> u32 {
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

/// The board twice, as it is and transposed, so that every tilt runs along a row of one of them.
struct Lines {
    /// A bit for each cell that ends a roll: the walls and the hole.
    obstacles: [[u16; SMALL_SIDE]; 2],
    hole: [u32; 2],
}

impl Lines {
    fn new(board: &Board, masks: &[u16; SMALL_SIDE]) -> Self {
        let hole = board.hole();
        let mut rows = *masks;
        let mut cols = [0; SMALL_SIDE];
        for mask in rows[..board.rows()].iter().rev() {
            for (col, bits) in cols.iter_mut().enumerate() {
                *bits = *bits << 1 | u16::from(mask & 1 << col != 0);
            }
        }
        rows[hole.row] |= 1 << hole.col;
        cols[hole.col] |= 1 << hole.row;
        Self { obstacles: [rows, cols], hole: [cell(hole).into(), transpose(cell(hole).into())] }
    }

    /// Both tilts along one axis, in alphabetical order.
    #[inline(always)]
    fn tilt_both_ways(&self, state: State, vertical: bool) -> [Tilted; 2] {
        let turn = |state: u32| select(vertical, transpose(state), state);
        let (obstacles, hole) = (&self.obstacles[usize::from(vertical)], self.hole[usize::from(vertical)]);
        let state = turn(state.into());
        let (red, blue) = (state >> 8, state & 0xFF);
        let obstacles_around = |cell: u32| {
            let (line, place) = (u32::from(obstacles[(cell >> 4 & 15) as usize]), cell & 15);
            let before = (line & ((1 << place) - 1) | 1).ilog2();
            (cell & 0xF0 | before, cell + (line >> place | 1 << 16).trailing_zeros())
        };
        let ((red_before, red_after), (blue_before, blue_after)) =
            (obstacles_around(red), obstacles_around(blue));

        // Marbles between the same two obstacles keep their order, so one stops a cell short.
        let together = red_after == blue_after;
        let (red_leads, blue_leads) =
            (u32::from(together & (red > blue)), u32::from(together & (red < blue)));
        let lower = Tilted {
            state: turn((red_before + 1 + red_leads) << 8 | (blue_before + 1 + blue_leads)) as State,
            red_fell: red_before == hole,
            blue_fell: blue_before == hole,
        };
        let higher = Tilted {
            state: turn((red_after - 1 - blue_leads) << 8 | (blue_after - 1 - red_leads)) as State,
            red_fell: red_after == hole,
            blue_fell: blue_after == hole,
        };
        [select(vertical, higher, lower), select(vertical, lower, higher)]
    }
}
