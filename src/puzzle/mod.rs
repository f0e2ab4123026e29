//! The puzzle itself: boards, the rules of a tilt, and reading boards from text.

mod board;
mod direction;
mod fault;
pub(crate) mod read;
mod tilt;

pub use board::{Board, MAX_SIDE, Position};
pub(crate) use board::{SMALL_SIDE, Walls};
pub use direction::{Direction, letters};
pub use fault::{BoardError, Fault, FaultCode};
pub use read::BoardReader;
pub use tilt::{Marbles, Outcome};
