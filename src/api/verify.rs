//! `POST /v1/verify`.

use serde::Serialize;
use utoipa::ToSchema;

use super::output::Reply;
use super::values::{BoardField, Text, board_schema, problem_schema};
use super::{ApiError, Conclusion, Fields, Limits, Operation, RequestBudget};
use crate::grading::view::Mistake;
use crate::judge::{Checker, Problem, Tokens};
use crate::puzzle::Board;
use crate::solver::{Options, min_moves};

const MAX_QUICK_MOVES: u64 = 1024;

#[derive(ToSchema)]
pub struct VerifyRequest {
    #[schema(schema_with = board_schema)]
    board: Board,
    #[schema(schema_with = problem_schema)]
    problem: Problem,
    /// What the submission printed. Cut it to 64 KiB.
    #[schema(value_type = String)]
    output: Tokens,
}

#[derive(Serialize, ToSchema)]
pub struct VerifyReply {
    /// `accepted`, `wrong_answer` or `malformed_output`.
    verdict: &'static str,
    /// The first that applies of `empty_output`, `unexpected_token`, `missing_moves`, `trailing_output`,
    /// `no_solution_exists`, `missed_solution`, `length_mismatch`, `blue_fell`, `moves_after_escape`,
    /// `red_not_escaped`, `not_minimal`, `wrong_count` and `correct`. Later releases may add more.
    reason: &'static str,
    /// One sentence that a student can act on.
    message: String,
    /// A right output, as judge text.
    expected: String,
    /// The known mistakes that print the same wrong number. They are tried on boards up to 16 by 16.
    likely_mistakes: Vec<Mistake>,
}

impl Operation for VerifyRequest {
    const FIELDS: &'static [&'static str] = &["board", "problem", "output"];
    const HAS_SENTENCES: bool = true;

    fn from_fields(fields: &Fields<'_>, limits: &Limits) -> Result<Self, ApiError> {
        Ok(Self {
            problem: fields.required("problem")?,
            output: Tokens::of(fields.required::<Text<'_>>("output")?.0.as_bytes()),
            board: fields.required::<BoardField>("board")?.check(limits)?,
        })
    }

    /// A wrong number is tried against every modelled mistake, which can take many milliseconds.
    fn is_quick(&self) -> bool {
        let is_right = |number| {
            let minimum = min_moves(&self.board, &Options::within(self.problem.max_moves()));
            minimum.is_ok_and(|minimum| self.problem.first_token(minimum) == number)
        };
        let is_long = self
            .output
            .get(1)
            .is_some_and(|moves| moves.all_moves && moves.length > MAX_QUICK_MOVES);
        self.board.walls().is_small() && !is_long && self.output.first_number().is_none_or(is_right)
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Reply, ApiError> {
        let checker = Checker::new(&self.board, self.problem, &budget.search)
            .map_err(|error| budget.explain(error))?;
        let checked = checker
            .check(&self.output)
            .map_err(|error| budget.explain(error))?;
        let reason = checked.reason();
        let conclusion = Conclusion::Judged(reason.verdict());
        budget
            .usage
            .record(Some(conclusion), checker.search.states_explored);

        let mistakes = checker.likely_mistakes(&self.output);
        Ok(VerifyReply {
            verdict: reason.verdict().as_str(),
            reason: reason.as_str(),
            message: checked.sentence(budget.locale),
            expected: checker.expected(),
            likely_mistakes: Mistake::list(mistakes, budget.locale),
        })
    }
}
