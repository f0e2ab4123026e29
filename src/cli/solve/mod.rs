//! `solve`: solves every board, or every JSON request, in a file.

pub mod printer;
mod steps;

use std::io::{self, Cursor, Read};
use std::process::ExitCode;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::failure::Failure;
use super::flags::{Lang, whole};
use super::input::Input;
use super::requests::line_endings::UnixLineEndings;
use super::requests::stray_request::RefuseRequests;
use super::requests::{boards, json as requests};
use crate::api::solve::SolveRequest;
use crate::api::states::Detail;
use crate::fields::Whole;
use crate::judge::Problem;
use crate::solver::Algorithm;

const OPENING_BYTES: usize = 128 * 1024;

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
    pub input: Input,
    /// Use this problem's limit and print exactly its judge's text: 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P")]
    pub problem: Option<Problem>,
    /// The longest sequence that counts [default: the problem's limit, else none]
    #[arg(long, value_name = "N", value_parser = whole(0))]
    pub max_moves: Option<u64>,
    /// `exhaustive` tries every sequence, and needs a limit of at most 16
    #[arg(long, value_name = "A", value_enum, default_value = "bfs")]
    pub algorithm: Algorithm,
    /// Draw the board after each move
    #[arg(long)]
    pub steps: bool,
    /// Print the reply of /v1/solve, one line for each board or request
    #[arg(long)]
    pub json: bool,
    /// Print an SVG picture that plays the solution
    #[arg(long, conflicts_with_all = ["steps", "json"])]
    pub svg: bool,
    #[command(flatten)]
    lang: Lang,
}

impl Args {
    pub fn fill_in(&self, request: &mut SolveRequest) {
        request.problem = request.problem.or(self.problem);
        request.max_moves = request.max_moves.or(self.max_moves.map(Whole));
        request.algorithm = request.algorithm.or(Some(self.algorithm));
        request.detail = request.detail.or(self.steps.then_some(Detail::Boards));
    }
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let mut input = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(args.input.open()?);
    let opening = read_opening(&mut input).map_err(|error| args.input.unreadable(&error))?;

    let is_json = opening.trim_ascii_start().starts_with(b"{");
    // At a terminal, a read after the end would wait for more.
    let rest = input.take(if opening.is_empty() { 0 } else { u64::MAX });
    let input = Cursor::new(opening).chain(rest);
    if is_json {
        requests::solve_all(args, UnixLineEndings::new(input))
    } else {
        boards::solve_all(args, RefuseRequests::new(input))
    }
}

/// The first of the input, up to some that is not white space. It waits for no more than that.
fn read_opening(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut opening = Vec::new();
    let mut piece = vec![0; OPENING_BYTES];
    while opening.trim_ascii_start().is_empty() && opening.len() < OPENING_BYTES {
        match input.read(&mut piece)? {
            0 => break,
            length => opening.extend_from_slice(&piece[..length]),
        }
    }
    Ok(opening)
}
