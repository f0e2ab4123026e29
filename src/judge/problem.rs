//! The four problems, and the output that each asks for.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::{Direction, letters};

/// One of the four Baekjoon problems. They share the rules, and differ in the limit and in what is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// 13459: `1` if red can escape within 10 moves, else `0`.
    Escape,
    /// 13460: the minimum within 10 moves, else `-1`.
    Minimum,
    /// 15644: the minimum within 10 moves and any one shortest sequence, else `-1`.
    Path,
    /// 15653: the minimum with no limit, else `-1`.
    Unlimited,
}

/// The text named none of the four problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 13459, 13460, 15644 or 15653")]
#[non_exhaustive]
pub struct UnknownProblem;

impl Problem {
    pub(crate) const ALL: [Self; 4] = [Self::Escape, Self::Minimum, Self::Path, Self::Unlimited];

    /// Its number on Baekjoon Online Judge.
    pub fn number(self) -> u32 {
        match self {
            Self::Escape => 13459,
            Self::Minimum => 13460,
            Self::Path => 15644,
            Self::Unlimited => 15653,
        }
    }

    /// The longest sequence that counts as a solution.
    pub fn max_moves(self) -> Option<u64> {
        (self != Self::Unlimited).then_some(10)
    }

    /// The judge's text, with its final newline, given a shortest sequence within the limit or none.
    pub fn output(self, moves: Option<&[Direction]>) -> String {
        let first_token = self.first_token(moves.map(<[_]>::len));
        match moves {
            Some(moves) if self == Self::Path => format!("{first_token}\n{}\n", letters(moves)),
            _ => format!("{first_token}\n"),
        }
    }

    /// The number that the judge's text starts with.
    #[inline]
    pub(crate) fn first_token(self, min_moves: Option<usize>) -> isize {
        match self {
            Self::Escape => min_moves.is_some().into(),
            _ => min_moves.map_or(-1, usize::cast_signed),
        }
    }
}

impl FromStr for Problem {
    type Err = UnknownProblem;

    fn from_str(text: &str) -> Result<Self, UnknownProblem> {
        let number = text.parse().ok();
        Self::ALL
            .into_iter()
            .find(|problem| Some(problem.number()) == number)
            .ok_or(UnknownProblem)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
