//! `POST /v1/solve`.

use utoipa::ToSchema;

use super::output::{Output, Reply};
use super::states::{Detail, Start, Step, Steps, write_states};
use super::values::{AlgorithmSchema, BoardField, board_schema, optional_problem_schema};
use super::{ApiError, Conclusion, Fields, Limits, Operation, RequestBudget};
use crate::judge::Problem;
use crate::puzzle::{Board, Direction, letters};
use crate::solver::Algorithm;

#[derive(ToSchema)]
pub struct SolveRequest {
    #[schema(schema_with = board_schema)]
    pub board: Board,
    /// A solution of exactly this length counts. With `problem` it must be that problem's own limit.
    #[schema(maximum = 9007199254740991_u64)]
    pub max_moves: Option<u64>,
    #[schema(schema_with = optional_problem_schema, required = false)]
    pub problem: Option<Problem>,
    #[schema(value_type = Option<Detail>)]
    pub detail: Detail,
    #[schema(value_type = Option<AlgorithmSchema>)]
    pub algorithm: Algorithm,
}

#[derive(ToSchema)]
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
    output: Option<String>,
    #[schema(nullable = false)]
    start: Option<Start>,
    #[schema(value_type = Option<Vec<Step>>, nullable = false)]
    steps: Option<Steps<'a, Vec<Direction>>>,
}

impl Reply for SolveReply<'_> {
    fn write(&self, output: &mut Output<'_>) -> Result<(), ApiError> {
        output.raw(r#"{"status":""#);
        output.raw(self.status);
        output.raw(r#"","min_moves":"#);
        output.json(&self.min_moves)?;
        output.raw(r#","moves":"#);
        output.json(&self.moves)?;
        output.raw(r#","max_moves":"#);
        output.json(&self.max_moves)?;
        if let Some(text) = &self.output {
            output.raw(r#","output":"#);
            output.json(text)?;
        }
        write_states(self.start.as_ref(), self.steps.as_ref(), output)?;
        output.raw("}");
        Ok(())
    }
}

/// The limit that applies. One that `problem` would override is refused, with the reason.
pub fn move_limit(problem: Option<Problem>, max_moves: Option<u64>) -> Result<Option<u64>, String> {
    let Some(problem) = problem else {
        return Ok(max_moves);
    };
    match (problem.max_moves(), max_moves) {
        (None, Some(given)) => Err(format!(
            "problem {problem} has no move limit, so it cannot be {given}"
        )),
        (Some(own), Some(given)) if own != given => Err(format!(
            "problem {problem} has a move limit of {own}, not {given}"
        )),
        (own, _) => Ok(own),
    }
}

impl SolveRequest {
    fn with_board(
        fields: &Fields<'_>,
        board: impl FnOnce() -> Result<Board, ApiError>,
    ) -> Result<Self, ApiError> {
        let problem = fields.optional("problem")?;
        Ok(Self {
            problem,
            max_moves: move_limit(problem, fields.optional("max_moves")?).map_err(|reason| {
                ApiError::InvalidRequest(format!("`max_moves` and `problem` disagree: {reason}"))
            })?,
            detail: fields.optional("detail")?.unwrap_or_default(),
            algorithm: fields.optional("algorithm")?.unwrap_or_default(),
            board: board()?,
        })
    }
}

impl Operation for SolveRequest {
    const FIELDS: &'static [&'static str] =
        &["board", "max_moves", "problem", "detail", "algorithm"];

    fn from_fields(fields: &Fields<'_>, limits: &Limits) -> Result<Self, ApiError> {
        Self::with_board(fields, || {
            fields.required::<BoardField>("board")?.check(limits)
        })
    }

    fn from_board_file(text: &str, query: &str, limits: &Limits) -> Option<Result<Self, ApiError>> {
        let query = Fields::query_as_json(query);
        let fields = Fields::of_body(&query, "", &Self::FIELDS[1..]);
        Some(
            fields
                .and_then(|fields| Self::with_board(&fields, || limits.check_board(text.parse()))),
        )
    }

    fn is_quick(&self) -> bool {
        self.algorithm == Algorithm::Bfs && self.board.walls().is_small()
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Reply, ApiError> {
        let search = budget.solve(&self.board, self.max_moves, self.algorithm)?;
        let status = match (&search.moves, self.max_moves) {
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
            max_moves: self.max_moves,
            output: self.problem.map(|problem| problem.output(moves)),
            start: Start::of(&self.board, self.detail),
            steps: Steps::of(
                &self.board,
                search.moves.unwrap_or_default(),
                self.detail,
                budget,
            )?,
        })
    }
}
