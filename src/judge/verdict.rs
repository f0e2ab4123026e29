//! The verdicts on an output, and the reasons for them.

use super::Mistake;

/// What [`verify`](crate::verify) makes of an output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The first reason that applies, which also gives the verdict.
    pub reason: Reason,
    /// One printable sentence that a student can act on. Its wording may change between releases.
    pub message: String,
    /// A right output, as judge text.
    pub expected: String,
    /// The known mistakes that print the same wrong number. They are tried on boards up to 16 by 16.
    pub likely_mistakes: Vec<&'static Mistake>,
}

/// Whether an output is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It is right.
    Accepted,
    /// It has the right form, and is wrong.
    WrongAnswer,
    /// It does not have the form of an answer.
    MalformedOutput,
}

impl Verdict {
    /// As the HTTP API spells it, such as `wrong_answer`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// Why an output got its verdict, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// There is nothing but white space.
    EmptyOutput,
    /// The number or the sequence is not one.
    UnexpectedToken,
    /// No sequence follows a positive count in problem 15644.
    MissingMoves,
    /// Something follows the answer.
    TrailingOutput,
    /// It claims a win where the limit allows none.
    NoSolutionExists,
    /// It claims no win where there is one.
    MissedSolution,
    /// The count differs from the number of letters.
    LengthMismatch,
    /// The sequence lets blue fall, alone or with red.
    BlueFell,
    /// The sequence goes on after red has escaped.
    MovesAfterEscape,
    /// The sequence ends with red on the board.
    RedNotEscaped,
    /// The sequence wins, but a shorter one does too.
    NotMinimal,
    /// Any other wrong number.
    WrongCount,
    /// Nothing is wrong.
    Correct,
}

impl Reason {
    /// The verdict that goes with it.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Correct => Verdict::Accepted,
            Self::EmptyOutput
            | Self::UnexpectedToken
            | Self::MissingMoves
            | Self::TrailingOutput => Verdict::MalformedOutput,
            _ => Verdict::WrongAnswer,
        }
    }

    /// As the HTTP API spells it, such as `blue_fell`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}
