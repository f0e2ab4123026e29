//! Prints a solution or a failure in the form that the flags ask for.

use std::io::{self, Write};

use serde::Serialize;

use super::Args;
use super::steps::{draw_steps, wants_colour};
use crate::api::ApiError;
use crate::judge::Problem;
use crate::locale::Locale;
use crate::picture;
use crate::puzzle::{Board, BoardError, Direction, letters};
use crate::solver::SearchError;

pub struct Printer<'a> {
    args: &'a Args,
    colour: bool,
    pub locale: Locale,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self {
            args,
            colour: args.steps && wants_colour(),
            locale: args.lang.locale(),
        }
    }

    /// In any form but JSON, which is the service's to write.
    pub fn solution(
        &self,
        out: &mut impl Write,
        board: &Board,
        moves: Option<&[Direction]>,
        max_moves: Option<u64>,
        problem: Option<Problem>,
    ) -> io::Result<()> {
        if self.args.svg {
            return out
                .write_all(picture::of_solution(board, moves, max_moves, self.locale).as_bytes());
        }
        if self.args.steps {
            draw_steps(out, board, moves.unwrap_or_default(), self.colour)?;
        }
        // Scripts read these lines, so they are the same in every locale.
        let result = match (problem, moves) {
            (Some(problem), _) => return out.write_all(problem.output(moves).as_bytes()),
            (None, Some(moves)) => picture::sequence(moves.len(), &letters(moves), Locale::English),
            (None, None) => picture::no_solution(max_moves, Locale::English),
        };
        writeln!(out, "{result}")
    }

    /// The line that stands in the place of an answer.
    pub fn failure(&self, out: &mut impl Write, json: &impl Serialize) -> io::Result<()> {
        if self.args.json {
            serde_json::to_writer(&mut *out, json)?;
        } else {
            out.write_all(b"error")?;
        }
        writeln!(out)
    }

    /// What to say on stderr, each with its line in the board's text if it has one.
    pub fn messages(&self, error: &ApiError) -> Vec<(Option<usize>, String)> {
        match error {
            ApiError::InvalidBoard { faults, .. } => faults
                .iter()
                .map(|fault| (fault.line, fault.kind.sentence(self.locale)))
                .collect(),
            // The service's words for these name a body and settings, which this command does not have.
            ApiError::InvalidJson { reason, .. } => {
                vec![(None, format!("not valid JSON: {reason}"))]
            }
            ApiError::LimitExceeded { .. } => vec![(None, BoardError::TooLarge.to_string())],
            ApiError::SearchTooLarge(_) => vec![(None, SearchError::OutOfMemory.to_string())],
            other => vec![(None, other.to_string())],
        }
    }
}
