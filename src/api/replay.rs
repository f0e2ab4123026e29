//! `POST /v1/replay`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::states::{Detail, Start, Step, Steps};
use super::{ApiError, Operation, QUICK_BOARD_BYTES, RequestBudget};
use crate::fields::{BoardField, Text, board_schema};
use crate::puzzle::Direction;

const MAX_QUICK_MOVES: usize = 1024;
const MOVES_PER_CHECK: usize = 4096;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    #[schema(schema_with = board_schema)]
    board: BoardField,
    /// The letters `U`, `D`, `L` and `R`, in either case. White space is ignored.
    #[serde(deserialize_with = "moves")]
    #[schema(value_type = String)]
    moves: Vec<Direction>,
    detail: Option<Detail>,
}

#[derive(Serialize, ToSchema)]
pub struct ReplayReply<'a> {
    /// `red_escaped`, `blue_fell`, `both_fell` or `in_play`.
    outcome: &'static str,
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    #[schema(value_type = Option<Vec<Step>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps<'a, &'a Vec<Direction>>>,
    /// How many moves were left when a marble fell.
    unused_moves: usize,
}

fn moves<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<Direction>, D::Error> {
    let Text(text) = Text::deserialize(deserializer)?;
    let letters = (1..)
        .zip(text.chars())
        .filter(|(_, letter)| !letter.is_whitespace());
    let read = |(place, letter): (usize, char)| {
        Direction::from_letter(letter.to_ascii_uppercase()).ok_or_else(|| {
            D::Error::custom(format!("character {place} is {letter:?}, not U, D, L or R"))
        })
    };
    letters.map(read).collect()
}

impl Operation for ReplayRequest {
    const MAX_QUICK_BYTES: usize = QUICK_BOARD_BYTES + 2 * MAX_QUICK_MOVES;

    fn is_quick(&self) -> bool {
        self.board.is_quick() && self.moves.len() <= MAX_QUICK_MOVES
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Serialize, ApiError> {
        let board = budget.limits.board(&self.board)?;
        let detail = self.detail.unwrap_or_default();
        budget.usage.hold(self.moves.len())?;
        let mut end = board.start();
        let mut unused_moves = self.moves.len();
        for (_, marbles) in board.replay(&self.moves) {
            end = marbles;
            unused_moves -= 1;
            if unused_moves.is_multiple_of(MOVES_PER_CHECK) {
                budget.check()?;
            }
        }
        Ok(ReplayReply {
            outcome: end.outcome().into(),
            start: Start::of(board, detail),
            steps: Steps::of(board, &self.moves, detail, budget)?,
            unused_moves,
        })
    }
}
