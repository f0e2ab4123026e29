//! Judges an output. Any shortest sequence is accepted, by replaying it.

use super::mistakes::{self, Trial};
use super::tokens::{Token, Tokens};
use super::{Judgement, Problem, Reason};
use crate::printable::counted;
use crate::puzzle::{Board, Direction, Outcome};
use crate::solver::{Budget, Options, Search, SearchError, solve};

const MOVES_PER_CHECK: u64 = 4096;

/// Judges what a submission printed for a board.
///
/// ```
/// use marble_escape::{Board, Budget, Problem, Reason, verify};
///
/// let board: Board = "####### #R.O.B# #######".parse()?;
/// let judgement = verify(&board, Problem::Path, "1\nL\n", &Budget::default())?;
/// assert_eq!(judgement.reason, Reason::BlueFell);
/// assert_eq!(judgement.expected, "1\nR\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(
    board: &Board,
    problem: Problem,
    output: impl AsRef<[u8]>,
    budget: &Budget,
) -> Result<Judgement, SearchError> {
    Referee::new(board, problem, budget)?.judge(&Tokens::of(output.as_ref()))
}

/// A board with its answer, ready to judge any number of outputs.
pub(crate) struct Referee<'a> {
    board: &'a Board,
    problem: Problem,
    budget: &'a Budget,
    pub search: Search,
}

/// A reason and its message.
pub(crate) type Ruling = (Reason, String);

impl<'a> Referee<'a> {
    pub fn new(
        board: &'a Board,
        problem: Problem,
        budget: &'a Budget,
    ) -> Result<Self, SearchError> {
        let search = solve(
            board,
            &Options {
                budget: budget.clone(),
                ..Options::within(problem.max_moves())
            },
        )?;
        Ok(Self {
            board,
            problem,
            budget,
            search,
        })
    }

    pub fn expected(&self) -> String {
        self.problem.output(self.search.moves.as_deref())
    }

    pub fn judge(&self, output: &Tokens) -> Result<Judgement, SearchError> {
        let (reason, message) = self.rule(output)?;
        let wrong_number = output
            .first_number()
            .filter(|&number| number != self.problem.first_token(self.min_moves()));
        let likely_mistakes = wrong_number.and_then(|number| {
            let trial = Trial::new(self.board, self.problem)?;
            Some(mistakes::with_a_variant(self.problem, |variant| {
                trial.printed_by(variant) == number
            }))
        });
        Ok(Judgement {
            reason,
            message,
            expected: self.expected(),
            likely_mistakes: likely_mistakes.unwrap_or_default(),
        })
    }

    pub fn rule(&self, output: &Tokens) -> Result<Ruling, SearchError> {
        let claim = match Claim::of(output, self.problem) {
            Ok(claim) => claim,
            Err(malformed) => return Ok(malformed),
        };
        let claims_a_win = claim.number != self.problem.first_token(None);
        let Some(min_moves) = self.min_moves() else {
            return Ok(if claims_a_win {
                self.no_solution_exists(&claim)
            } else {
                correct()
            });
        };
        let minimum = || counted(min_moves as u64, "move");
        if !claims_a_win {
            return Ok((
                Reason::MissedSolution,
                format!(
                    "The output says there is no solution, but red can escape in {}.",
                    minimum()
                ),
            ));
        }
        let is_right = claim.number == self.problem.first_token(Some(min_moves));
        let wrong_count = || {
            (
                Reason::WrongCount,
                format!(
                    "The output says {}, but the minimum is {}.",
                    claim.count.shown(),
                    minimum()
                ),
            )
        };
        let Some(letters) = claim.letters else {
            return Ok(if is_right { correct() } else { wrong_count() });
        };
        if claim.number as u64 != letters.length {
            let (count, letters) = (claim.count.shown(), counted(letters.length, "letter"));
            return Ok((
                Reason::LengthMismatch,
                format!("The count is {count}, but the sequence has {letters}."),
            ));
        }
        Ok(match self.replay(letters)? {
            Replayed::Won if is_right => correct(),
            Replayed::Won => (
                Reason::NotMinimal,
                format!(
                    "The sequence wins in {} moves, but the minimum is {}.",
                    claim.number,
                    minimum()
                ),
            ),
            Replayed::Failed(ruling) => ruling,
            Replayed::TooLongToKeep => wrong_count(),
        })
    }

    fn min_moves(&self) -> Option<usize> {
        self.search.moves.as_ref().map(Vec::len)
    }

    fn no_solution_exists(&self, claim: &Claim<'_>) -> Ruling {
        let within = self
            .problem
            .max_moves()
            .map(|limit| format!(" within {limit} moves"))
            .unwrap_or_default();
        let (said, right) = (claim.count.shown(), self.problem.first_token(None));
        (
            Reason::NoSolutionExists,
            format!(
                "The output says {said}, but red cannot escape{within}, so the answer is {right}."
            ),
        )
    }

    fn replay(&self, letters: &Token) -> Result<Replayed, SearchError> {
        let moves: Vec<_> = letters
            .kept()
            .iter()
            .filter_map(|&letter| Direction::from_letter(letter.into()))
            .collect();
        let mut red = Some(self.board.red());
        for (number, (direction, marbles)) in (1..).zip(self.board.replay(&moves)) {
            if number % MOVES_PER_CHECK == 0 {
                self.budget.check(0)?;
            }
            red = marbles.red;
            let at = || format!("on move {number} ({direction})");
            return Ok(Replayed::Failed(match marbles.outcome() {
                Outcome::InPlay => continue,
                Outcome::RedEscaped if number == letters.length => return Ok(Replayed::Won),
                Outcome::RedEscaped => {
                    let extra = counted(letters.length - number, "more move");
                    (
                        Reason::MovesAfterEscape,
                        format!(
                            "Red escapes {}, but the sequence goes on for {extra}.",
                            at()
                        ),
                    )
                }
                Outcome::BlueFell => (
                    Reason::BlueFell,
                    format!("The sequence loses: blue falls {}.", at()),
                ),
                Outcome::BothFell => (
                    Reason::BlueFell,
                    format!(
                        "The sequence loses: blue falls {}, in the same tilt as red.",
                        at()
                    ),
                ),
            }));
        }
        Ok(match red.filter(|_| moves.len() as u64 == letters.length) {
            Some(red) => {
                let message = format!(
                    "The sequence ends with red still on the board, at row {}, column {}.",
                    red.row, red.col
                );
                Replayed::Failed((Reason::RedNotEscaped, message))
            }
            None => Replayed::TooLongToKeep,
        })
    }
}

enum Replayed {
    Won,
    Failed(Ruling),
    TooLongToKeep,
}

fn correct() -> Ruling {
    (Reason::Correct, "The answer is correct.".to_owned())
}

/// An output that has the form of an answer.
struct Claim<'a> {
    count: &'a Token,
    number: isize,
    letters: Option<&'a Token>,
}

impl<'a> Claim<'a> {
    fn of(output: &'a Tokens, problem: Problem) -> Result<Self, Ruling> {
        let unexpected = |wanted: &str, token: &Token| {
            (
                Reason::UnexpectedToken,
                format!("Expected {wanted}, but found \"{}\".", token.shown()),
            )
        };
        let wanted = if problem == Problem::Escape {
            "0 or 1"
        } else {
            "a move count or -1"
        };
        let count = output.get(0).ok_or_else(|| {
            (
                Reason::EmptyOutput,
                format!("The output is empty; expected {wanted}."),
            )
        })?;
        let number = count
            .number()
            .filter(|number| problem != Problem::Escape || matches!(number, 0 | 1));
        let number = number.ok_or_else(|| unexpected(wanted, count))?;

        let letters = match output.get(1) {
            _ if problem != Problem::Path || number <= 0 => None,
            Some(letters) if letters.all_moves => Some(letters),
            Some(other) => {
                return Err(unexpected(
                    "a sequence of the capitals U, D, L and R",
                    other,
                ));
            }
            None => {
                return Err((
                    Reason::MissingMoves,
                    format!(
                        "The count {} must be followed by its sequence of moves.",
                        count.shown()
                    ),
                ));
            }
        };
        match output.get(1 + usize::from(letters.is_some())) {
            Some(extra) => Err((
                Reason::TrailingOutput,
                format!(
                    "Print nothing after the answer, but \"{}\" follows it.",
                    extra.shown()
                ),
            )),
            None => Ok(Self {
                count,
                number,
                letters,
            }),
        }
    }
}
