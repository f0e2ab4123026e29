//! Breadth-first search for boards up to 16 by 16.
//!
//! Such a search meets only a few dozen states, so set-up and mispredicted branches are its whole
//! cost. It therefore reuses one buffer for each thread, and branches only to stop.

mod queue;
mod rolls;
mod state;

use std::cell::RefCell;

use super::Search;
use crate::puzzle::{Board, Direction, SMALL_SIDE};
use queue::{Buffers, Node};
use rolls::{Landings, Rolls};
use state::State;

/// The last tilt of a solution.
struct Win {
    from: Node,
    way: usize,
}

impl Win {
    fn new(from: Node, way: usize) -> Self {
        Self { from, way }
    }
}

struct Tables {
    rolls: Rolls,
    buffers: Buffers,
}

thread_local! {
    static SCRATCH: RefCell<Tables> = RefCell::new(Tables {
        rolls: Rolls::EMPTY,
        buffers: Buffers::new(),
    });
}

pub(super) fn search(board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> Search {
    SCRATCH.with_borrow_mut(|scratch| {
        let (win, states_explored) = scratch.run(board, masks, limit);
        Search {
            moves: win.map(|win| scratch.moves_to(&win, State::start_of(board))),
            states_explored: states_explored.into(),
        }
    })
}

#[inline]
pub(super) fn min_moves(board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> Option<usize> {
    let (win, _) = SCRATCH.with_borrow_mut(|scratch| scratch.run(board, masks, limit));
    win.map(|win| win.from.moves() as usize + 1)
}

impl Tables {
    /// Gives the win, if there is one, and the number of states explored.
    fn run(&mut self, board: &Board, masks: &[u16; SMALL_SIDE], limit: u32) -> (Option<Win>, u16) {
        if limit == 0 {
            return (None, 0);
        }
        self.rolls.fill(board, masks);
        let start = State::start_of(board);
        let mut queue = self.buffers.begin(start);

        // Only the start is tilted along both axes. Red is in line with the hole on one at most.
        let [horizontal, vertical] = [Node::root(start, false), Node::root(start, true)];
        let first_tilts =
            [horizontal, vertical].map(|root| self.rolls.tilt_both_ways(start, root.is_vertical()));
        match first_tilts {
            [Landings::Win(way), _] => return (Some(Win::new(horizontal, way)), 1),
            [_, Landings::Win(way)] => return (Some(Win::new(vertical, way)), 1),
            [
                Landings::States([left, right]),
                Landings::States([down, up]),
            ] => {
                queue.offer(vertical.child(0, down));
                queue.offer(horizontal.child(0, left));
                queue.offer(horizontal.child(0, right));
                queue.offer(vertical.child(0, up));
            }
        }

        let mut head = 0;
        while let Some(nodes) = queue.two_from(head) {
            for (place, from) in nodes {
                if from.moves() >= limit {
                    return (None, place + 1);
                }
                match self.rolls.tilt_both_ways(from.state(), from.is_vertical()) {
                    Landings::Win(way) => return (Some(Win::new(from, way)), place + 2),
                    Landings::States(states) => {
                        for state in states {
                            queue.offer(from.child(place, state));
                        }
                    }
                }
                head = place + 1;
            }
        }
        (None, head + 1)
    }

    /// A node does not say which of its parent's two tilts led to it, so they are made again.
    fn moves_to(&self, win: &Win, start: State) -> Vec<Direction> {
        let mut node = win.from;
        let last = direction(node.is_vertical(), win.way);
        let mut moves = vec![last; node.moves() as usize + 1];

        for made in (0..node.moves() as usize).rev() {
            let parent = match made {
                0 => Node::root(start, !node.is_vertical()),
                _ => self.buffers.node(node.parent()),
            };
            let landings = self
                .rolls
                .tilt_both_ways(parent.state(), parent.is_vertical());
            let is_first =
                matches!(landings, Landings::States([first, _]) if first == node.state());
            moves[made] = direction(parent.is_vertical(), usize::from(!is_first));
            node = parent;
        }
        moves
    }
}

fn direction(vertical: bool, way: usize) -> Direction {
    use Direction::{Down, Left, Right, Up};
    [[Left, Right], [Down, Up]][usize::from(vertical)][way]
}
