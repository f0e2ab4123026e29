//! The `start` and `steps` of a reply.

use utoipa::ToSchema;

use super::output::{Output, Reply};
use super::plain_json::Raw;
use super::values::{FieldValue, Text};
use super::{ApiError, RequestBudget};
use crate::puzzle::{self, Board, Direction, Outcome};

/// `moves` leaves out `start` and `steps`; `boards` adds the rows as drawn to each.
#[derive(Clone, Copy, Default, PartialEq, Eq, ToSchema)]
#[schema(rename_all = "snake_case")]
pub enum Detail {
    Moves,
    #[default]
    States,
    Boards,
}

impl FieldValue<'_> for Detail {
    const EXPECTED: &'static str = "\"moves\", \"states\" or \"boards\"";

    fn parse(raw: Raw<'_>) -> Option<Self> {
        match &*Text::parse(raw)?.0 {
            "moves" => Some(Self::Moves),
            "states" => Some(Self::States),
            "boards" => Some(Self::Boards),
            _ => None,
        }
    }
}

pub(super) fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::InPlay => "in_play",
        Outcome::RedEscaped => "red_escaped",
        Outcome::BlueFell => "blue_fell",
        Outcome::BothFell => "both_fell",
    }
}

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, ToSchema)]
struct Position {
    row: usize,
    col: usize,
}

impl From<puzzle::Position> for Position {
    fn from(puzzle::Position { row, col }: puzzle::Position) -> Self {
        Self { row, col }
    }
}

fn write_position(position: Option<Position>, output: &mut Output<'_>) {
    let Some(Position { row, col }) = position else {
        return output.raw("null");
    };
    output.raw(r#"{"row":"#);
    output.number(row);
    output.raw(r#","col":"#);
    output.number(col);
    output.raw("}");
}

/// The last member of a state, if it is drawn, and the closing brace.
fn end_state(board: Option<&Vec<String>>, output: &mut Output<'_>) -> Result<(), ApiError> {
    if let Some(rows) = board {
        output.raw(r#","board":"#);
        output.json(rows)?;
    }
    output.raw("}");
    output.check_now_and_then()
}

#[derive(ToSchema)]
pub(super) struct Start {
    red: Position,
    blue: Position,
    hole: Position,
    /// With `detail: boards`, the rows as drawn.
    board: Option<Vec<String>>,
}

impl Start {
    pub fn of(board: &Board, detail: Detail) -> Option<Self> {
        (detail != Detail::Moves).then(|| Self {
            red: board.red().into(),
            blue: board.blue().into(),
            hole: board.hole().into(),
            board: (detail == Detail::Boards).then(|| board.draw(board.start())),
        })
    }
}

impl Reply for Start {
    fn write(&self, output: &mut Output<'_>) -> Result<(), ApiError> {
        output.raw(r#"{"red":"#);
        write_position(Some(self.red), output);
        output.raw(r#","blue":"#);
        write_position(Some(self.blue), output);
        output.raw(r#","hole":"#);
        write_position(Some(self.hole), output);
        end_state(self.board.as_ref(), output)
    }
}

/// The state after one tilt. A marble that has fallen is null.
#[derive(ToSchema)]
pub(super) struct Step {
    /// `D`, `L`, `R` or `U`.
    #[schema(rename = "move")]
    letter: char,
    #[schema(required)]
    red: Option<Position>,
    #[schema(required)]
    blue: Option<Position>,
    /// With `detail: boards`, the rows as drawn.
    board: Option<Vec<String>>,
}

impl Reply for Step {
    fn write(&self, output: &mut Output<'_>) -> Result<(), ApiError> {
        output.raw(r#"{"move":""#);
        output.raw(self.letter.encode_utf8(&mut [0; 4]));
        output.raw(r#"","red":"#);
        write_position(self.red, output);
        output.raw(r#","blue":"#);
        write_position(self.blue, output);
        end_state(self.board.as_ref(), output)
    }
}

/// Makes each step only as it is written, so that a reply over the limit never exists whole.
pub(super) struct Steps<'a, M> {
    board: &'a Board,
    moves: M,
    drawn: bool,
}

impl<'a, M: AsRef<[Direction]>> Steps<'a, M> {
    /// Drawings that could never fit in a reply are refused before any is made.
    pub fn of(
        board: &'a Board,
        moves: M,
        detail: Detail,
        budget: &RequestBudget,
    ) -> Result<Option<Self>, ApiError> {
        let drawn = detail == Detail::Boards;
        if drawn {
            let steps = board
                .replay(moves.as_ref())
                .take(budget.limits.max_reply_bytes / (board.rows() * board.cols()) + 1);
            budget
                .limits
                .check_reply(steps.count().saturating_mul(board.rows() * board.cols()))?;
        }
        Ok((detail != Detail::Moves).then_some(Self {
            board,
            moves,
            drawn,
        }))
    }
}

/// Adds the members `start` and `steps` to an object, if they are wanted.
pub(super) fn write_states<M: AsRef<[Direction]>>(
    start: Option<&Start>,
    steps: Option<&Steps<'_, M>>,
    output: &mut Output<'_>,
) -> Result<(), ApiError> {
    let Some((start, steps)) = start.zip(steps) else {
        return Ok(());
    };
    output.raw(r#","start":"#);
    start.write(output)?;

    output.raw(r#","steps":["#);
    for (made, (direction, marbles)) in steps.board.replay(steps.moves.as_ref()).enumerate() {
        if made > 0 {
            output.raw(",");
        }
        let step = Step {
            letter: direction.letter(),
            red: marbles.red.map(Position::from),
            blue: marbles.blue.map(Position::from),
            board: steps.drawn.then(|| steps.board.draw(marbles)),
        };
        step.write(output)?;
    }
    output.raw("]");
    Ok(())
}
