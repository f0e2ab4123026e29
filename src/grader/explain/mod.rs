//! Says why a program is wrong: a small counterexample, a known mistake, or a hint.
//!
//! It reads only results, and asks for more of them in rounds, so it knows nothing of processes.

mod accidents;
mod backing;
mod clues;
mod diagnosis;
mod direction;
mod evidence;
mod explainer;
mod explanation;
mod features;
mod hints;
mod loops;
#[cfg(test)]
#[path = "../../../measures/mutation/mod.rs"]
mod mutation;
mod outputs;
mod rejection;
mod rounds;
mod state_graph;
mod studied_cases;
mod suspects;
#[cfg(test)]
mod tests;

pub use backing::BackedHint;
pub use clues::Clues;
pub use explainer::Explainer;
pub use hints::{Hint, HintId, MemoryFault, Warning};
pub use rejection::{before_running, line_of_error};
pub use rounds::MAX_EXTRAS;
pub use studied_cases::{MAX_STUDIED_CASES, StudiedCases};
