//! `/v1/solve`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::Schema;

use super::position::position;
use super::states::{Detail, Start, Step, Steps};
use super::{ApiError, Conclusion, Operation, QUICK_BOARD_BYTES, RequestBudget, json};
use crate::fields::{
    BoardField, Moves, Whole, board_schema, one_of, optional_moves_schema, optional_problem_schema,
};
use crate::judge::Problem;
use crate::puzzle::{Board, Direction, letters};
use crate::solver::Algorithm;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    #[schema(schema_with = board_schema)]
    pub board: BoardField,
    #[schema(schema_with = optional_moves_schema, required = false)]
    pub after: Option<Moves>,
    /// A solution of exactly this length counts. It takes the place of `problem`'s own limit.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    pub max_moves: Option<Whole>,
    #[schema(schema_with = optional_problem_schema, required = false)]
    pub problem: Option<Problem>,
    pub detail: Option<Detail>,
    pub algorithm: Option<Algorithm>,
}

/// The fields that may go in the query when the body is a board file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolveQuery {
    after: Option<Moves>,
    max_moves: Option<Whole>,
    problem: Option<Problem>,
    detail: Option<Detail>,
    algorithm: Option<Algorithm>,
}

/// With no solution, `status` is `not_within_limit` when a limit applied, and `unsolvable` when none did.
#[derive(Serialize, ToSchema)]
pub struct SolveReply<'a> {
    #[schema(schema_with = status_schema)]
    status: &'static str,
    #[schema(required)]
    min_moves: Option<usize>,
    /// The alphabetically first shortest sequence.
    #[schema(required)]
    moves: Option<String>,
    /// The limit that applied.
    #[schema(required)]
    max_moves: Option<u64>,
    /// With `problem`, the judge's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    #[schema(value_type = Option<Vec<Step>>, nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps<'a, Vec<Direction>>>,
}

fn status_schema() -> Schema {
    use Conclusion::*;
    one_of(&[Solved, NotWithinLimit, Unsolvable].map(Conclusion::as_str))
}

/// What a request's search found.
pub struct Solution<'a> {
    /// As it stands once `after` is played.
    pub board: Cow<'a, Board>,
    pub moves: Option<Vec<Direction>>,
    pub max_moves: Option<u64>,
    conclusion: Conclusion,
}

impl SolveRequest {
    /// With no other field.
    pub fn of(board: BoardField) -> Self {
        Self {
            board,
            after: None,
            max_moves: None,
            problem: None,
            detail: None,
            algorithm: None,
        }
    }

    pub fn solve(&self, budget: &RequestBudget) -> Result<Solution<'_>, ApiError> {
        let own_limit = self.problem.and_then(Problem::max_moves);
        let max_moves = self.max_moves.map(u64::from).or(own_limit);
        let board = position(&self.board, self.after.as_ref(), budget)?;

        let search = budget.solve(&board, max_moves, self.algorithm.unwrap_or_default())?;
        let conclusion = match (&search.moves, max_moves) {
            (Some(_), _) => Conclusion::Solved,
            (None, Some(_)) => Conclusion::NotWithinLimit,
            (None, None) => Conclusion::Unsolvable,
        };
        budget
            .usage
            .record(Some(conclusion), search.states_explored);
        Ok(Solution {
            board,
            moves: search.moves,
            max_moves,
            conclusion,
        })
    }
}

impl Operation for SolveRequest {
    type Reply<'a> = SolveReply<'a>;

    const MAX_QUICK_BYTES: usize = QUICK_BOARD_BYTES;

    fn from_board_file(text: &str, query: &str) -> Option<Result<Self, ApiError>> {
        let with_board = |query: SolveQuery| Self {
            board: BoardField(text.parse()),
            after: query.after,
            max_moves: query.max_moves,
            problem: query.problem,
            detail: query.detail,
            algorithm: query.algorithm,
        };
        Some(json::parse_query(query).map(with_board))
    }

    fn is_quick(&self) -> bool {
        self.algorithm.unwrap_or_default() == Algorithm::Bfs
            && self.board.is_quick()
            && self.after.as_ref().is_none_or(Moves::is_quick)
    }

    fn run(&self, budget: &RequestBudget) -> Result<SolveReply<'_>, ApiError> {
        let Solution {
            board,
            moves,
            max_moves,
            conclusion,
        } = self.solve(budget)?;
        let detail = self.detail.unwrap_or_default();
        Ok(SolveReply {
            status: conclusion.as_str(),
            min_moves: moves.as_ref().map(Vec::len),
            moves: moves.as_deref().map(letters),
            max_moves,
            output: self.problem.map(|problem| problem.output(moves.as_deref())),
            start: Start::of(&board, detail),
            steps: Steps::of(board, moves.unwrap_or_default(), detail, budget)?,
        })
    }
}
