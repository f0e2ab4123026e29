//! `POST /v1/verify`.

use serde::Serialize;
use utoipa::ToSchema;

use super::values::{BoardField, Text, board_schema, problem_schema};
use super::{ApiError, Ending, Fields, Limits, Operation, Work};
use crate::judge::{self, Problem, Referee, Tokens};
use crate::puzzle::Board;

/// Callers cut output to 64 KiB, and each invalid byte of that becomes three.
const MAX_QUICK_OUTPUT_BYTES: usize = 3 * 64 * 1024;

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

#[derive(Serialize, ToSchema)]
pub struct Mistake {
    /// Such as `visited_red_only`. Later releases may add more.
    pub id: &'static str,
    pub description: &'static str,
}

impl From<&judge::Mistake> for Mistake {
    fn from(mistake: &judge::Mistake) -> Self {
        Self {
            id: mistake.id(),
            description: mistake.description(),
        }
    }
}

impl Operation for VerifyRequest {
    const FIELDS: &'static [&'static str] = &["board", "problem", "output"];

    fn from_fields(fields: &Fields<'_>, limits: &Limits) -> Result<Self, ApiError> {
        Ok(Self {
            problem: fields.required("problem")?,
            output: Tokens::of(fields.required::<Text<'_>>("output")?.0.as_bytes()),
            board: fields.required::<BoardField>("board")?.check(limits)?,
        })
    }

    fn is_quick(&self) -> bool {
        self.board.walls().is_small()
            && self
                .output
                .get(1)
                .is_none_or(|moves| moves.kept().len() <= MAX_QUICK_OUTPUT_BYTES)
    }

    fn run(&self, work: &Work) -> Result<impl Serialize, ApiError> {
        let referee = Referee::new(&self.board, self.problem, &work.budget)
            .map_err(|error| work.explain(error))?;
        let judgement = referee
            .judge(&self.output)
            .map_err(|error| work.explain(error))?;
        let verdict = judgement.reason.verdict();
        work.record(
            Some(Ending::Judged(verdict)),
            referee.search.states_explored,
        );
        Ok(VerifyReply {
            verdict: verdict.as_str(),
            reason: judgement.reason.as_str(),
            message: judgement.message,
            expected: judgement.expected,
            likely_mistakes: judgement
                .likely_mistakes
                .into_iter()
                .map(Mistake::from)
                .collect(),
        })
    }
}
