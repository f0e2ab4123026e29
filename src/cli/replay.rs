//! `replay`: plays moves on every board or request in a file.

use std::process::ExitCode;

use super::Failure;
use super::requests::{self, Answerer, CommonFlags};
use crate::api::replay::ReplayRequest;
use crate::api::states::Detail;
use crate::api::{ApiError, Operation, RequestBudget};
use crate::fields::{BoardField, Moves};
use crate::text::counted;

/// Play moves on every board in a file, and tell how each game stands
///
/// It reads what `solve` reads, with requests to /v1/replay, and the flags fill in what a request leaves out.
///
/// A bad board or request prints `error` in its place and makes the exit code 1.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  marble-escape replay board.txt --moves 'right, up'\n  marble-escape replay --compare --json answers.jsonl"
)]
pub struct Args {
    #[command(flatten)]
    common: CommonFlags,
    /// The moves to play, as letters, words or arrows
    #[arg(long, value_name = "MOVES")]
    moves: Option<Moves>,
    /// Also tell the fewest moves that win, from the start and from where the moves end
    #[arg(long)]
    compare: bool,
    /// How much a reply holds [default: states]
    #[arg(long, value_enum, requires = "json")]
    detail: Option<Detail>,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    requests::answer_all(args, || match args.moves {
        Some(_) => Ok(()),
        None => Err(Failure::usage(
            "a file of boards has no moves, so it needs --moves",
        )),
    })
}

impl Answerer for Args {
    type Request = ReplayRequest;

    const DECIDING_FIELDS: &'static [&'static str] = &["moves", "compare"];

    fn flags(&self) -> &CommonFlags {
        &self.common
    }

    fn request_of(board: BoardField) -> ReplayRequest {
        ReplayRequest {
            board,
            moves: None,
            detail: None,
            compare: None,
        }
    }

    fn fill_in(&self, request: &mut ReplayRequest) {
        request.moves = request.moves.take().or_else(|| self.moves.clone());
        request.detail = request.detail.or(self.detail);
        request.compare = request.compare.or(Some(self.compare));
    }

    fn text(
        &self,
        request: &ReplayRequest,
        budget: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError> {
        let reply = request.run(budget)?;
        let given = request.moves.as_ref().map_or(0, |Moves(moves)| moves.len());
        let played = counted((given - reply.unused_moves) as u64, "move");
        let mut line = format!("{} after {played}", reply.outcome);
        if reply.unused_moves > 0 {
            line += &format!(", {} unused", reply.unused_moves);
        }
        line += &match reply.min_moves.zip(reply.moves_left) {
            None => String::new(),
            Some((None, _)) => "; no solution".to_owned(),
            Some((Some(fewest), Some(0) | None)) => format!("; the minimum is {fewest}"),
            Some((Some(fewest), Some(left))) => {
                format!("; the minimum is {fewest}, and {left} more would win")
            }
        };
        out.extend_from_slice((line + "\n").as_bytes());
        Ok(())
    }
}
