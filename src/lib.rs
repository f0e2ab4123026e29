//! Solves and judges the Marble Escape tilt puzzle (Baekjoon 13459, 13460, 15644 and 15653): tilt a board
//! until the red marble drops through the hole and the blue one does not.
//!
//! ```
//! use marble_escape::{Board, Budget, Direction, Options, Problem, analyze, solve};
//!
//! let board: Board = "5 7\n#######\n#B..#.#\n#.#...#\n#R..#O#\n#######".parse()?;
//! let search = solve(&board, &Options::within(Problem::Path.max_moves()))?;
//! assert_eq!(Problem::Path.output(search.moves.as_deref()), "4\nRURD\n");
//!
//! // A hint in mid-game: play the moves so far, and see what each tilt then leads to.
//! let board = board.after(&[Direction::Right, Direction::Up])?;
//! let analysis = analyze(&board, &Budget::default())?;
//! assert_eq!(analysis.min_moves(), Some(2));
//! assert_eq!(analysis.min_moves_after(Direction::Right), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `server` builds the binary. Turn it off to depend on the library alone.

#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
mod fields;
#[cfg(feature = "server")]
mod generate;
#[cfg(feature = "server")]
mod grader;
mod judge;
mod locale;
#[cfg(feature = "server")]
mod machine;
#[cfg(feature = "server")]
mod picture;
mod puzzle;
#[cfg(feature = "server")]
mod server;
mod solver;
mod text;

/// For this crate's own binary; not a stable interface.
#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use judge::{Judgement, Mistake, Problem, Reason, UnknownProblem, Verdict, verify};
pub use puzzle::{
    Board, BoardError, BoardReader, Direction, Fault, FaultCode, GameOver, MAX_SIDE, Marbles,
    Outcome, Position, letters,
};
pub use solver::{
    Algorithm, Analysis, Budget, GraphState, MAX_EXHAUSTIVE_MOVES, Options, Search, SearchError,
    analyze, graph, min_moves, solve,
};
