//! The values that requests, replies, files and flags share, with their readers and their schemas.

mod board;
mod lengths;
mod mistake;
mod moves;
mod numbers;
mod schemas;
mod text;

pub use board::BoardField;
pub use mistake::MistakeView;
pub use moves::Moves;
pub use numbers::{MAX_WHOLE, Whole};
pub use schemas::{
    board_schema, boards_schema, enum_schema, lengths_schema, moves_schema, one_of,
    optional_moves_schema, optional_problem_schema, problem_schema,
};
pub use text::Text;
