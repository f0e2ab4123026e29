//! Checks that an output has the form of an answer, before anything is compared with the board.

use super::Problem;
use super::check_result::{CheckResult, Expected};
use super::tokens::{Token, Tokens};

/// An output that has the form of an answer.
pub struct Claim<'a> {
    count: &'a Token,
    pub number: isize,
    pub letters: Option<&'a Token>,
}

impl<'a> Claim<'a> {
    pub fn of(output: &'a Tokens, problem: Problem) -> Result<Self, CheckResult> {
        let wanted = match problem {
            Problem::Escape => Expected::YesOrNo,
            _ => Expected::Count,
        };
        let count = output.get(0).ok_or(CheckResult::Empty(wanted))?;
        let number = match count.number() {
            Some(number) if wanted == Expected::Count || matches!(number, 0 | 1) => number,
            _ => return Err(unexpected(wanted, count)),
        };

        let needs_letters = problem == Problem::Path && number > 0;
        let letters = match output.get(1) {
            _ if !needs_letters => None,
            Some(letters) if letters.all_moves => Some(letters),
            Some(other) => return Err(unexpected(Expected::Sequence, other)),
            None => {
                return Err(CheckResult::MissingMoves {
                    said: count.shown(),
                });
            }
        };

        let tokens_used = if needs_letters { 2 } else { 1 };
        if let Some(extra) = output.get(tokens_used) {
            let is_unfinished = letters.is_some_and(|letters| letters.length < number as u64);
            if is_unfinished && extra.all_moves {
                return Err(CheckResult::SpacedMoves);
            }
            return Err(CheckResult::Trailing {
                found: extra.shown(),
            });
        }
        Ok(Self {
            count,
            number,
            letters,
        })
    }

    /// The number as it was written.
    pub fn said(&self) -> String {
        self.count.shown()
    }
}

fn unexpected(wanted: Expected, token: &Token) -> CheckResult {
    CheckResult::Unexpected {
        wanted,
        found: token.shown(),
    }
}
