//! `POST /v1/verify`, and the reply of `/v1/mistakes`.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::{ApiError, Conclusion, Operation, RequestBudget};
use crate::fields::MistakeView;
use crate::fields::{BoardField, Text, Whole, board_schema, enum_schema, problem_schema};
use crate::judge::mistakes::CATALOGUE;
use crate::judge::{Checker, Problem, ProblemSpec, Tokens, Verdict};
use crate::locale::Locale;
use crate::solver::min_moves_if_small;

const MAX_QUICK_MOVES: u64 = 1024;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct VerifyRequest {
    #[schema(schema_with = board_schema)]
    board: BoardField,
    #[schema(schema_with = problem_schema)]
    problem: Problem,
    /// Another move limit than the problem's, as a task may set.
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    max_moves: Option<Whole>,
    /// What the submission printed. Cut it to 64 KiB.
    #[serde(deserialize_with = "tokens")]
    #[schema(value_type = String)]
    output: Tokens,
}

fn tokens<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Tokens, D::Error> {
    Ok(Tokens::of(Text::deserialize(deserializer)?.0.as_bytes()))
}

#[derive(Serialize, ToSchema)]
pub struct VerifyReply {
    #[schema(schema_with = enum_schema::<Verdict>)]
    verdict: &'static str,
    /// The first that applies of `empty_output`, `unexpected_token`, `missing_moves`, `trailing_output`,
    /// `no_solution_exists`, `missed_solution`, `length_mismatch`, `blue_fell`, `moves_after_escape`,
    /// `red_not_escaped`, `not_minimal`, `wrong_count` and `correct`. Later releases may add more.
    reason: &'static str,
    /// One sentence that a student can act on.
    message: String,
    /// A right output, as judge text.
    expected: String,
    /// The known mistakes that print the same wrong number, on a board up to 16 by 16. Empty if more than
    /// three do, or if the sequence shows its own fault.
    likely_mistakes: Vec<MistakeView>,
}

impl VerifyRequest {
    fn problem(&self) -> ProblemSpec {
        let mut problem = ProblemSpec::from(self.problem);
        problem.max_moves = self.max_moves.map(u64::from).or(problem.max_moves);
        problem
    }
}

impl Operation for VerifyRequest {
    type Reply<'a> = VerifyReply;

    const HAS_SENTENCES: bool = true;
    /// Room for a small board and 64 KiB of output, even if every byte of that is escaped.
    const MAX_QUICK_BYTES: usize = 512 * 1024;

    /// A wrong number is tried against every modelled mistake, which can take many milliseconds.
    fn is_quick(&self) -> bool {
        let Ok(board) = &self.board.0 else {
            return true;
        };
        let is_right = |number| {
            let limit = self.problem().max_moves.unwrap_or(u64::MAX);
            let minimum = min_moves_if_small(board)
                .flatten()
                .filter(|&moves| moves as u64 <= limit);
            self.problem.first_token(minimum) == number
        };
        let is_long = self
            .output
            .get(1)
            .is_some_and(|moves| moves.all_moves && moves.length > MAX_QUICK_MOVES);
        self.board.is_quick() && !is_long && self.output.first_number().is_none_or(is_right)
    }

    /// `is_quick` would search the board.
    fn is_light(&self) -> bool {
        self.board.is_quick()
    }

    fn run(&self, budget: &RequestBudget) -> Result<VerifyReply, ApiError> {
        let board = budget.limits.board(&self.board)?;
        let checker = Checker::new(board, self.problem(), &budget.search)
            .map_err(|error| budget.explain(error))?;
        let checked = checker
            .check(&self.output)
            .map_err(|error| budget.explain(error))?;
        let reason = checked.reason();
        let conclusion = Conclusion::Judged(reason.verdict());
        budget
            .usage
            .record(Some(conclusion), checker.search.states_explored);

        let mistakes = checker.likely_mistakes(&self.output, checked.reason());
        Ok(VerifyReply {
            verdict: reason.verdict().as_str(),
            reason: reason.as_str(),
            message: checked.sentence(budget.locale),
            expected: checker.expected(),
            likely_mistakes: MistakeView::list(mistakes, self.problem().max_moves, budget.locale),
        })
    }
}

#[derive(Serialize, ToSchema)]
pub struct MistakesReply {
    mistakes: Vec<MistakeView>,
}

impl MistakesReply {
    pub fn new(locale: Locale) -> Self {
        Self {
            mistakes: MistakeView::list(CATALOGUE.iter(), None, locale),
        }
    }
}
