//! A grade as JSON: the one shape of the command's report and of the service's replies.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Grade, Scoring};
use crate::judge;
use crate::locale::Locale;

#[derive(Serialize, ToSchema)]
#[schema(as = Grade)]
pub struct GradeView {
    /// That of the first failing case: `accepted`, `wrong_answer`, `malformed_output`, `time_limit`,
    /// `memory_limit`, `output_limit` or `runtime_error`. Else `compile_error`; `incomplete` if nothing
    /// failed but a case was not run; or `judge_error` if we could not grade it.
    pub verdict: &'static str,
    /// Null if we could not grade it.
    #[schema(required)]
    pub passed: Option<usize>,
    pub total: usize,
    /// Cases that have no result, as after repeated time-outs. They earn nothing, but did not fail.
    pub not_run: usize,
    /// What a student should read first. It may have several lines.
    pub message: String,
    #[schema(required)]
    pub counterexample: Option<Counterexample>,
    /// Named only on strong evidence.
    pub likely_mistakes: Vec<Mistake>,
    /// 0 to 100 under the scoring in use; null if we could not grade it.
    #[schema(required)]
    pub score: Option<f64>,
    /// The cases by what they test.
    pub groups: Vec<Group>,
    pub hints: Vec<Hint>,
    /// When we built it: the language's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<&'static str>,
    /// When we ran it: the most CPU time that any case took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// When we ran it: the most memory that any case took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_mb: Option<u64>,
    /// When we ran it: whether it was confined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandboxed: Option<bool>,
}

/// The simplest board found on which the program gets its verdict.
#[derive(Serialize, ToSchema)]
pub struct Counterexample {
    pub input: String,
    pub expected: String,
    /// The start of what the program printed.
    pub got: String,
}

#[derive(Serialize, ToSchema)]
pub struct Group {
    /// Such as `marbles_meet`.
    pub name: &'static str,
    pub description: String,
    pub passed: usize,
    pub total: usize,
    pub not_run: usize,
}

#[derive(Serialize, ToSchema)]
pub struct Mistake {
    /// Such as `visited_red_only`. Later releases may add more.
    pub id: &'static str,
    pub description: String,
}

/// A cause that is not in the algorithm, or what the failures share.
#[derive(Serialize, ToSchema)]
pub struct Hint {
    /// Such as `reads_local_file`. Later releases may add more.
    pub id: &'static str,
    pub description: String,
}

impl Mistake {
    pub fn list<'a>(
        mistakes: impl IntoIterator<Item = &'a judge::Mistake>,
        max_moves: Option<u64>,
        locale: Locale,
    ) -> Vec<Self> {
        let view = |mistake: &judge::Mistake| Self {
            id: mistake.id(),
            description: mistake.sentence(max_moves, locale),
        };
        mistakes.into_iter().map(view).collect()
    }
}

impl Grade {
    pub fn view(&self, scoring: Scoring, locale: Locale) -> GradeView {
        let counterexample = self.counterexample().map(|result| Counterexample {
            input: result.board.to_string(),
            expected: result.expected.clone(),
            got: result.got.clone(),
        });
        let groups = self
            .scorecard
            .iter()
            .flat_map(|scorecard| &scorecard.groups);
        let groups = groups.map(|group| Group {
            name: group.group.name(),
            description: group.group.description(locale),
            passed: group.passed,
            total: group.total,
            not_run: group.not_run,
        });
        let hints = self.hints.iter().map(|hint| Hint {
            id: hint.id(),
            description: hint.sentence(locale),
        });

        GradeView {
            verdict: self.verdict().as_str(),
            passed: self.passed(),
            total: self.total,
            not_run: self.not_run(),
            message: self.message(locale),
            counterexample,
            likely_mistakes: Mistake::list(
                self.likely_mistakes.iter().copied(),
                self.problem.max_moves,
                locale,
            ),
            score: self.score(scoring),
            groups: groups.collect(),
            hints: hints.collect(),
            language: self.execution.and_then(|execution| execution.language),
            time_ms: self.execution.and_then(|execution| execution.time_ms),
            memory_mb: self.execution.and_then(|execution| execution.memory_mb),
            sandboxed: self.execution.map(|execution| execution.sandboxed),
        }
    }
}
