//! The `graph` of a reply.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::{ApiError, RequestBudget};
use crate::puzzle::{Board, Direction, Position};
use crate::solver::graph_within;

/// A state that play can reach. A marble that has fallen is null.
#[derive(Serialize, ToSchema)]
#[schema(as = GraphState)]
pub struct StateView {
    #[schema(required)]
    red: Option<Position>,
    #[schema(required)]
    blue: Option<Position>,
    /// The moves that remain: 0 if the game is won, and null if it cannot be won.
    #[schema(required)]
    min_moves: Option<usize>,
    /// For each of `D`, `L`, `R` and `U`, the index of the state that follows. Null if the game is over.
    #[schema(required, value_type = Option<BTreeMap<String, usize>>)]
    next: Option<ByDirection<usize>>,
}

/// In the order of [`Direction::ALL`]. Its schema is a map's, since openapi-python-client cannot have a
/// property named `D`.
pub struct ByDirection<T>(pub [T; 4]);

impl<T: Serialize> Serialize for ByDirection<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Direction::ALL.map(Direction::letter).iter().zip(&self.0))
    }
}

/// `None` unless it is asked for.
pub fn graph_if(
    is_wanted: Option<bool>,
    board: &Board,
    budget: &RequestBudget,
) -> Result<Option<Vec<StateView>>, ApiError> {
    if is_wanted != Some(true) {
        return Ok(None);
    }
    let states = graph_within(board, budget.limits.max_batch_items, &budget.search)
        .map_err(|error| budget.explain(error))?
        .ok_or_else(|| budget.limits.too_many("the number of states in the graph"))?;
    budget.usage.record(None, states.len() as u64);
    let views = states.into_iter().map(|state| StateView {
        red: state.marbles.red,
        blue: state.marbles.blue,
        min_moves: state.min_moves,
        next: state.next.map(ByDirection),
    });
    Ok(Some(views.collect()))
}
