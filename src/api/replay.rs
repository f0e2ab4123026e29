//! `POST /v1/replay`.

use utoipa::ToSchema;

use super::output::{Output, Reply};
use super::states::{Detail, Start, Step, Steps, outcome_name, write_states};
use super::values::{BoardField, Text, board_schema};
use super::{ApiError, Fields, Limits, Operation, RequestBudget};
use crate::puzzle::{Board, Direction};

const MAX_QUICK_MOVES: usize = 1024;
const MOVES_PER_CHECK: usize = 4096;

#[derive(ToSchema)]
pub struct ReplayRequest {
    #[schema(schema_with = board_schema)]
    board: Board,
    /// The letters `U`, `D`, `L` and `R`, in either case. White space is ignored.
    #[schema(value_type = String)]
    moves: Vec<Direction>,
    #[schema(value_type = Option<Detail>)]
    detail: Detail,
}

#[derive(ToSchema)]
pub struct ReplayReply<'a> {
    /// `red_escaped`, `blue_fell`, `both_fell` or `in_play`.
    outcome: &'static str,
    #[schema(nullable = false)]
    start: Option<Start>,
    #[schema(value_type = Option<Vec<Step>>, nullable = false)]
    steps: Option<Steps<'a, &'a Vec<Direction>>>,
    /// How many moves were left when a marble fell.
    unused_moves: usize,
}

impl Reply for ReplayReply<'_> {
    fn write(&self, output: &mut Output<'_>) -> Result<(), ApiError> {
        output.raw(r#"{"outcome":"#);
        output.json(&self.outcome)?;
        write_states(self.start.as_ref(), self.steps.as_ref(), output)?;
        output.raw(r#","unused_moves":"#);
        output.number(self.unused_moves);
        output.raw("}");
        Ok(())
    }
}

fn read_moves(text: &str) -> Result<Vec<Direction>, ApiError> {
    let letters = (1..)
        .zip(text.chars())
        .filter(|(_, letter)| !letter.is_whitespace());
    let read = |(place, letter): (usize, char)| {
        Direction::from_letter(letter.to_ascii_uppercase()).ok_or_else(|| {
            ApiError::InvalidRequest(format!(
                "character {place} of `moves` is {letter:?}, not U, D, L or R"
            ))
        })
    };
    letters.map(read).collect()
}

impl Operation for ReplayRequest {
    const FIELDS: &'static [&'static str] = &["board", "moves", "detail"];

    fn from_fields(fields: &Fields<'_>, limits: &Limits) -> Result<Self, ApiError> {
        Ok(Self {
            moves: read_moves(&fields.required::<Text<'_>>("moves")?.0)?,
            detail: fields.optional("detail")?.unwrap_or_default(),
            board: fields.required::<BoardField>("board")?.check(limits)?,
        })
    }

    fn is_quick(&self) -> bool {
        self.board.walls().is_small() && self.moves.len() <= MAX_QUICK_MOVES
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Reply, ApiError> {
        budget.usage.hold(self.moves.len())?;
        let mut end = self.board.start();
        let mut unused_moves = self.moves.len();
        for (_, marbles) in self.board.replay(&self.moves) {
            end = marbles;
            unused_moves -= 1;
            if unused_moves.is_multiple_of(MOVES_PER_CHECK) {
                budget.check()?;
            }
        }
        Ok(ReplayReply {
            outcome: outcome_name(end.outcome()),
            start: Start::of(&self.board, self.detail),
            steps: Steps::of(&self.board, &self.moves, self.detail, budget)?,
            unused_moves,
        })
    }
}
