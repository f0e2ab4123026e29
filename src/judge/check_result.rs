//! `CheckResult`: what is right or wrong with one output. `wording` turns it into a sentence.

use super::{ProblemSpec, Reason};
use crate::puzzle::{Direction, Position};

/// `said` and `found` are the submission's own text, made printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CheckResult {
    Correct,
    Empty(Expected),
    Unexpected { wanted: Expected, found: String },
    MissingMoves { said: String },
    Trailing { found: String },
    SpacedMoves,
    NoSolution { said: String, problem: ProblemSpec },
    MissedSolution { minimum: u64 },
    LengthMismatch { said: String, letters: u64 },
    BlueFell(Move),
    BothFell(Move),
    MovesAfterEscape { escape: Move, extra: u64 },
    RedNotEscaped(Position),
    NotMinimal { said: String, minimum: u64 },
    WrongCount { said: String, minimum: u64 },
}

/// What should have stood at some place of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    YesOrNo,
    Count,
    Sequence,
}

/// One move of a sequence, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub number: u64,
    pub direction: Direction,
}

impl CheckResult {
    pub fn reason(&self) -> Reason {
        match self {
            Self::Correct => Reason::Correct,
            Self::Empty(_) => Reason::EmptyOutput,
            Self::Unexpected { .. } => Reason::UnexpectedToken,
            Self::MissingMoves { .. } => Reason::MissingMoves,
            Self::Trailing { .. } | Self::SpacedMoves => Reason::TrailingOutput,
            Self::NoSolution { .. } => Reason::NoSolutionExists,
            Self::MissedSolution { .. } => Reason::MissedSolution,
            Self::LengthMismatch { .. } => Reason::LengthMismatch,
            Self::BlueFell(_) | Self::BothFell(_) => Reason::BlueFell,
            Self::MovesAfterEscape { .. } => Reason::MovesAfterEscape,
            Self::RedNotEscaped(_) => Reason::RedNotEscaped,
            Self::NotMinimal { .. } => Reason::NotMinimal,
            Self::WrongCount { .. } => Reason::WrongCount,
        }
    }
}
