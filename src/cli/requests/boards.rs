//! Answers a file of boards, each as it arrives.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use super::{Answerer, messages, write_failure};
use crate::api::{Limits, RequestBudget};
use crate::cli::budget::max_search_bytes;
use crate::cli::failure::{Failure, warn};
use crate::puzzle::BoardReader;

const MAX_UNSENT_BYTES: usize = 64 * 1024;

pub fn answer_all(answerer: &impl Answerer, input: impl Read) -> Result<ExitCode, Failure> {
    let flags = answerer.flags();
    let locale = flags.lang.locale();
    let budget = RequestBudget::for_command(max_search_bytes());
    let unsent = RefCell::new(Vec::new());
    let mut boards = BoardReader::new(SendBeforeRead {
        input: Box::new(input),
        unsent: &unsent,
    });
    let mut exit_code = 0;
    while let Some(board) = boards.next() {
        let out = &mut *unsent.borrow_mut();
        let answered = match board {
            // By reference: moving a small board takes a noticeable part of solving it.
            Ok(Ok(ref board)) => answerer.answer_board(board, &budget, out),
            Ok(Err(error)) => Err(Limits::NONE.explain(error)),
            Err(error) => return Err(flags.input.unreadable(&error)),
        };
        let sent = match answered {
            Ok(()) if out.len() < MAX_UNSENT_BYTES => continue,
            Ok(()) => send(out),
            // The answers so far go first, and the faults are told even if nobody reads the answers.
            Err(error) => {
                exit_code = 1;
                let sent =
                    write_failure(flags, &error.body(None, locale), out).and_then(|()| send(out));
                for (own_line, message) in messages(&error, locale) {
                    let line = own_line.unwrap_or(boards.line());
                    warn(format_args!(
                        "{}, line {line}: {message}",
                        flags.input.name()
                    ));
                }
                sent
            }
        };
        sent.map_err(|error| Failure::of_output_after(error, exit_code))?;
    }
    send(&mut unsent.borrow_mut()).map_err(|error| Failure::of_output_after(error, exit_code))?;
    Ok(exit_code.into())
}

fn send(unsent: &mut Vec<u8>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(unsent)?;
    unsent.clear();
    stdout.flush()
}

/// Sends the answers so far before waiting for more input, so that a slow producer sees them.
struct SendBeforeRead<'a> {
    input: Box<dyn Read + 'a>,
    unsent: &'a RefCell<Vec<u8>>,
}

impl Read for SendBeforeRead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What cannot be written stays unsent, so a later write reports the error.
        _ = send(&mut self.unsent.borrow_mut());
        self.input.read(buffer)
    }
}
