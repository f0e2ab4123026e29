//! Every state of a board that play can reach, with the tilts between them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Budget, SearchError};
use crate::puzzle::{Board, Direction, Marbles, Outcome};

const STATES_PER_CHECK: usize = 256;
/// A state, its entry in the index and its four ways back, with the room that growing tables keep free.
const BYTES_PER_STATE: usize = 3 * (size_of::<GraphState>() + size_of::<Marbles>());

/// One state of a [`graph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphState {
    /// Where the marbles are.
    pub marbles: Marbles,
    /// The moves that remain: 0 if the game is won, and `None` if it cannot be won.
    pub min_moves: Option<usize>,
    /// The index of the state after each of [`Direction::ALL`], or `None` if the game is over.
    pub next: Option<[usize; 4]>,
}

/// Lists every state that play can reach, in breadth-first order with the tilts in alphabetical order.
/// So the start is first. A large board can have hundreds of millions, so give it a budget.
///
/// ```
/// use marble_escape::{Board, Budget, Direction, graph};
///
/// let board: Board = "###### #R..B# #.#O## ######".parse()?;
/// let states = graph(&board, &Budget::default())?;
/// let after_right = states[0].next.unwrap()[Direction::Right as usize];
/// assert_eq!((states[0].min_moves, states[after_right].min_moves), (Some(2), Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn graph(board: &Board, budget: &Budget) -> Result<Vec<GraphState>, SearchError> {
    graph_within(board, usize::MAX, budget)?.ok_or(SearchError::OutOfMemory)
}

/// The same, or `None` if there are more states than this.
pub(crate) fn graph_within(
    board: &Board,
    max_states: usize,
    budget: &Budget,
) -> Result<Option<Vec<GraphState>>, SearchError> {
    let unexplored = |marbles| GraphState {
        marbles,
        min_moves: None,
        next: None,
    };
    let mut states = vec![unexplored(board.start())];
    let mut indices = FxHashMap::default();
    indices.insert(board.start(), 0);

    let mut explored = 0;
    while let Some(&GraphState { marbles, .. }) = states.get(explored) {
        if explored % STATES_PER_CHECK == 0 {
            budget.check(states.len() * BYTES_PER_STATE)?;
        }
        if marbles.outcome() == Outcome::InPlay {
            let next = Direction::ALL.map(|direction| {
                let tilted = board.tilt(marbles, direction);
                *indices.entry(tilted).or_insert_with(|| {
                    states.push(unexplored(tilted));
                    states.len() - 1
                })
            });
            states[explored].next = Some(next);
        }
        if states.len() > max_states {
            return Ok(None);
        }
        explored += 1;
    }
    drop(indices);
    count_moves(&mut states, budget)?;
    Ok(Some(states))
}

/// By a search backwards from the wins.
fn count_moves(states: &mut [GraphState], budget: &Budget) -> Result<(), SearchError> {
    let mut ways_in = vec![Vec::new(); states.len()];
    let mut queue = VecDeque::new();
    for (index, state) in states.iter_mut().enumerate() {
        for &next in state.next.iter().flatten() {
            ways_in[next].push(index);
        }
        if state.marbles.outcome() == Outcome::RedEscaped {
            state.min_moves = Some(0);
            queue.push_back((index, 0));
        }
    }
    while let Some((index, moves)) = queue.pop_front() {
        if index % STATES_PER_CHECK == 0 {
            budget.check(states.len() * BYTES_PER_STATE)?;
        }
        for &earlier in &ways_in[index] {
            if states[earlier].min_moves.is_none() {
                states[earlier].min_moves = Some(moves + 1);
                queue.push_back((earlier, moves + 1));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::testing::{boards, seeded};
    use crate::solver::{Options, min_moves};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_follows_the_reference_tilt_in_breadth_first_order(board in boards(9)) {
            let states = graph(&board, &Budget::default()).unwrap();
            let mut order = vec![board.start()];
            for (index, state) in states.iter().enumerate() {
                prop_assert_eq!(state.marbles, order[index]);
                let (Some(red), Some(blue)) = (state.marbles.red, state.marbles.blue) else {
                    let is_won = state.marbles.outcome() == Outcome::RedEscaped;
                    prop_assert_eq!((state.next, state.min_moves), (None, is_won.then_some(0)));
                    continue;
                };
                for (direction, next) in Direction::ALL.into_iter().zip(state.next.unwrap()) {
                    let tilted = board.tilt(state.marbles, direction);
                    prop_assert_eq!(states[next].marbles, tilted);
                    if !order.contains(&tilted) {
                        order.push(tilted);
                    }
                }
                let here = Board::new(board.walls().clone(), [red, blue, board.hole()]);
                prop_assert_eq!(Ok(state.min_moves), min_moves(&here, &Options::default()));
            }
            prop_assert_eq!(order.len(), states.len());

            let within = |limit| graph_within(&board, limit, &Budget::default()).unwrap().is_some();
            prop_assert!(within(states.len()) && !within(states.len() - 1));
        }
    }
}
