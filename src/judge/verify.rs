//! Judges an output. Any shortest sequence is accepted, by replaying it.

use super::claim::Claim;
use super::finding::{Finding, Move};
use super::mistakes::{self, Trial};
use super::tokens::{Token, Tokens};
use super::{Judgement, Mistake, Problem};
use crate::locale::Locale;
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
    let referee = Referee::new(board, problem, budget)?;
    let output = Tokens::of(output.as_ref());
    let finding = referee.rule(&output)?;
    Ok(Judgement {
        reason: finding.reason(),
        message: finding.sentence(Locale::English),
        expected: referee.expected(),
        likely_mistakes: referee.likely_mistakes(&output),
    })
}

/// A board with its answer, ready to judge any number of outputs.
pub(crate) struct Referee<'a> {
    board: &'a Board,
    problem: Problem,
    budget: &'a Budget,
    pub search: Search,
}

impl<'a> Referee<'a> {
    pub fn new(
        board: &'a Board,
        problem: Problem,
        budget: &'a Budget,
    ) -> Result<Self, SearchError> {
        let options = Options {
            budget: budget.clone(),
            ..Options::within(problem.max_moves())
        };
        let search = solve(board, &options)?;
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

    /// The known mistakes that print the same wrong number.
    pub fn likely_mistakes(&self, output: &Tokens) -> Vec<&'static Mistake> {
        let right = self.problem.first_token(self.min_moves());
        let Some(number) = output.first_number().filter(|&number| number != right) else {
            return Vec::new();
        };
        let Some(trial) = Trial::new(self.board, self.problem) else {
            return Vec::new();
        };
        mistakes::with_a_variant(self.problem, |variant| trial.printed_by(variant) == number)
    }

    pub fn rule(&self, output: &Tokens) -> Result<Finding, SearchError> {
        let problem = self.problem;
        let claim = match Claim::of(output, problem) {
            Ok(claim) => claim,
            Err(malformed) => return Ok(malformed),
        };
        let claims_a_win = claim.number != problem.first_token(None);
        match (self.min_moves(), claims_a_win) {
            (None, false) => Ok(Finding::Correct),
            (None, true) => Ok(Finding::NoSolution {
                said: claim.said(),
                problem,
            }),
            (Some(minimum), false) => Ok(Finding::MissedSolution {
                minimum: minimum as u64,
            }),
            (Some(minimum), true) => self.rule_on_a_win(&claim, minimum as u64),
        }
    }

    fn rule_on_a_win(&self, claim: &Claim<'_>, minimum: u64) -> Result<Finding, SearchError> {
        let is_right = claim.number == self.problem.first_token(self.min_moves());
        let wrong_count = || Finding::WrongCount {
            said: claim.said(),
            minimum,
        };

        let Some(letters) = claim.letters else {
            return Ok(if is_right {
                Finding::Correct
            } else {
                wrong_count()
            });
        };
        if claim.number as u64 != letters.length {
            return Ok(Finding::LengthMismatch {
                said: claim.said(),
                letters: letters.length,
            });
        }
        Ok(match self.replay(letters)? {
            Replayed::Won if is_right => Finding::Correct,
            Replayed::Won => Finding::NotMinimal {
                said: claim.said(),
                minimum,
            },
            Replayed::Failed(finding) => finding,
            Replayed::TooLongToKeep => wrong_count(),
        })
    }

    fn min_moves(&self) -> Option<usize> {
        self.search.moves.as_ref().map(Vec::len)
    }

    fn replay(&self, letters: &Token) -> Result<Replayed, SearchError> {
        let moves: Vec<_> = letters
            .kept()
            .iter()
            .filter_map(|&letter| Direction::from_letter(letter.into()))
            .collect();

        let mut red = self.board.red();
        for (number, (direction, marbles)) in (1..).zip(self.board.replay(&moves)) {
            if number % MOVES_PER_CHECK == 0 {
                self.budget.check(0)?;
            }
            red = marbles.red.unwrap_or(red);
            let this_move = Move { number, direction };
            let finding = match marbles.outcome() {
                Outcome::InPlay => continue,
                Outcome::RedEscaped if number == letters.length => return Ok(Replayed::Won),
                Outcome::RedEscaped => Finding::MovesAfterEscape {
                    escape: this_move,
                    extra: letters.length - number,
                },
                Outcome::BlueFell => Finding::BlueFell(this_move),
                Outcome::BothFell => Finding::BothFell(this_move),
            };
            return Ok(Replayed::Failed(finding));
        }

        if moves.len() as u64 == letters.length {
            Ok(Replayed::Failed(Finding::RedNotEscaped(red)))
        } else {
            Ok(Replayed::TooLongToKeep)
        }
    }
}

enum Replayed {
    Won,
    Failed(Finding),
    /// Nothing fell in the part of the sequence that was kept, which is longer than any minimum.
    TooLongToKeep,
}
