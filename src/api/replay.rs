//! `POST /v1/replay`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::position::MOVES_PER_CHECK;
use super::states::{Detail, Start, Step, Steps};
use super::{ApiError, Operation, QUICK_BOARD_BYTES, RequestBudget};
use crate::fields::{BoardField, Moves, board_schema, enum_schema};
use crate::puzzle::{Direction, Outcome};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    #[schema(schema_with = board_schema)]
    board: BoardField,
    /// The letters `U`, `D`, `L` and `R`, in either case. White space is ignored.
    #[schema(value_type = String)]
    moves: Moves,
    detail: Option<Detail>,
}

#[derive(Serialize, ToSchema)]
pub struct ReplayReply<'a> {
    #[schema(schema_with = enum_schema::<Outcome>)]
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

impl Operation for ReplayRequest {
    type Reply<'a> = ReplayReply<'a>;

    const MAX_QUICK_BYTES: usize = QUICK_BOARD_BYTES + 2 * Moves::MAX_QUICK;

    fn is_quick(&self) -> bool {
        self.board.is_quick() && self.moves.is_quick()
    }

    fn run(&self, budget: &RequestBudget) -> Result<ReplayReply<'_>, ApiError> {
        let board = budget.limits.board(&self.board)?;
        let Moves(moves) = &self.moves;
        let detail = self.detail.unwrap_or_default();
        budget.usage.hold(moves.len())?;
        let mut end = board.start();
        let mut unused_moves = moves.len();
        for (_, marbles) in board.replay(moves) {
            end = marbles;
            unused_moves -= 1;
            if unused_moves.is_multiple_of(MOVES_PER_CHECK) {
                budget.check()?;
            }
        }
        Ok(ReplayReply {
            outcome: end.outcome().into(),
            start: Start::of(board, detail),
            steps: Steps::of(Cow::Borrowed(board), moves, detail, budget)?,
            unused_moves,
        })
    }
}
