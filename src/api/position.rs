//! The position that a request asks about: its `board`, once the moves in `after` are played.

use std::borrow::Cow;

use super::{ApiError, RequestBudget};
use crate::fields::{BoardField, Moves};
use crate::puzzle::Board;

pub const MOVES_PER_CHECK: usize = 4096;

pub fn position<'a>(
    board: &'a BoardField,
    after: Option<&Moves>,
    budget: &RequestBudget,
) -> Result<Cow<'a, Board>, ApiError> {
    let mut board = Cow::Borrowed(budget.limits.board(board)?);
    let Some(Moves(moves)) = after else {
        return Ok(board);
    };
    budget.usage.hold(moves.len())?;
    for (earlier_parts, part) in moves.chunks(MOVES_PER_CHECK).enumerate() {
        budget.check()?;
        board = Cow::Owned(board.after(part).map_err(|mut game_over| {
            game_over.number += earlier_parts * MOVES_PER_CHECK;
            ApiError::InvalidRequest(format!("`after`: {game_over}"))
        })?);
    }
    Ok(board)
}
