//! Prints a solution in the form that the flags ask for.

use std::io::{self, Write};

use super::Args;
use super::steps::{draw_steps, wants_colour};
use crate::judge::Problem;
use crate::locale::Locale;
use crate::picture;
use crate::puzzle::{Board, Direction, letters};

pub struct Printer<'a> {
    args: &'a Args,
    colour: bool,
    locale: Locale,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self {
            args,
            colour: args.steps && wants_colour(),
            locale: args.common.lang.locale(),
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
}
