//! `/v1/analyze`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::graph::{ByDirection, StateView, graph_if};
use super::position::position;
use super::{ApiError, Operation, QUICK_BOARD_BYTES, RequestBudget};
use crate::fields::{
    BoardField, MAX_WHOLE, Moves, Whole, board_schema, enum_schema, optional_moves_schema,
};
use crate::puzzle::{Direction, Outcome, letters};
use crate::solver::analyze;

const DEFAULT_SOLUTIONS: u64 = 10;
pub const MAX_SOLUTIONS: u64 = 1000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AnalyzeRequest {
    #[schema(schema_with = board_schema)]
    pub board: BoardField,
    #[schema(schema_with = optional_moves_schema, required = false)]
    pub after: Option<Moves>,
    /// How many of the shortest sequences to list.
    #[schema(value_type = Option<u64>, default = 10, maximum = 1000)]
    pub max_solutions: Option<Whole>,
    /// Whether to add the graph of all states.
    #[schema(default = false)]
    pub graph: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct AnalyzeReply {
    #[schema(required)]
    pub min_moves: Option<usize>,
    /// The exact number of shortest sequences, saturating at 2^53 - 1.
    pub solution_count: u64,
    /// The alphabetically first of them.
    pub solutions: Vec<String>,
    /// What each of `D`, `L`, `R` and `U` leads to.
    #[schema(value_type = BTreeMap<String, AfterTilt>)]
    next: ByDirection<AfterTilt>,
    /// With `graph`: every state that play can reach, breadth first. The start is first.
    #[schema(nullable = false)]
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<Vec<StateView>>,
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
            && self.graph != Some(true)
    }

    fn run(&self, budget: &RequestBudget) -> Result<AnalyzeReply, ApiError> {
        let max_solutions = self.max_solutions();
        if max_solutions > MAX_SOLUTIONS {
            let reason =
                format!("`max_solutions` must be at most {MAX_SOLUTIONS}, not {max_solutions}");
            return Err(ApiError::InvalidRequest(reason));
        }
        let board = position(&self.board, self.after.as_ref(), budget)?;
        // First, since its limit refuses a hard board long before an analysis would end.
        let graph = graph_if(self.graph, &board, budget)?;
        let analysis = analyze(&board, &budget.search).map_err(|error| budget.explain(error))?;
        budget.usage.record(None, analysis.states_explored);

        let mut solutions = Vec::new();
        for moves in analysis.sequences().take(max_solutions as usize) {
            budget.usage.hold(moves.len())?;
            budget.check()?;
            solutions.push(letters(&moves));
        }

        let next = Direction::ALL.map(|direction| AfterTilt {
            outcome: board.tilt(board.start(), direction).outcome().into(),
            min_moves: analysis.min_moves_after(direction),
        });
        Ok(AnalyzeReply {
            min_moves: analysis.min_moves(),
            solution_count: analysis.count().min(MAX_WHOLE),
            solutions,
            next: ByDirection(next),
            graph,
        })
    }
}
