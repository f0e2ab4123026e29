//! `analyze`: counts and lists the shortest sequences of every board or request in a file.

use std::process::ExitCode;

use super::Failure;
use super::requests::{self, Answerer, CommonFlags};
use crate::api::analyze::{AnalyzeRequest, MAX_SOLUTIONS};
use crate::api::{ApiError, Operation, RequestBudget};
use crate::fields::{BoardField, Moves, Whole};
use crate::text::counted;

/// Count and list the shortest sequences of every board in a file
///
/// It reads what `solve` reads, with requests to /v1/analyze, and the flags fill in what a request leaves out.
///
/// A bad board or request prints `error` in its place and makes the exit code 1.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape analyze --json boards.jsonl")]
pub struct Args {
    #[command(flatten)]
    common: CommonFlags,
    /// Moves already played, such as RU
    #[arg(long, value_name = "MOVES")]
    after: Option<Moves>,
    /// How many of the shortest sequences to list [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MAX_SOLUTIONS))]
    max_solutions: Option<u64>,
    /// Add the graph of each board's states
    #[arg(long, requires = "json")]
    graph: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    requests::answer_all(args, || Ok(()))
}

impl Answerer for Args {
    type Request = AnalyzeRequest;

    const DECIDING_FIELDS: &'static [&'static str] = &["after", "max_solutions"];

    fn flags(&self) -> &CommonFlags {
        &self.common
    }

    fn request_of(board: BoardField) -> AnalyzeRequest {
        AnalyzeRequest {
            board,
            after: None,
            max_solutions: None,
            graph: None,
        }
    }

    fn fill_in(&self, request: &mut AnalyzeRequest) {
        request.after = request.after.take().or_else(|| self.after.clone());
        request.max_solutions = request.max_solutions.or(self.max_solutions.map(Whole));
        request.graph = request.graph.or(Some(self.graph));
    }

    fn text(
        &self,
        request: &AnalyzeRequest,
        budget: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError> {
        let reply = request.run(budget)?;
        let line = match reply.min_moves {
            None => "no solution".to_owned(),
            Some(moves) => format!(
                "{} in {}: {}",
                counted(moves as u64, "move"),
                counted(reply.solution_count, "way"),
                reply.solutions.join(" ")
            ),
        };
        out.extend_from_slice(line.trim_end_matches([':', ' ']).as_bytes());
        out.push(b'\n');
        Ok(())
    }
}
