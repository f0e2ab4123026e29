//! The queue and the visited set of the small search, which are kept from one search to the next.

use super::state::{CELLS, Cell, State, is_on_the_rim};

/// A state that waits to be tilted along one axis. It is one word, so that one store queues it.
///
/// ```text
/// bit 63   33         32       16       0
///     | moves | vertical | parent | state |
/// ```
#[derive(Clone, Copy)]
pub(super) struct Node(u64);

impl Node {
    // Where each field begins.
    const PARENT: u32 = 16;
    const VERTICAL: u32 = 32;
    const MOVES: u32 = 33;

    pub fn root(state: State, vertical: bool) -> Self {
        Self(u64::from(vertical) << Self::VERTICAL | u64::from(state.0))
    }

    /// One move on, and waiting for the other axis. `place` is this node's own in the queue.
    #[inline(always)]
    pub fn child(self, place: u16, state: State) -> Self {
        let moves_and_axis = self.0 >> Self::VERTICAL << Self::VERTICAL;
        let one_move_on = moves_and_axis + (1 << Self::MOVES);
        let turned = one_move_on ^ (1 << Self::VERTICAL);
        Self(turned | u64::from(place) << Self::PARENT | u64::from(state.0))
    }

    pub fn state(self) -> State {
        State(self.0 as u16)
    }

    /// Its parent's place in the queue.
    pub fn parent(self) -> u16 {
        (self.0 >> Self::PARENT) as u16
    }

    pub fn is_vertical(self) -> bool {
        self.0 & (1 << Self::VERTICAL) != 0
    }

    /// How many led here.
    pub fn moves(self) -> u32 {
        (self.0 >> Self::MOVES) as u32
    }
}

/// Higher than any search's number, so that a lost game always looks seen.
const LOST: u8 = u8::MAX;

pub(super) struct Buffers {
    /// The border leaves fewer states than this, so a `u16` indexes it without a check.
    nodes: Box<[Node; State::COUNT]>,
    /// Holds the number of the search that last saw each state, so it seldom needs clearing.
    seen_in: Box<[u8; State::COUNT]>,
    search_number: u8,
}

impl Buffers {
    pub fn new() -> Self {
        let mut buffers = Self {
            nodes: filled(Node(0)),
            seen_in: filled(0),
            search_number: 0,
        };
        buffers.forget_all();
        buffers
    }

    #[cold]
    fn forget_all(&mut self) {
        let by_blue_cell: [u8; CELLS] =
            std::array::from_fn(|blue| if is_on_the_rim(blue as Cell) { LOST } else { 0 });
        self.seen_in.as_chunks_mut().0.fill(by_blue_cell);
        self.search_number = 0;
    }

    /// An empty queue, which has seen only the start.
    #[inline(always)]
    pub fn begin(&mut self, start: State) -> Queue<'_> {
        if self.search_number == LOST - 1 {
            self.forget_all();
        }
        self.search_number += 1;
        self.seen_in[start.index()] = self.search_number;
        Queue {
            nodes: &mut self.nodes,
            seen_in: &mut self.seen_in,
            search_number: self.search_number,
            length: 0,
        }
    }

    /// A node of the latest search.
    pub fn node(&self, place: u16) -> Node {
        self.nodes[usize::from(place)]
    }
}

pub(super) struct Queue<'a> {
    nodes: &'a mut [Node; State::COUNT],
    seen_in: &'a mut [u8; State::COUNT],
    search_number: u8,
    length: u16,
}

impl Queue<'_> {
    /// The node at `place` and the next, each with its place. Read together, the second need not
    /// wait for the first one's children to be written. If there is no next, it is the same one
    /// again: that finds nothing new, and costs less than a branch.
    #[inline(always)]
    pub fn two_from(&self, place: u16) -> Option<[(u16, Node); 2]> {
        if place >= self.length {
            return None;
        }
        let next = place + u16::from(place + 1 < self.length);
        Some([place, next].map(|place| (place, self.nodes[usize::from(place)])))
    }

    /// Always writes the node, and keeps it only if its state is new and not lost.
    #[inline(always)]
    pub fn offer(&mut self, node: Node) {
        let seen_in = &mut self.seen_in[node.state().index()];
        let is_new = *seen_in < self.search_number;
        *seen_in = self.search_number.max(*seen_in);
        self.nodes[usize::from(self.length)] = node;
        self.length += u16::from(is_new);
    }
}

fn filled<T: Clone>(value: T) -> Box<[T; State::COUNT]> {
    vec![value; State::COUNT]
        .try_into()
        .unwrap_or_else(|_| unreachable!("the lengths are the same"))
}
