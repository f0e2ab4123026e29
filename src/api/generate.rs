//! `/v1/generate`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::graph::{StateView, graph_if};
use super::{ApiError, Limits, Operation, RequestBudget};
use crate::fields::{Whole, lengths_schema};
use crate::generate::{Distinct, Filters, GenerateError, Generator, Lengths, LevelSpec, Levels};
use crate::puzzle::{Board, letters};
use crate::solver::Algorithm;

pub const DEFAULT_SIDE: u64 = 10;
/// What a board costs while a reply is being made, beyond its text: the set that keeps boards distinct, and
/// the headers of its strings.
pub const BYTES_PER_BOARD: usize = 512;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateRequest {
    /// The same fields give the same boards on every machine and in every later release.
    #[schema(value_type = Option<u64>, default = 0, maximum = 9007199254740991_u64)]
    seed: Option<Whole>,
    /// The generator's version.
    #[schema(value_type = Option<u64>, default = 1, minimum = 1, maximum = 2)]
    generator: Option<Whole>,
    #[schema(value_type = Option<u64>, default = 10, minimum = 3, maximum = 256)]
    rows: Option<Whole>,
    #[schema(value_type = Option<u64>, default = 10, minimum = 3, maximum = 256)]
    cols: Option<Whole>,
    #[schema(schema_with = lengths_schema, required = false)]
    min_moves: Option<Lengths>,
    #[schema(value_type = Option<u64>, default = 1, maximum = 9007199254740991_u64)]
    count: Option<Whole>,
    /// Whether each board must have exactly one shortest sequence.
    unique: Option<bool>,
    /// Whether red, with blue taken off, must need another number of moves or have no way out.
    blue_matters: Option<bool>,
    /// Whether to wall off the floor that no marble can ever touch.
    tidy: Option<bool>,
    distinct: Option<Distinct>,
    /// Whether each board comes with its graph.
    graph: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct GenerateReply {
    seed: u64,
    generator: u64,
    /// All distinct, and the shortest first.
    boards: Vec<GeneratedBoard>,
}

#[derive(Serialize, ToSchema)]
pub struct GeneratedBoard {
    board: Vec<String>,
    min_moves: usize,
    /// The alphabetically first shortest sequence.
    moves: String,
    /// With `graph`: every state that play can reach, breadth first. The start is first.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<Vec<StateView>>,
}

fn generator(given: Option<Whole>) -> Result<Generator, ApiError> {
    let number = given.map_or(1, u64::from);
    let generator = Generator::numbered(number).filter(|generator| generator.makes_boards());
    generator.ok_or_else(|| {
        ApiError::InvalidRequest(format!(
            "`generator`: invalid value: integer `{number}`, expected 1 or 2"
        ))
    })
}

fn count(given: Option<Whole>, default: u64, limits: &Limits) -> Result<usize, ApiError> {
    let count = usize::try_from(given.map_or(default, u64::from)).ok();
    count
        .filter(|count| *count <= limits.max_batch_items)
        .ok_or_else(|| limits.too_many("`count`"))
}

fn side(given: Option<Whole>, name: &str, limits: &Limits) -> Result<usize, ApiError> {
    match given.map_or(DEFAULT_SIDE, u64::from) {
        side @ ..3 => Err(ApiError::InvalidRequest(format!(
            "`{name}` must be at least 3, not {side}"
        ))),
        side if side > limits.max_side as u64 => Err(limits.side_too_long()),
        side => Ok(side as usize),
    }
}

pub fn explain(error: GenerateError, budget: &RequestBudget) -> ApiError {
    match error {
        GenerateError::Search(error) => budget.explain(error),
        _ => ApiError::GenerationFailed(error.to_string()),
    }
}

impl Operation for GenerateRequest {
    type Reply<'a> = GenerateReply;

    fn run(&self, budget: &RequestBudget) -> Result<GenerateReply, ApiError> {
        let seed = self.seed.map_or(0, u64::from);
        let generator = generator(self.generator)?;
        let rows = side(self.rows, "rows", &budget.limits)?;
        let cols = side(self.cols, "cols", &budget.limits)?;
        let count = count(self.count, 1, &budget.limits)?;
        budget
            .limits
            .check_reply(count.saturating_mul(rows * cols))?;
        let spec = LevelSpec {
            generator,
            seed,
            size: [rows, cols],
            lengths: self.min_moves,
            count,
            filters: Filters {
                unique: self.unique == Some(true),
                blue_matters: self.blue_matters == Some(true),
                tidy: self.tidy == Some(true),
            },
            distinct: self.distinct.unwrap_or_default(),
        };
        let mut boards = Vec::new();
        for board in Levels::new(spec, &budget.search).map_err(|error| explain(error, budget))? {
            let board = board.map_err(|error| explain(error, budget))?;
            let board = GeneratedBoard::new(&board, self.graph, budget)?;
            let graph_bytes = board.graph.as_deref().map_or(0, size_of_val);
            budget
                .usage
                .hold(BYTES_PER_BOARD + rows * (2 * cols + size_of::<String>()) + graph_bytes)?;
            boards.push(board);
        }
        Ok(GenerateReply {
            seed,
            generator: generator.number(),
            boards,
        })
    }
}

impl GeneratedBoard {
    pub fn new(
        board: &Board,
        graph: Option<bool>,
        budget: &RequestBudget,
    ) -> Result<Self, ApiError> {
        let search = budget.solve(board, None, Algorithm::Bfs)?;
        let moves = search.moves.ok_or(ApiError::Internal)?;
        Ok(Self {
            board: board.draw(board.start()),
            min_moves: moves.len(),
            moves: letters(&moves),
            graph: graph_if(graph, board, budget)?,
        })
    }
}
