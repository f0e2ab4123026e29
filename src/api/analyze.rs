//! `/v1/analyze`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::position::position;
use super::{ApiError, Operation, QUICK_BOARD_BYTES, RequestBudget};
use crate::fields::{BoardField, MAX_WHOLE, Moves, Whole, board_schema, enum_schema};
use crate::puzzle::{Direction, Outcome, letters};
use crate::solver::analyze;

const DEFAULT_SOLUTIONS: u64 = 10;
const MAX_SOLUTIONS: u64 = 1000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AnalyzeRequest {
    #[schema(schema_with = board_schema)]
    board: BoardField,
    /// Moves already played, such as `RU`. The reply is that for the board as it then stands.
    #[schema(value_type = Option<String>)]
    after: Option<Moves>,
    /// How many of the shortest sequences to list.
    #[schema(value_type = Option<u64>, default = 10, maximum = 1000)]
    max_solutions: Option<Whole>,
}

#[derive(Serialize, ToSchema)]
pub struct AnalyzeReply {
    #[schema(required)]
    min_moves: Option<usize>,
    /// The exact number of shortest sequences, saturating at 2^53 - 1.
    solution_count: u64,
    /// The alphabetically first of them.
    solutions: Vec<String>,
    next: NextTilts,
}

/// What each tilt leads to.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
struct NextTilts {
    d: AfterTilt,
    l: AfterTilt,
    r: AfterTilt,
    u: AfterTilt,
}

#[derive(Serialize, ToSchema)]
struct AfterTilt {
    #[schema(schema_with = enum_schema::<Outcome>)]
    outcome: &'static str,
    /// The moves that then remain: 0 on escape, and null if the game can no longer be won.
    #[schema(required)]
    min_moves: Option<usize>,
}

impl AnalyzeRequest {
    fn max_solutions(&self) -> u64 {
        self.max_solutions.map_or(DEFAULT_SOLUTIONS, u64::from)
    }
}

impl Operation for AnalyzeRequest {
    type Reply<'a> = AnalyzeReply;

    const MAX_QUICK_BYTES: usize = QUICK_BOARD_BYTES;

    fn is_quick(&self) -> bool {
        self.board.is_quick()
            && self.after.as_ref().is_none_or(Moves::is_quick)
            && self.max_solutions() <= DEFAULT_SOLUTIONS
    }

    fn run(&self, budget: &RequestBudget) -> Result<AnalyzeReply, ApiError> {
        let max_solutions = self.max_solutions();
        if max_solutions > MAX_SOLUTIONS {
            let reason =
                format!("`max_solutions` must be at most {MAX_SOLUTIONS}, not {max_solutions}");
            return Err(ApiError::InvalidRequest(reason));
        }
        let board = position(&self.board, self.after.as_ref(), budget)?;
        let analysis = analyze(&board, &budget.search).map_err(|error| budget.explain(error))?;
        budget.usage.record(None, analysis.states_explored);

        let mut solutions = Vec::new();
        for moves in analysis.sequences().take(max_solutions as usize) {
            budget.usage.hold(moves.len())?;
            budget.check()?;
            solutions.push(letters(&moves));
        }

        let [d, l, r, u] = Direction::ALL.map(|direction| AfterTilt {
            outcome: board.tilt(board.start(), direction).outcome().into(),
            min_moves: analysis.min_moves_after(direction),
        });
        Ok(AnalyzeReply {
            min_moves: analysis.min_moves(),
            solution_count: analysis.count().min(MAX_WHOLE),
            solutions,
            next: NextTilts { d, l, r, u },
        })
    }
}
