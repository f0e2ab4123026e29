//! Breadth-first search for boards up to 16 by 16.
//!
//! Such a search meets only a few dozen states, so set-up and mispredicted branches are its whole
//! cost. It therefore reuses one buffer for each thread, and branches only to stop.

mod rolls;

use std::cell::RefCell;
use std::hint::select_unpredictable as select;

use super::Search;
use crate::puzzle::{Board, Direction, SMALL_SIDE};
use rolls::{Rolls, State};

#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// Its place in the queue.
    parent: u16,
    /// The tilt that led here.
    direction: Direction,
}

struct Win {
    length: usize,
    last: Node,
}

struct Scratch {
    rolls: Rolls,
    /// Holds the number of the search that last saw each state, so it seldom needs clearing.
    seen_in: Box<[u8; State::COUNT]>,
    search_number: u8,
    /// The border leaves fewer states than this, so a `u16` indexes it without a check.
    queue: Box<[Node; State::COUNT]>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch::new());
}

pub(super) fn search(board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> Search {
    SCRATCH.with_borrow_mut(|scratch| {
        let (win, states_explored) = scratch.run(board, masks, limit);
        Search {
            moves: win.map(|win| scratch.moves_to(&win)),
            states_explored: states_explored.into(),
        }
    })
}

#[inline]
pub(super) fn min_moves(board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> Option<usize> {
    let (win, _) = SCRATCH.with_borrow_mut(|scratch| scratch.run(board, masks, limit));
    win.map(|win| win.length)
}

impl Scratch {
    fn new() -> Self {
        let unused = Node {
            state: State::default(),
            parent: 0,
            direction: Direction::Down,
        };
        Self {
            rolls: Rolls::EMPTY,
            seen_in: filled(0),
            search_number: 0,
            queue: filled(unused),
        }
    }

    /// Gives the win, if there is one, and the number of states explored.
    fn run(&mut self, board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> (Option<Win>, u16) {
        if limit == 0 {
            return (None, 0);
        }
        if self.search_number == u8::MAX {
            self.seen_in.fill(0);
            self.search_number = 0;
        }
        self.search_number += 1;
        self.rolls.fill(board, masks);

        let start = State::start_of(board);
        self.seen_in[start.index()] = self.search_number;
        let mut queue = Queue {
            nodes: &mut self.queue,
            seen_in: &mut self.seen_in,
            search_number: self.search_number,
            start,
            tail: 0,
        };

        let [left, right] = self.rolls.tilt_both_ways(start, false);
        let [down, up] = self.rolls.tilt_both_ways(start, true);
        for (landing, direction) in [down, left, right, up].into_iter().zip(Direction::ALL) {
            let node = Node {
                state: landing.state,
                parent: 0,
                direction,
            };
            if landing.wins() {
                return (
                    Some(Win {
                        length: 1,
                        last: node,
                    }),
                    1,
                );
            }
            queue.offer(node, landing.blue_fell);
        }

        let mut head = 0;
        let mut level_end = 0;
        let mut length = 1_u32;
        while head < queue.tail {
            let starts_a_level = head == level_end;
            length += u32::from(starts_a_level);
            level_end = select(starts_a_level, queue.tail, level_end);
            if length > limit {
                break;
            }

            let from = queue.nodes[usize::from(head)];
            let vertical = !from.direction.is_vertical();
            let landings = self.rolls.tilt_both_ways(from.state, vertical);
            let turns = select(
                vertical,
                [Direction::Down, Direction::Up],
                [Direction::Left, Direction::Right],
            );
            for (landing, direction) in landings.into_iter().zip(turns) {
                let node = Node {
                    state: landing.state,
                    parent: head,
                    direction,
                };
                if landing.wins() {
                    let length = length as usize;
                    return (Some(Win { length, last: node }), head + 2);
                }
                queue.offer(node, landing.blue_fell);
            }
            head += 1;
        }
        (None, head + 1)
    }

    fn moves_to(&self, win: &Win) -> Vec<Direction> {
        let mut moves = vec![Direction::Down; win.length];
        let mut node = win.last;
        for slot in moves.iter_mut().rev() {
            *slot = node.direction;
            node = self.queue[usize::from(node.parent)];
        }
        moves
    }
}

struct Queue<'a> {
    nodes: &'a mut [Node; State::COUNT],
    seen_in: &'a mut [u8; State::COUNT],
    search_number: u8,
    start: State,
    tail: u16,
}

impl Queue<'_> {
    /// Always writes the node, and keeps it only if it is new. A lost game is looked up as the
    /// start, which never is.
    #[inline(always)]
    fn offer(&mut self, node: Node, is_lost: bool) {
        let seen_in = &mut self.seen_in[select(is_lost, self.start, node.state).index()];
        self.nodes[usize::from(self.tail)] = node;
        self.tail += u16::from(*seen_in != self.search_number);
        *seen_in = self.search_number;
    }
}

fn filled<T: Clone>(value: T) -> Box<[T; State::COUNT]> {
    vec![value; State::COUNT]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the lengths are the same"))
}
