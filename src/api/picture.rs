//! `GET /v1/solve.svg` and `GET /v1/replay.svg`.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::solve::SolveRequest;
use super::{ApiError, Request, RequestBudget, parse_query};
use crate::fields::{BoardField, Moves, Whole, board_schema};
use crate::picture;

/// The request of a route that answers with SVG.
pub trait PictureRequest: DeserializeOwned + ToSchema + 'static {
    fn draw(self, budget: &RequestBudget) -> Result<String, ApiError>;
}

pub fn answer<P: PictureRequest>(
    request: Request,
    budget: &RequestBudget,
) -> Result<Vec<u8>, ApiError> {
    let svg = parse_query::<P>(&request)?.draw(budget)?;
    budget.usage.hold_reply(svg.len())?;
    Ok(svg.into_bytes())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolvePicture {
    #[schema(schema_with = board_schema)]
    board: BoardField,
    /// Moves already played, such as `RU`. The picture begins where they end.
    #[schema(value_type = Option<String>)]
    after: Option<Moves>,
    /// A solution of exactly this length counts.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    max_moves: Option<Whole>,
}

impl PictureRequest for SolvePicture {
    fn draw(self, budget: &RequestBudget) -> Result<String, ApiError> {
        let request = SolveRequest {
            after: self.after,
            max_moves: self.max_moves,
            ..SolveRequest::of(self.board)
        };
        let solution = request.solve(budget)?;
        Ok(picture::of_solution(
            &solution.board,
            solution.moves.as_deref(),
            solution.max_moves,
            budget.locale,
        ))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayPicture {
    #[schema(schema_with = board_schema)]
    board: BoardField,
    /// The moves to play, such as `RU`. With none, the picture is still.
    #[schema(value_type = Option<String>)]
    moves: Option<Moves>,
}

impl PictureRequest for ReplayPicture {
    fn draw(self, budget: &RequestBudget) -> Result<String, ApiError> {
        let board = budget.limits.board(&self.board)?;
        let Moves(moves) = self.moves.unwrap_or_default();
        Ok(picture::of_moves(board, &moves, budget.locale))
    }
}
