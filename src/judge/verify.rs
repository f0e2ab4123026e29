//! Judges an output. Any shortest sequence is accepted, by replaying it.

use super::check_result::{CheckResult, Move};
use super::claim::Claim;
use super::mistakes::{self, Trial};
use super::tokens::{Token, Tokens};
use super::{Judgement, Mistake, Problem, ProblemSpec, Reason};
use crate::locale::Locale;
use crate::puzzle::{Board, Direction, Outcome};
use crate::solver::{Budget, Options, Search, SearchError, solve};

const MOVES_PER_CHECK: u64 = 4096;
/// If more than this fit one board, it tells nothing of which the program has.
const MAX_LIKELY_MISTAKES: usize = 3;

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
    let checker = Checker::new(board, problem, budget)?;
    let output = Tokens::of(output.as_ref());
    let checked = checker.check(&output)?;
    Ok(Judgement {
        reason: checked.reason(),
        message: checked.sentence(Locale::English),
        expected: checker.expected(),
        likely_mistakes: checker.likely_mistakes(&output, checked.reason()),
    })
}

/// A board with its answer, ready to judge any number of outputs.
pub(crate) struct Checker<'a> {
    board: &'a Board,
    problem: ProblemSpec,
    budget: &'a Budget,
    pub search: Search,
}

impl<'a> Checker<'a> {
    pub fn new(
        board: &'a Board,
        problem: impl Into<ProblemSpec>,
        budget: &'a Budget,
    ) -> Result<Self, SearchError> {
        let problem = problem.into();
        let search = solve(board, &Options::bounded(problem.max_moves, budget))?;
        Ok(Self {
            board,
            problem,
            budget,
            search,
        })
    }

    pub fn expected(&self) -> String {
        self.problem.base.output(self.search.moves.as_deref())
    }

    pub fn right_number(&self) -> isize {
        self.problem.first_token(self.min_moves())
    }

    /// The known mistakes that print the same wrong number, if they are few and the output does not show its own fault.
    pub fn likely_mistakes(&self, output: &Tokens, reason: Reason) -> Vec<&'static Mistake> {
        let mistakes = self.mistakes_that_print(output);
        match mistakes.len() > MAX_LIKELY_MISTAKES || self.shows_its_fault(output, reason) {
            true => Vec::new(),
            false => mistakes,
        }
    }

    /// A sequence does so if it fails when it is played, or wins with a move that moves nothing.
    fn shows_its_fault(&self, output: &Tokens, reason: Reason) -> bool {
        match reason {
            Reason::LengthMismatch
            | Reason::MovesAfterEscape
            | Reason::BlueFell
            | Reason::RedNotEscaped => true,
            Reason::NotMinimal => {
                let letters = Claim::of(output, self.problem.base)
                    .ok()
                    .and_then(|claim| claim.letters);
                let moves = letters.map(moves_of).unwrap_or_default();
                let mut before = self.board.start();
                self.board
                    .replay(&moves)
                    .any(|(_, after)| std::mem::replace(&mut before, after) == after)
            }
            _ => false,
        }
    }

    pub(super) fn mistakes_that_print(&self, output: &Tokens) -> Vec<&'static Mistake> {
        let right = self.right_number();
        let Some(number) = output.first_number().filter(|&number| number != right) else {
            return Vec::new();
        };
        let Some(trial) = Trial::new(self.board, self.problem) else {
            return Vec::new();
        };
        mistakes::with_a_variant(self.problem, |variant| trial.printed_by(variant) == number)
    }

    pub fn check(&self, output: &Tokens) -> Result<CheckResult, SearchError> {
        let problem = self.problem;
        let claim = match Claim::of(output, problem.base) {
            Ok(claim) => claim,
            Err(malformed) => return Ok(malformed),
        };
        let claims_a_win = claim.number != problem.first_token(None);
        match (self.min_moves(), claims_a_win) {
            (None, false) => Ok(CheckResult::Correct),
            (None, true) => Ok(CheckResult::NoSolution {
                said: claim.said(),
                problem,
            }),
            (Some(minimum), false) => Ok(CheckResult::MissedSolution {
                minimum: minimum as u64,
            }),
            (Some(minimum), true) => self.check_win(&claim, minimum as u64),
        }
    }

    fn check_win(&self, claim: &Claim<'_>, minimum: u64) -> Result<CheckResult, SearchError> {
        let is_right = claim.number == self.right_number();
        let wrong_count = || CheckResult::WrongCount {
            said: claim.said(),
            minimum,
        };

        let Some(letters) = claim.letters else {
            return Ok(if is_right {
                CheckResult::Correct
            } else {
                wrong_count()
            });
        };
        if claim.number as u64 != letters.length {
            return Ok(CheckResult::LengthMismatch {
                said: claim.said(),
                letters: letters.length,
            });
        }
        Ok(match self.replay(letters)? {
            Replayed::Won if is_right => CheckResult::Correct,
            Replayed::Won => CheckResult::NotMinimal {
                said: claim.said(),
                minimum,
            },
            Replayed::Failed(checked) => checked,
            Replayed::TooLongToKeep => wrong_count(),
        })
    }

    fn min_moves(&self) -> Option<usize> {
        self.search.moves.as_ref().map(Vec::len)
    }

    fn replay(&self, letters: &Token) -> Result<Replayed, SearchError> {
        let moves = moves_of(letters);
        let mut red = self.board.red();
        for (number, (direction, marbles)) in (1..).zip(self.board.replay(&moves)) {
            if number % MOVES_PER_CHECK == 0 {
                self.budget.check(0)?;
            }
            red = marbles.red.unwrap_or(red);
            let this_move = Move { number, direction };
            let checked = match marbles.outcome() {
                Outcome::InPlay => continue,
                Outcome::RedEscaped if number == letters.length => return Ok(Replayed::Won),
                Outcome::RedEscaped => CheckResult::MovesAfterEscape {
                    escape: this_move,
                    extra: letters.length - number,
                },
                Outcome::BlueFell => CheckResult::BlueFell(this_move),
                Outcome::BothFell => CheckResult::BothFell(this_move),
            };
            return Ok(Replayed::Failed(checked));
        }

        if moves.len() as u64 == letters.length {
            Ok(Replayed::Failed(CheckResult::RedNotEscaped(red)))
        } else {
            Ok(Replayed::TooLongToKeep)
        }
    }
}

fn moves_of(letters: &Token) -> Vec<Direction> {
    let kept = letters.kept().iter();
    kept.filter_map(|&letter| Direction::from_letter(letter.into()))
        .collect()
}

enum Replayed {
    Won,
    Failed(CheckResult),
    /// Nothing fell in the part of the sequence that was kept, which is longer than any minimum.
    TooLongToKeep,
}
