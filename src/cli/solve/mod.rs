//! `solve`: solves every board, or every JSON request, in a file.

mod printer;
mod steps;

use std::process::ExitCode;

use super::failure::Failure;
use super::flags::whole;
use super::requests::{self, Answerer, CommonFlags};
use crate::api::solve::SolveRequest;
use crate::api::states::Detail;
use crate::api::{ApiError, RequestBudget};
use crate::cli::budget::search_budget;
use crate::fields::{BoardField, Whole};
use crate::judge::Problem;
use crate::puzzle::Board;
use crate::solver::{self, Algorithm, Options};
use printer::Printer;

/// Solve every board in a file
///
/// Several boards need a size header each. Input that starts with `{` is a request to /v1/solve, or JSON Lines
/// of them, and the flags fill in what a request leaves out.
///
/// A bad board or request prints `error` in its place and makes the exit code 1.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  marble-escape solve board.txt --steps\n  marble-escape solve --problem 15644 < board.txt\n  marble-escape solve --json requests.jsonl"
)]
pub struct Args {
    #[command(flatten)]
    common: CommonFlags,
    /// Use this problem's limit and print exactly its judge's text: 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P")]
    problem: Option<Problem>,
    /// The longest sequence that counts [default: the problem's limit, else none]
    #[arg(long, value_name = "N", value_parser = whole(0))]
    max_moves: Option<u64>,
    /// `exhaustive` tries every sequence, and needs a limit of at most 16
    #[arg(long, value_name = "A", value_enum, default_value = "bfs")]
    algorithm: Algorithm,
    /// Draw the board after each move
    #[arg(long)]
    steps: bool,
    /// Print an SVG picture that plays the solution
    #[arg(long, conflicts_with_all = ["steps", "json"])]
    svg: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let max_moves = args.max_moves.or(args.problem.and_then(Problem::max_moves));
    let is_plain = !(args.steps || args.common.json || args.svg);
    let solver = Solver {
        args,
        options: Options {
            algorithm: args.algorithm,
            ..Options::bounded(max_moves, &search_budget())
        },
        printer: Printer::new(args),
        only_counts: args
            .problem
            .filter(|&problem| is_plain && problem != Problem::Path),
    };
    requests::answer_all(&solver, || solver.options.check().map_err(Failure::usage))
}

struct Solver<'a> {
    args: &'a Args,
    /// For the boards of a board file.
    options: Options,
    printer: Printer<'a>,
    /// The problem, if all that is printed is a number, which takes a quicker search.
    only_counts: Option<Problem>,
}

impl Answerer for Solver<'_> {
    type Request = SolveRequest;

    const DECIDING_FIELDS: &'static [&'static str] = &["max_moves", "problem", "after"];

    fn flags(&self) -> &CommonFlags {
        &self.args.common
    }

    fn request_of(board: BoardField) -> SolveRequest {
        SolveRequest::of(board)
    }

    fn fill_in(&self, request: &mut SolveRequest) {
        let args = self.args;
        request.problem = request.problem.or(args.problem);
        request.max_moves = request.max_moves.or(args.max_moves.map(Whole));
        request.algorithm = request.algorithm.or(Some(args.algorithm));
        request.detail = request.detail.or(args.steps.then_some(Detail::Boards));
    }

    fn text(
        &self,
        request: &SolveRequest,
        budget: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError> {
        let found = request.solve(budget)?;
        let moves = found.moves.as_deref();
        let printed =
            self.printer
                .solution(out, &found.board, moves, found.max_moves, request.problem);
        printed.map_err(|_| ApiError::Internal)
    }

    fn answer_board(
        &self,
        board: &Board,
        budget: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError> {
        let explain = |error| budget.explain(error);
        if let Some(problem) = self.only_counts {
            let min_moves = solver::min_moves(board, &self.options).map_err(explain)?;
            let mut digits = itoa::Buffer::new();
            out.extend_from_slice(digits.format(problem.first_token(min_moves)).as_bytes());
            out.push(b'\n');
            return Ok(());
        }
        if self.args.common.json {
            return requests::answer_as_request(self, board, budget, out);
        }
        let moves = solver::solve(board, &self.options).map_err(explain)?.moves;
        let printed = self.printer.solution(
            out,
            board,
            moves.as_deref(),
            self.options.max_moves,
            self.args.problem,
        );
        printed.map_err(|_| ApiError::Internal)
    }
}
