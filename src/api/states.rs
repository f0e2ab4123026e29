//! The `start` and `steps` of a reply.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::Schema;

use super::step_shortcut::PlainStep;
use super::{ApiError, RequestBudget};
use crate::fields::one_of;
use crate::puzzle::{Board, Direction, Position};

/// `moves` leaves out `start` and `steps`; `boards` adds the rows as drawn to each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum Detail {
    Moves,
    #[default]
    States,
    Boards,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Start {
    red: Position,
    blue: Position,
    hole: Position,
    /// With `detail: boards`, the rows as drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
}

impl Start {
    pub fn of(board: &Board, detail: Detail) -> Option<Self> {
        (detail != Detail::Moves).then(|| Self {
            red: board.red(),
            blue: board.blue(),
            hole: board.hole(),
            board: (detail == Detail::Boards).then(|| board.draw(board.start())),
        })
    }
}

/// The state after one tilt. A marble that has fallen is null.
#[derive(Serialize, ToSchema)]
pub(super) struct Step {
    #[schema(schema_with = letter_schema)]
    #[serde(rename = "move")]
    letter: char,
    #[schema(required)]
    red: Option<Position>,
    #[schema(required)]
    blue: Option<Position>,
    /// With `detail: boards`, the rows as drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
}

fn letter_schema() -> Schema {
    one_of(&["D", "L", "R", "U"])
}

/// Makes each step only as it is written, so that a reply over the limit never exists whole.
pub(super) struct Steps<'a, M> {
    board: Cow<'a, Board>,
    moves: M,
    drawn: bool,
}

impl<'a, M: AsRef<[Direction]>> Steps<'a, M> {
    /// Drawings that could never fit in a reply are refused before any is made.
    pub fn of(
        board: Cow<'a, Board>,
        moves: M,
        detail: Detail,
        budget: &RequestBudget,
    ) -> Result<Option<Self>, ApiError> {
        let drawn = detail == Detail::Boards;
        if drawn {
            let steps = board
                .replay(moves.as_ref())
                .take(budget.limits.max_reply_bytes / board.area() + 1);
            budget
                .limits
                .check_reply(steps.count().saturating_mul(board.area()))?;
        }
        Ok((detail != Detail::Moves).then_some(Self {
            board,
            moves,
            drawn,
        }))
    }
}

impl<M: AsRef<[Direction]>> Serialize for Steps<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let states = self.board.replay(self.moves.as_ref());
        if !self.drawn {
            return serializer
                .collect_seq(states.map(|(direction, marbles)| PlainStep(direction, marbles)));
        }
        serializer.collect_seq(states.map(|(direction, marbles)| Step {
            letter: direction.letter(),
            red: marbles.red,
            blue: marbles.blue,
            board: Some(self.board.draw(marbles)),
        }))
    }
}
