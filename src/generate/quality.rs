//! What makes a board a good level.

use rustc_hash::FxHashSet;

use super::GenerateError;
use crate::puzzle::{Board, Direction, Marbles, Position, Walls};
use crate::solver::{Budget, Options, analyze, graph_within, min_moves};

/// It is fixed, so that no setting changes what a seed gives.
const MAX_TIDY_STATES: usize = 500_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filters {
    /// There is exactly one shortest sequence.
    pub unique: bool,
    /// With blue taken off, red would need another number of moves, or could not escape.
    pub blue_matters: bool,
    /// A marble can stand on or roll over every floor cell in some game.
    pub tidy: bool,
}

impl Filters {
    /// The board, tidied if that is asked for, unless it fails another filter.
    pub(super) fn apply(
        self,
        board: Board,
        budget: &Budget,
    ) -> Result<Option<Board>, GenerateError> {
        if self.unique && analyze(&board, budget)?.count() != 1 {
            return Ok(None);
        }
        // Tidying changes no game of two marbles, but it may change red's way alone.
        let board = if self.tidy {
            tidied(&board, budget)?
        } else {
            board
        };
        let is_good = !self.blue_matters || moves_alone(&board) != moves_together(&board, budget)?;
        Ok(is_good.then_some(board))
    }
}

fn moves_together(board: &Board, budget: &Budget) -> Result<Option<usize>, GenerateError> {
    Ok(min_moves(board, &Options::bounded(None, budget))?)
}

/// A lone marble has no more states than the board has cells.
fn moves_alone(board: &Board) -> Option<usize> {
    let mut seen = FxHashSet::default();
    let mut frontier = vec![Marbles {
        red: Some(board.red()),
        blue: None,
    }];
    let mut moves = 0;
    while !frontier.is_empty() {
        moves += 1;
        let tilts = |marbles| Direction::ALL.map(|direction| board.tilt(marbles, direction));
        frontier = frontier.into_iter().flat_map(tilts).collect();
        if frontier.iter().any(|marbles| marbles.red.is_none()) {
            return Some(moves);
        }
        frontier.retain(|marbles| seen.insert(marbles.red));
    }
    None
}

/// With walls on the floor that no marble ever touches.
fn tidied(board: &Board, budget: &Budget) -> Result<Board, GenerateError> {
    let states = graph_within(board, MAX_TIDY_STATES, budget)?;
    let states = states.ok_or(GenerateError::TooManyStates(MAX_TIDY_STATES))?;

    let index = |cell: Position| cell.row * board.cols() + cell.col;
    let mut is_touched = vec![false; board.area()];
    let mut roll = |from: Option<Position>, to: Option<Position>, direction| {
        let end = to.unwrap_or(board.hole());
        let way = std::iter::successors(from, |&cell| (cell != end).then(|| cell.step(direction)));
        way.for_each(|cell| is_touched[index(cell)] = true);
    };
    for state in &states {
        for (direction, &next) in Direction::ALL.into_iter().zip(state.next.iter().flatten()) {
            roll(state.marbles.red, states[next].marbles.red, direction);
            roll(state.marbles.blue, states[next].marbles.blue, direction);
        }
    }
    let walls = Walls::from_fn(board.rows(), board.cols(), |cell| !is_touched[index(cell)]);
    Ok(Board::new(walls, board.pieces()))
}
