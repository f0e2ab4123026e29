//! `POST /v1/generate`.

use serde::Serialize;
use utoipa::ToSchema;

use super::output::Reply;
use super::{ApiError, Fields, Limits, Operation, RequestBudget};
use crate::generate::{Boards, GenerateError, Generator, Wanted};
use crate::puzzle::{Board, letters};
use crate::solver::Algorithm;

pub const DEFAULT_SIDE: u64 = 10;
/// What a board costs while a reply is being made, beyond its text: the set that keeps boards distinct, and
/// the headers of its strings.
pub(super) const BYTES_PER_BOARD: usize = 512;

#[derive(ToSchema)]
pub struct GenerateRequest {
    /// The same fields give the same boards on every machine and in every later release.
    #[schema(value_type = Option<u64>, default = 0, maximum = 9007199254740991_u64)]
    seed: u64,
    /// The generator's version.
    #[schema(value_type = Option<u64>, default = 1, minimum = 1, maximum = 2)]
    generator: Generator,
    #[schema(value_type = Option<u64>, default = 10, minimum = 3, maximum = 256)]
    rows: usize,
    #[schema(value_type = Option<u64>, default = 10, minimum = 3, maximum = 256)]
    cols: usize,
    /// The exact number of moves that each board needs. Left out, any solvable board will do.
    #[schema(maximum = 9007199254740991_u64)]
    min_moves: Option<u64>,
    #[schema(value_type = Option<u64>, default = 1, maximum = 9007199254740991_u64)]
    count: usize,
}

#[derive(Serialize, ToSchema)]
pub struct GenerateReply {
    seed: u64,
    generator: u64,
    /// All distinct.
    boards: Vec<GeneratedBoard>,
}

#[derive(Serialize, ToSchema)]
struct GeneratedBoard {
    board: Vec<String>,
    min_moves: usize,
    /// The alphabetically first shortest sequence.
    moves: String,
}

pub(super) fn count(fields: &Fields<'_>, default: u64, limits: &Limits) -> Result<usize, ApiError> {
    let count = usize::try_from(fields.optional("count")?.unwrap_or(default)).ok();
    count
        .filter(|count| *count <= limits.max_batch_items)
        .ok_or_else(|| limits.too_many("`count`"))
}

fn side(fields: &Fields<'_>, name: &str, limits: &Limits) -> Result<usize, ApiError> {
    match fields.optional(name)?.unwrap_or(DEFAULT_SIDE) {
        side @ ..3 => Err(ApiError::InvalidRequest(format!(
            "`{name}` must be at least 3, not {side}"
        ))),
        side if side > limits.max_side as u64 => Err(limits.side_too_long()),
        side => Ok(side as usize),
    }
}

pub(super) fn explain(error: GenerateError, budget: &RequestBudget) -> ApiError {
    match error {
        GenerateError::Search(error) => budget.explain(error),
        GenerateError::NotFound(_) => ApiError::GenerationFailed(error.to_string()),
    }
}

impl Operation for GenerateRequest {
    const FIELDS: &'static [&'static str] =
        &["seed", "generator", "rows", "cols", "min_moves", "count"];

    fn from_fields(fields: &Fields<'_>, limits: &Limits) -> Result<Self, ApiError> {
        Ok(Self {
            seed: fields.optional("seed")?.unwrap_or(0),
            generator: fields.optional("generator")?.unwrap_or(Generator::V1),
            rows: side(fields, "rows", limits)?,
            cols: side(fields, "cols", limits)?,
            min_moves: fields.optional("min_moves")?,
            count: count(fields, 1, limits)?,
        })
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Reply, ApiError> {
        let Self {
            seed,
            generator,
            rows,
            cols,
            min_moves,
            count,
        } = *self;
        budget
            .limits
            .check_reply(count.saturating_mul(rows * cols))?;
        let wanted = Wanted {
            size: [rows, cols],
            min_moves,
        };
        let mut source = Boards::new(generator, seed, wanted, &budget.search);
        let next = |_| {
            budget
                .usage
                .hold(BYTES_PER_BOARD + rows * (cols + size_of::<String>()))?;
            let board = source
                .next_board()
                .map_err(|error| explain(error, budget))?;
            described(&board, budget)
        };
        Ok(GenerateReply {
            seed,
            generator: generator.number(),
            boards: (0..count).map(next).collect::<Result<_, _>>()?,
        })
    }
}

fn described(board: &Board, budget: &RequestBudget) -> Result<GeneratedBoard, ApiError> {
    let moves = budget
        .solve(board, None, Algorithm::Bfs)?
        .moves
        .ok_or(ApiError::Internal)?;
    Ok(GeneratedBoard {
        board: board.draw(board.start()),
        min_moves: moves.len(),
        moves: letters(&moves),
    })
}
