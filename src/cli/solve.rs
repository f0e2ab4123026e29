//! `solve`: solves every board in a file.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;

use super::budget::{max_search_bytes, search_budget};
use super::drawing::{draw_steps, wants_colour};
use super::failure::{Failure, warn};
use super::flags::{Lang, whole};
use super::input::Input;
use crate::api::solve::{AlgorithmField, SolveRequest, move_limit};
use crate::api::states::Detail;
use crate::api::{self, ApiError, Limits, RequestBudget};
use crate::fields::{BoardField, ProblemField, Whole};
use crate::judge::Problem;
use crate::puzzle::{Board, BoardError, BoardReader, Direction, letters};
use crate::solver::{self, Options, SearchError};
use crate::text::counted;

/// Solve every board in a file
///
/// Several boards need a size header each. A bad board prints `error` in its place and makes the exit code 1.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  marble-escape solve board.txt --steps\n  marble-escape solve --problem 15644 < board.txt"
)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Use this problem's limit and print exactly its judge's text: 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P")]
    problem: Option<Problem>,
    /// The longest sequence that counts [default: no limit]
    #[arg(long, value_name = "N", value_parser = whole(0))]
    max_moves: Option<u64>,
    /// `exhaustive` tries every sequence, and needs a limit of at most 16
    #[arg(long, value_name = "A", value_enum, default_value = "bfs")]
    algorithm: AlgorithmField,
    /// Draw the board after each move
    #[arg(long)]
    steps: bool,
    /// Print the body of POST /v1/solve, one line for each board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: Lang,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let max_moves = move_limit(args.problem, args.max_moves).map_err(Failure::usage)?;
    let options = Options {
        algorithm: args.algorithm.into(),
        ..Options::bounded(max_moves, &search_budget())
    };
    options.check().map_err(Failure::usage)?;
    let printer = Printer {
        args,
        options,
        budget: RequestBudget::for_command(max_search_bytes()),
        colour: args.steps && wants_colour(),
    };

    let out = RefCell::new(BufWriter::with_capacity(64 * 1024, io::stdout().lock()));
    let mut boards = BoardReader::new(FlushBeforeRead {
        input: args.input.open()?,
        out: &out,
    });
    let mut exit_code = 0;
    while let Some(board) = boards.next() {
        let out = &mut *out.borrow_mut();
        let answered = match board {
            // By reference: moving a small board takes a noticeable part of solving it.
            Ok(Ok(ref board)) => printer.solve(out, board),
            Ok(Err(error)) => Err(Unanswered::Error(Limits::NONE.explain(error))),
            Err(error) => return Err(args.input.unreadable(&error)),
        };
        let printed = match answered {
            Ok(()) => Ok(()),
            Err(Unanswered::Output(error)) => Err(error),
            Err(Unanswered::Error(error)) => {
                exit_code = 1;
                printer.reject(out, &error, boards.line())
            }
        };
        printed.map_err(|error| Failure::of_output_after(error, exit_code))?;
    }
    let flushed = out.borrow_mut().flush();
    flushed.map_err(|error| Failure::of_output_after(error, exit_code))?;
    Ok(exit_code.into())
}

/// Sends the answers so far before waiting for more input, so that a slow producer sees them.
struct FlushBeforeRead<'a, W> {
    input: Box<dyn Read>,
    out: &'a RefCell<W>,
}

impl<W: Write> Read for FlushBeforeRead<'_, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What cannot be written stays buffered, so a later write reports the error.
        _ = self.out.borrow_mut().flush();
        self.input.read(buffer)
    }
}

/// Why a board's answer was not printed.
enum Unanswered {
    Error(ApiError),
    Output(io::Error),
}

impl From<ApiError> for Unanswered {
    fn from(error: ApiError) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for Unanswered {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

struct Printer<'a> {
    args: &'a Args,
    options: Options,
    budget: RequestBudget,
    colour: bool,
}

impl Printer<'_> {
    fn solve(&self, out: &mut impl Write, board: &Board) -> Result<(), Unanswered> {
        let explain = |error| self.budget.explain(error);
        match self.args.problem {
            _ if self.args.json => self.as_json(out, board.clone()),
            Some(problem) if problem != Problem::Path && !self.args.steps => {
                let min_moves = solver::min_moves(board, &self.options).map_err(explain)?;
                out.write_all(
                    itoa::Buffer::new()
                        .format(problem.first_token(min_moves))
                        .as_bytes(),
                )?;
                Ok(out.write_all(b"\n")?)
            }
            _ => {
                let moves = solver::solve(board, &self.options).map_err(explain)?.moves;
                Ok(self.as_text(out, board, moves)?)
            }
        }
    }

    fn as_text(
        &self,
        out: &mut impl Write,
        board: &Board,
        moves: Option<Vec<Direction>>,
    ) -> io::Result<()> {
        if self.args.steps {
            draw_steps(
                out,
                board,
                moves.as_deref().unwrap_or_default(),
                self.colour,
            )?;
        }
        match (self.args.problem, moves, self.options.max_moves) {
            (Some(problem), moves, _) => out.write_all(problem.output(moves.as_deref()).as_bytes()),
            (None, Some(moves), _) => {
                writeln!(
                    out,
                    "{}: {}",
                    counted(moves.len() as u64, "move"),
                    letters(&moves)
                )
            }
            (None, None, Some(limit)) => {
                writeln!(out, "no solution within {}", counted(limit, "move"))
            }
            (None, None, None) => writeln!(out, "no solution"),
        }
    }

    fn as_json(&self, out: &mut impl Write, board: Board) -> Result<(), Unanswered> {
        let Args {
            problem,
            algorithm,
            steps,
            ..
        } = *self.args;
        let detail = if steps {
            Detail::Boards
        } else {
            Detail::States
        };
        let request = SolveRequest {
            board: BoardField(Ok(board)),
            max_moves: self.options.max_moves.map(Whole),
            problem: problem.map(ProblemField),
            detail: Some(detail),
            algorithm: Some(algorithm),
        };
        let json = api::answer(&request, &self.budget)?;
        out.write_all(&json)?;
        Ok(writeln!(out)?)
    }

    fn reject(&self, out: &mut impl Write, error: &ApiError, line: usize) -> io::Result<()> {
        let name = self.args.input.name();
        let locale = self.args.lang.locale();
        let messages = match error {
            ApiError::InvalidBoard { faults, .. } => faults
                .iter()
                .map(|fault| (fault.line, fault.kind.sentence(locale)))
                .collect(),
            // The service's words for these name settings that this command does not have.
            ApiError::LimitExceeded { .. } => vec![(None, BoardError::TooLarge.to_string())],
            ApiError::SearchTooLarge(_) => vec![(None, SearchError::OutOfMemory.to_string())],
            other => vec![(None, other.to_string())],
        };

        // The answers so far go first, and the faults are told even if nobody reads the answers.
        let printed = self.print_in_place(out, error);
        for (own_line, message) in messages {
            let line = own_line.unwrap_or(line);
            warn(format_args!("{name}, line {line}: {message}"));
        }
        printed
    }

    fn print_in_place(&self, out: &mut impl Write, error: &ApiError) -> io::Result<()> {
        if self.args.json {
            serde_json::to_writer(&mut *out, &error.body(None, self.args.lang.locale()))?;
        } else {
            out.write_all(b"error")?;
        }
        writeln!(out)?;
        out.flush()
    }
}
