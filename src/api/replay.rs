//! `POST /v1/replay`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::position::MOVES_PER_CHECK;
use super::states::{Detail, Start, Step, Steps};
use super::{ApiError, Operation, QUICK_BOARD_BYTES, RequestBudget};
use crate::fields::{BoardField, Moves, board_schema, enum_schema, moves_schema};
use crate::puzzle::{Board, Direction, Marbles, Outcome};
use crate::solver::Algorithm;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    #[schema(schema_with = board_schema)]
    pub board: BoardField,
    // Required, but the command may fill it in.
    #[schema(schema_with = moves_schema, required = true)]
    pub moves: Option<Moves>,
    pub detail: Option<Detail>,
    /// Whether to add `min_moves` and `moves_left`.
    #[schema(default = false)]
    pub compare: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct ReplayReply<'a> {
    #[schema(schema_with = enum_schema::<Outcome>)]
    pub outcome: &'static str,
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    #[schema(value_type = Option<Vec<Step>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps<'a, &'a Vec<Direction>>>,
    /// How many moves were left when a marble fell.
    pub unused_moves: usize,
    /// With `compare`: the fewest moves that win from the start, or null if none do.
    #[schema(value_type = Option<usize>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_moves: Option<Option<usize>>,
    /// With `compare`: the same from where the moves end. It is 0 after a win.
    #[schema(value_type = Option<usize>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_left: Option<Option<usize>>,
}

impl Operation for ReplayRequest {
    type Reply<'a> = ReplayReply<'a>;

    const MAX_QUICK_BYTES: usize = QUICK_BOARD_BYTES + 2 * Moves::MAX_QUICK;

    fn is_quick(&self) -> bool {
        self.board.is_quick() && self.moves.as_ref().is_none_or(Moves::is_quick)
    }

    fn run(&self, budget: &RequestBudget) -> Result<ReplayReply<'_>, ApiError> {
        let Some(Moves(moves)) = &self.moves else {
            return Err(ApiError::InvalidRequest("missing field `moves`".to_owned()));
        };
        let board = budget.limits.board(&self.board)?;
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
        let compared = |marbles| {
            let is_wanted = self.compare == Some(true);
            is_wanted
                .then(|| moves_to_win(board, marbles, budget))
                .transpose()
        };
        Ok(ReplayReply {
            min_moves: compared(board.start())?,
            moves_left: compared(end)?,
            outcome: end.outcome().into(),
            start: Start::of(board, detail),
            steps: Steps::of(Cow::Borrowed(board), moves, detail, budget)?,
            unused_moves,
        })
    }
}

fn moves_to_win(
    board: &Board,
    marbles: Marbles,
    budget: &RequestBudget,
) -> Result<Option<usize>, ApiError> {
    let (Some(red), Some(blue)) = (marbles.red, marbles.blue) else {
        return Ok((marbles.outcome() == Outcome::RedEscaped).then_some(0));
    };
    let board = Board::new(board.walls().clone(), [red, blue, board.hole()]);
    let search = budget.solve(&board, None, Algorithm::Bfs)?;
    budget.usage.record(None, search.states_explored);
    Ok(search.moves.map(|moves| moves.len()))
}
