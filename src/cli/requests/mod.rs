//! What `solve`, `analyze` and `replay` share: they read a file of boards or of JSON requests, and print an
//! answer for each. A bad one costs only itself.

mod boards;
mod in_order;
mod json;
mod line_endings;
mod lines;
mod stray_request;

use std::io::{self, Cursor, Read, Write};
use std::process::ExitCode;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;

use super::Failure;
use super::flags::Lang;
use super::input::Input;
use crate::api::{self, ApiError, Operation, RequestBudget, Setting};
use crate::fields::BoardField;
use crate::locale::Locale;
use crate::puzzle::{Board, BoardError};
use crate::solver::SearchError;
use line_endings::UnixLineEndings;
use stray_request::RefuseRequests;

const OPENING_BYTES: usize = 128 * 1024;

/// The flags that all three have.
#[derive(clap::Args)]
pub struct CommonFlags {
    #[command(flatten)]
    input: Input,
    /// Print the reply of the route of the same name, one line for each board or request
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub lang: Lang,
}

/// What one of the commands does with each board or request.
pub trait Answerer: Sync {
    type Request: Operation;

    /// The fields that decide an answer, which must not be dropped in silence.
    const DECIDING_FIELDS: &[&str];

    fn flags(&self) -> &CommonFlags;

    /// With no other field.
    fn request_of(board: BoardField) -> Self::Request;

    /// Takes from the flags what the request leaves out.
    fn fill_in(&self, request: &mut Self::Request);

    /// The answer without `--json`.
    fn text(
        &self,
        request: &Self::Request,
        budget: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError>;

    /// Answers a board of a board file. A command may have a quicker way than through a request.
    fn answer_board(
        &self,
        board: &Board,
        budget: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError> {
        answer_as_request(self, board, budget, out)
    }
}

pub fn answer_as_request<A: Answerer + ?Sized>(
    answerer: &A,
    board: &Board,
    budget: &RequestBudget,
    out: &mut Vec<u8>,
) -> Result<(), ApiError> {
    let mut request = A::request_of(BoardField(Ok(board.clone())));
    answerer.fill_in(&mut request);
    if !answerer.flags().json {
        return answerer.text(&request, budget, out);
    }
    out.extend_from_slice(&api::answer(&request, budget)?);
    out.push(b'\n');
    Ok(())
}

/// `check_flags` runs before a board file is read, since its boards have no fields but the flags.
pub fn answer_all<A: Answerer>(
    answerer: &A,
    check_flags: impl FnOnce() -> Result<(), Failure>,
) -> Result<ExitCode, Failure> {
    let file = &answerer.flags().input;
    let mut input = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file.open()?);
    let opening = read_opening(&mut input).map_err(|error| file.unreadable(&error))?;

    let is_json = opening.trim_ascii_start().starts_with(b"{");
    // At a terminal, a read after the end would wait for more.
    let rest = input.take(if opening.is_empty() { 0 } else { u64::MAX });
    let input = Cursor::new(opening).chain(rest);
    if is_json {
        json::answer_all(answerer, UnixLineEndings::new(input))
    } else {
        check_flags()?;
        boards::answer_all(answerer, RefuseRequests::new(input, A::DECIDING_FIELDS))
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

/// The line that stands in the place of an answer.
fn write_failure(
    flags: &CommonFlags,
    json: &impl Serialize,
    out: &mut impl Write,
) -> io::Result<()> {
    if flags.json {
        serde_json::to_writer(&mut *out, json)?;
    } else {
        out.write_all(b"error")?;
    }
    writeln!(out)
}

/// What to say on stderr, each with its line in the board's text if it has one.
fn messages(error: &ApiError, locale: Locale) -> Vec<(Option<usize>, String)> {
    match error {
        ApiError::InvalidBoard { faults, .. } => faults
            .iter()
            .map(|fault| (fault.line, fault.kind.sentence(locale)))
            .collect(),
        other => vec![(None, words_for(other))],
    }
}

/// The service's words for some errors name a body and settings, which a command does not have.
pub fn words_for(error: &ApiError) -> String {
    match error {
        ApiError::InvalidJson { reason, .. } => format!("not valid JSON: {reason}"),
        ApiError::LimitExceeded {
            setting: Setting::Side,
            ..
        } => BoardError::TooLarge.to_string(),
        ApiError::LimitExceeded { what, limit, .. } => {
            format!("{what} is over the limit of {limit}")
        }
        ApiError::SearchTooLarge(_) => SearchError::OutOfMemory.to_string(),
        other => other.to_string(),
    }
}
