//! The puzzle itself: boards, the rules of a tilt, and reading boards from text.

mod board;
mod direction;
mod fault;
pub(crate) mod read;
#[cfg(test)]
pub(crate) mod testing;
mod tilt;
mod walls;
mod wording;

pub use board::{Board, MAX_SIDE, Position};
pub use direction::{Direction, letters};
#[cfg(feature = "server")]
pub(crate) use fault::FaultKind;
pub use fault::{BoardError, Fault, FaultCode};
pub use read::BoardReader;
pub use tilt::{GameOver, Marbles, Outcome};
pub(crate) use walls::{SMALL_SIDE, Walls};
