//! A grade in words, in one language: the one shape of the command's report and of the service's replies.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grade::{Summary, verdict_of};
use super::{Attempt, CaseVerdict, CaseView, Grade};
use crate::fields::MistakeView;
use crate::fields::enum_schema;
use crate::grader::explain;
use crate::grader::program::NotRunReason;
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::suite::Group;
use crate::grader::task::Scoring;
use crate::locale::Locale;
use crate::puzzle::letters;

/// Its `verdict` is that of the first failing case. Else it is `accepted` or `compile_error`; `incomplete`
/// if nothing failed but a case was not run; or `judge_error` if we could not grade it.
#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[schema(as = Grade)]
pub struct GradeView {
    #[schema(schema_with = enum_schema::<GradeVerdict>)]
    pub verdict: GradeVerdict,
    /// Null if we could not grade it.
    #[schema(required)]
    pub passed: Option<usize>,
    pub total: usize,
    /// Cases that have no result, as after repeated time-outs. They earn nothing, but did not fail.
    pub not_run: usize,
    /// True if the deadline of `/v1/submit` ended the run after a case had failed. The verdict stands, but the
    /// score may be too low. Left out otherwise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
    /// What a student should read first. It may have several lines.
    pub message: String,
    #[schema(required)]
    pub counterexample: Option<Counterexample>,
    /// Named only on strong evidence.
    pub likely_mistakes: Vec<MistakeView>,
    /// 0 to 100 under the scoring in use; null if we could not grade it.
    #[schema(required)]
    pub score: Option<f64>,
    /// The rule that made `score`.
    pub scoring: Scoring,
    /// That rule's arithmetic, in words that may change; null if there is no score.
    #[schema(required)]
    pub score_explanation: Option<String>,
    /// The cases by what they test.
    pub groups: Vec<GroupView>,
    pub hints: Vec<HintView>,
    /// With `detail: "cases"`: one for each case, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<Vec<CaseView>>,
    /// When we built it: the language's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// When we ran it: the most CPU time that any case took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// When we ran it: the most memory that any case took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_mb: Option<u64>,
    /// When we ran it: whether it was confined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandboxed: Option<bool>,
    /// When we built it: the line of its compile error, or of its crash on the counterexample, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The student's file that was run. A request names none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub file: Option<String>,
    /// The student's other files that were tried, unless this one is accepted. A request has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(ignore)]
    pub other_files: Vec<AttemptView>,
    /// Whether there is no score because nothing was handed in.
    #[serde(skip)]
    pub has_no_solution: bool,
}

impl GradeView {
    /// Whether some cases were run and others not.
    pub fn has_cases_not_run(&self) -> bool {
        (1..self.total).contains(&self.not_run)
    }
}

/// The simplest board found on which the program gets its verdict.
#[derive(Clone, Deserialize, Serialize, ToSchema)]
pub struct Counterexample {
    pub input: String,
    pub expected: String,
    /// The start of what the program printed.
    pub got: String,
}

impl Counterexample {
    fn of(result: &CaseResult) -> Self {
        Self {
            input: result.board.to_string(),
            expected: result.expected.clone(),
            got: result.got.clone(),
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct AttemptView {
    pub file: String,
    pub verdict: GradeVerdict,
    pub message: String,
}

impl AttemptView {
    fn of(attempt: &Attempt, locale: Locale) -> Self {
        let (verdict, message) = match &attempt.ending {
            Ok(result) => (result.verdict(), result.message(locale)),
            Err(reason) => (verdict_of(reason), reason.message(locale)),
        };
        Self {
            file: attempt.file.clone(),
            verdict,
            message,
        }
    }
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[schema(as = Group)]
pub struct GroupView {
    /// Such as `marbles_meet`.
    pub name: String,
    pub description: String,
    pub passed: usize,
    pub total: usize,
    pub not_run: usize,
}

/// What else we can tell of a failure: its cause, its line, its direction, or what the failures share.
#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[schema(as = Hint)]
pub struct HintView {
    /// Such as `reads_local_file`. Later releases may add more.
    #[schema(value_type = String)]
    pub id: explain::HintId,
    pub description: String,
    /// The line of the source, from 1, where the hint knows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The student's file that has this line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// For `one_direction`: the tilts at fault, such as `L` or `DU`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directions: Option<String>,
    /// A board that shows what the hint says, where the grade's `counterexample` does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub example: Option<Counterexample>,
}

impl HintView {
    fn of(backed: &explain::BackedHint, locale: Locale) -> Self {
        let hint = &backed.hint;
        Self {
            id: hint.id(),
            description: backed.description(locale),
            example: backed.example.as_ref().map(Counterexample::of),
            line: hint.place().map(|place| place.line),
            file: hint.place().map(|place| place.file.clone()),
            directions: hint.directions().map(letters),
        }
    }
}

impl Grade {
    fn case_views(&self, locale: Locale) -> Vec<CaseView> {
        let mut cases = self.cases.clone();
        for (case, result) in cases.iter_mut().zip(&self.shown_results) {
            case.message = result.as_ref().map(|result| result.message(locale));
            case.stderr = result
                .as_ref()
                .filter(|_| case.group == Group::Own)
                .and_then(|result| result.stderr_tail.clone());
        }
        cases
    }

    pub fn view(&self, scoring: Scoring, locale: Locale) -> GradeView {
        let groups = self
            .scorecard
            .iter()
            .flat_map(|scorecard| &scorecard.groups);
        let groups = groups.map(|(group, tally)| GroupView {
            name: group.name().to_owned(),
            description: group.description(locale),
            passed: tally.passed,
            total: tally.total,
            not_run: tally.not_run,
        });
        let hints = self.hints.iter().map(|hint| HintView::of(hint, locale));
        let other_files = self.other_files.iter();

        GradeView {
            verdict: self.verdict(),
            passed: self.passed(),
            total: self.cases.len(),
            not_run: self
                .cases
                .iter()
                .filter(|case| case.verdict == CaseVerdict::NotRun)
                .count(),
            message: self.message(locale),
            cut_short: self.is_cut_short,
            counterexample: self.counterexample().map(Counterexample::of),
            likely_mistakes: MistakeView::list(
                self.likely_mistakes.iter().copied(),
                self.problem.max_moves,
                locale,
            ),
            score: self.score(scoring),
            scoring,
            score_explanation: self
                .scorecard
                .as_ref()
                .map(|scorecard| scorecard.explanation(scoring, locale)),
            cases: Some(self.case_views(locale)),
            groups: groups.collect(),
            hints: hints.collect(),
            language: self
                .execution
                .and_then(|execution| execution.language)
                .map(str::to_owned),
            time_ms: self.execution.and_then(|execution| execution.time_ms),
            memory_mb: self.execution.and_then(|execution| execution.memory_mb),
            sandboxed: self.execution.map(|execution| execution.sandboxed),
            line: self.line,
            file: self.file.clone(),
            other_files: other_files
                .map(|attempt| AttemptView::of(attempt, locale))
                .collect(),
            has_no_solution: matches!(self.summary, Summary::Blocked(NotRunReason::NoSolution)),
        }
    }
}
