//! Solves the Marble Escape tilt puzzle.

mod puzzle;
mod solver;
#[cfg(test)]
mod testing;

pub use puzzle::{
    Board, BoardError, BoardReader, Direction, Fault, FaultCode, MAX_SIDE, Marbles, Outcome, Position,
    letters,
};
pub use solver::{Algorithm, Budget, MAX_EXHAUSTIVE_MOVES, Options, Search, SearchError, min_moves, solve};
