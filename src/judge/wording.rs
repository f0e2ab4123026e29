//! The sentences for what the checker finds. Nothing else in the judge writes one.

use super::check_result::{CheckResult, Expected, Move};
use crate::locale::{Locale, say};
use crate::puzzle::Position;
use crate::text::counted;

impl Expected {
    fn name(self, locale: Locale) -> String {
        match self {
            Self::YesOrNo => say!(locale, "wanted-yes-or-no", "0 or 1"),
            Self::Count => say!(locale, "wanted-count", "a move count or -1"),
            Self::Sequence => say!(
                locale,
                "wanted-sequence",
                "a sequence of the capitals U, D, L and R"
            ),
        }
    }
}

impl CheckResult {
    /// One printable sentence that a student can act on.
    pub fn sentence(&self, locale: Locale) -> String {
        match self {
            Self::Correct => say!(locale, "check-correct", "The answer is correct."),
            Self::Empty(wanted) => say!(
                locale,
                "check-empty",
                "The output is empty; expected {wanted}.",
                wanted = wanted.name(locale)
            ),
            Self::Unexpected { wanted, found } => say!(
                locale,
                "check-unexpected",
                "Expected {wanted}, but found \"{found}\".",
                wanted = wanted.name(locale),
                found
            ),
            Self::MissingMoves { said } => say!(
                locale,
                "check-missing-moves",
                "The count {said} must be followed by its sequence of moves.",
                said
            ),
            Self::Trailing { found } => say!(
                locale,
                "check-trailing",
                "Print nothing after the answer, but \"{found}\" follows it.",
                found
            ),
            Self::SpacedMoves => say!(
                locale,
                "check-spaced-moves",
                "The moves have spaces or line breaks between them; print them as one word, such as RURD."
            ),
            Self::NoSolution { said, problem } => match problem.max_moves {
                Some(limit) => say!(
                    locale,
                    "check-no-solution-within",
                    "The output says {said}, but red cannot escape within {limit} moves, \
                     so the answer is {right}.",
                    said,
                    limit,
                    right = problem.first_token(None)
                ),
                None => say!(
                    locale,
                    "check-no-solution",
                    "The output says {said}, but red cannot escape, so the answer is {right}.",
                    said,
                    right = problem.first_token(None)
                ),
            },
            Self::MissedSolution { minimum } => say!(
                locale,
                "check-missed",
                "The output says there is no solution, but red can escape in {minimum}.",
                minimum = counted(*minimum, "move")
            ),
            Self::LengthMismatch { said, letters } => say!(
                locale,
                "check-length",
                "The count is {said}, but the sequence has {letters}.",
                said,
                letters = counted(*letters, "letter")
            ),
            Self::BlueFell(Move { number, direction }) => say!(
                locale,
                "check-blue-fell",
                "The sequence loses: blue falls on move {number} ({direction}).",
                number,
                direction
            ),
            Self::BothFell(Move { number, direction }) => say!(
                locale,
                "check-both-fell",
                "The sequence loses: blue falls on move {number} ({direction}), \
                 in the same tilt as red.",
                number,
                direction
            ),
            Self::MovesAfterEscape { escape, extra } => say!(
                locale,
                "check-moves-after",
                "Red escapes on move {number} ({direction}), but the sequence goes on for {extra}.",
                number = escape.number,
                direction = escape.direction,
                extra = counted(*extra, "more move")
            ),
            Self::RedNotEscaped(Position { row, col }) => say!(
                locale,
                "check-not-escaped",
                "The sequence ends with red still on the board, at row {row}, column {col} \
                 (counting from 0).",
                row,
                col
            ),
            Self::NotMinimal { said, minimum } => say!(
                locale,
                "check-not-minimal",
                "The sequence wins in {said} moves, but the minimum is {minimum}.",
                said,
                minimum = counted(*minimum, "move")
            ),
            Self::WrongCount { said, minimum } => say!(
                locale,
                "check-wrong-count",
                "The output says {said}, but the minimum is {minimum}.",
                said,
                minimum = counted(*minimum, "move")
            ),
        }
    }

    /// The same for a contestant, who must learn nothing of the right answer.
    #[cfg(feature = "server")]
    pub fn discreet_sentence(&self, locale: Locale) -> String {
        // Only a fault of form says nothing of the board: even "blue falls" admits a solution.
        if self.reason().verdict() == super::Verdict::WrongAnswer {
            say!(locale, "check-withheld", "The answer is wrong.")
        } else {
            self.sentence(locale)
        }
    }
}

#[cfg(feature = "server")]
impl super::Mistake {
    /// The catalogue's sentences on depth speak of Baekjoon's limits, so other limits have their own.
    pub(crate) fn sentence(&self, max_moves: Option<u64>, locale: Locale) -> String {
        use super::mistakes::MistakeId;

        if let (MistakeId::DepthCapped, Some(limit)) = (self.id, max_moves) {
            return say!(
                locale,
                "variant-depth-capped",
                "The search stops too early: it finds short solutions, and misses longer ones. \
                 Check that new states are queued, and that it goes on for up to {limit} moves.",
                limit
            );
        }
        match (self.id, max_moves.filter(|&limit| limit != 10)) {
            (MistakeId::LimitTooHigh, Some(limit)) => say!(
                locale,
                "variant-limit-too-high",
                "The search allows one move too many; stop expanding a state once it has used {limit}.",
                limit
            ),
            (MistakeId::LimitTooLow, Some(limit)) => say!(
                locale,
                "variant-limit-too-low",
                "The search allows one move too few; a solution of exactly {limit} counts.",
                limit
            ),
            (MistakeId::LimitIgnored, Some(limit)) => say!(
                locale,
                "variant-limit-ignored",
                "The search has no move limit; a board that needs more than {limit} has no solution here.",
                limit
            ),
            _ => self.usual_sentence(locale),
        }
    }

    fn usual_sentence(&self, locale: Locale) -> String {
        let translation = locale.translate(&format!("mistake-{}", self.id()), Vec::new);
        translation.unwrap_or_else(|| self.description().to_owned())
    }
}
