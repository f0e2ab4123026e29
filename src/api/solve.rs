//! `POST /v1/solve`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::states::{Detail, Start, Step, Steps};
use super::{ApiError, Conclusion, Operation, QUICK_BOARD_BYTES, RequestBudget, json};
use crate::fields::{BoardField, ProblemField, Whole, board_schema, optional_problem_schema};
use crate::judge::Problem;
use crate::puzzle::{Direction, letters};
use crate::solver::Algorithm;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    #[schema(schema_with = board_schema)]
    pub board: BoardField,
    /// A solution of exactly this length counts. With `problem` it must be that problem's own limit.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    pub max_moves: Option<Whole>,
    #[schema(schema_with = optional_problem_schema, required = false)]
    pub problem: Option<ProblemField>,
    pub detail: Option<Detail>,
    pub algorithm: Option<AlgorithmField>,
}

/// The fields that may go in the query when the body is a board file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolveQuery {
    max_moves: Option<Whole>,
    problem: Option<ProblemField>,
    detail: Option<Detail>,
    algorithm: Option<AlgorithmField>,
}

/// `exhaustive` simulates every sequence that alternates axes, and needs a limit of at most 16.
#[derive(Clone, Copy, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(variant_identifier, rename_all = "snake_case")]
#[schema(as = Algorithm)]
pub enum AlgorithmField {
    Bfs,
    Exhaustive,
}

impl From<AlgorithmField> for Algorithm {
    fn from(field: AlgorithmField) -> Self {
        match field {
            AlgorithmField::Bfs => Self::Bfs,
            AlgorithmField::Exhaustive => Self::Exhaustive,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct SolveReply<'a> {
    /// `solved`; else `not_within_limit` when a limit applied, and `unsolvable` when none did.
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

/// The limit that applies. One that `problem` would override is refused.
pub fn move_limit(
    problem: Option<Problem>,
    max_moves: Option<u64>,
) -> Result<Option<u64>, ApiError> {
    let Some(problem) = problem else {
        return Ok(max_moves);
    };
    let reason = match (problem.max_moves(), max_moves) {
        (None, Some(given)) => {
            format!("problem {problem} has no move limit, so it cannot be {given}")
        }
        (Some(own), Some(given)) if own != given => {
            format!("problem {problem} has a move limit of {own}, not {given}")
        }
        (own, _) => return Ok(own),
    };
    Err(ApiError::InvalidRequest(format!(
        "`max_moves` and `problem` disagree: {reason}"
    )))
}

impl SolveRequest {
    fn algorithm(&self) -> Algorithm {
        self.algorithm.map(Algorithm::from).unwrap_or_default()
    }
}

impl Operation for SolveRequest {
    const MAX_QUICK_BYTES: usize = QUICK_BOARD_BYTES;

    fn from_board_file(text: &str, query: &str) -> Option<Result<Self, ApiError>> {
        let with_board = |query: SolveQuery| Self {
            board: BoardField(text.parse()),
            max_moves: query.max_moves,
            problem: query.problem,
            detail: query.detail,
            algorithm: query.algorithm,
        };
        Some(json::parse_query(query).map(with_board))
    }

    fn is_quick(&self) -> bool {
        self.algorithm() == Algorithm::Bfs && self.board.is_quick()
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Serialize, ApiError> {
        let problem = self.problem.map(|ProblemField(problem)| problem);
        let max_moves = move_limit(problem, self.max_moves.map(u64::from))?;
        let board = budget.limits.board(&self.board)?;
        let detail = self.detail.unwrap_or_default();

        let search = budget.solve(board, max_moves, self.algorithm())?;
        let status = match (&search.moves, max_moves) {
            (Some(_), _) => Conclusion::Solved,
            (None, Some(_)) => Conclusion::NotWithinLimit,
            (None, None) => Conclusion::Unsolvable,
        };
        budget.usage.record(Some(status), search.states_explored);

        let moves = search.moves.as_deref();
        Ok(SolveReply {
            status: status.as_str(),
            min_moves: moves.map(<[_]>::len),
            moves: moves.map(letters),
            max_moves,
            output: problem.map(|problem| problem.output(moves)),
            start: Start::of(board, detail),
            steps: Steps::of(board, search.moves.unwrap_or_default(), detail, budget)?,
        })
    }
}
