//! `solve` on a file of boards.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;

use crate::api::solve::SolveRequest;
use crate::api::{self, ApiError, Limits, RequestBudget};
use crate::cli::budget::max_search_bytes;
use crate::cli::failure::{Failure, warn};
use crate::cli::solve::Args;
use crate::cli::solve::printer::Printer;
use crate::fields::BoardField;
use crate::judge::Problem;
use crate::puzzle::{Board, BoardReader};
use crate::solver::{self, Options};

pub fn solve_all(args: &Args, input: impl Read) -> Result<ExitCode, Failure> {
    let solver = Solver::new(args)?;
    let out = RefCell::new(BufWriter::with_capacity(64 * 1024, io::stdout().lock()));
    let mut boards = BoardReader::new(FlushBeforeRead {
        input: Box::new(input),
        out: &out,
    });
    let mut exit_code = 0;
    while let Some(board) = boards.next() {
        let out = &mut *out.borrow_mut();
        let answered = match board {
            // By reference: moving a small board takes a noticeable part of solving it.
            Ok(Ok(ref board)) => solver.solve(out, board),
            Ok(Err(error)) => Err(Unanswered::Error(Limits::NONE.explain(error))),
            Err(error) => return Err(args.input.unreadable(&error)),
        };
        let printed = match answered {
            Ok(()) => Ok(()),
            Err(Unanswered::Output(error)) => Err(error),
            Err(Unanswered::Error(error)) => {
                exit_code = 1;
                solver.reject(out, &error, boards.line())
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
    input: Box<dyn Read + 'a>,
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

struct Solver<'a> {
    args: &'a Args,
    options: Options,
    budget: RequestBudget,
    printer: Printer<'a>,
    /// The problem, if all that is printed is a number, which takes a quicker search.
    only_counts: Option<Problem>,
}

impl<'a> Solver<'a> {
    fn new(args: &'a Args) -> Result<Self, Failure> {
        let max_moves = args.max_moves.or(args.problem.and_then(Problem::max_moves));
        let budget = RequestBudget::for_command(max_search_bytes());
        let options = Options {
            algorithm: args.algorithm,
            ..Options::bounded(max_moves, &budget.search)
        };
        options.check().map_err(Failure::usage)?;
        let is_plain = !(args.steps || args.json || args.svg);
        Ok(Self {
            args,
            options,
            budget,
            printer: Printer::new(args),
            only_counts: args
                .problem
                .filter(|&problem| is_plain && problem != Problem::Path),
        })
    }

    fn solve(&self, out: &mut impl Write, board: &Board) -> Result<(), Unanswered> {
        let explain = |error| self.budget.explain(error);
        if let Some(problem) = self.only_counts {
            let min_moves = solver::min_moves(board, &self.options).map_err(explain)?;
            let mut digits = itoa::Buffer::new();
            out.write_all(digits.format(problem.first_token(min_moves)).as_bytes())?;
            return Ok(out.write_all(b"\n")?);
        }
        if self.args.json {
            let mut request = SolveRequest::of(BoardField(Ok(board.clone())));
            self.args.fill_in(&mut request);
            out.write_all(&api::answer(&request, &self.budget)?)?;
            return Ok(writeln!(out)?);
        }
        let moves = solver::solve(board, &self.options).map_err(explain)?.moves;
        Ok(self.printer.solution(
            out,
            board,
            moves.as_deref(),
            self.options.max_moves,
            self.args.problem,
        )?)
    }

    /// The answers so far go first, and the faults are told even if nobody reads the answers.
    fn reject(&self, out: &mut impl Write, error: &ApiError, line: usize) -> io::Result<()> {
        let body = error.body(None, self.printer.locale);
        let printed = self.printer.failure(out, &body).and_then(|()| out.flush());
        for (own_line, message) in self.printer.messages(error) {
            let line = own_line.unwrap_or(line);
            warn(format_args!(
                "{}, line {line}: {message}",
                self.args.input.name()
            ));
        }
        printed
    }
}
