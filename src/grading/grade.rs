//! `Grade`: a submission's verdict, score and explanation. `view` turns it into JSON.

use super::TestSuite;
use super::score::Scorecard;
use crate::explain::{Clues, Hint, before_running};
use crate::generate::{Case, Group};
use crate::judge::run::{CaseResult, GradeVerdict};
use crate::judge::{Mistake, ProblemSpec};
use crate::program::NotRunReason;
use crate::task::Scoring;

pub enum Summary {
    AllRight,
    NotRun {
        cases: usize,
    },
    /// The simplest board found that fails as the first failing case does.
    Failed(Box<CaseResult>),
    Blocked(NotRunReason),
}

/// How a program was run, when we ran it.
#[derive(Clone, Copy)]
pub struct Execution {
    /// `None` for an executable or a command.
    pub language: Option<&'static str>,
    pub sandboxed: bool,
    /// The most that any case took.
    pub time_ms: Option<u64>,
    pub memory_mb: Option<u64>,
}

/// Enough to see a pattern in, without giving the whole suite away.
const SHOWN_FAILURES: usize = 10;

/// How one case came out.
pub struct CaseOutcome {
    pub group: Group,
    /// `None` if it was not run.
    pub verdict: Option<GradeVerdict>,
    /// The input and the right output, for the first failures and the teacher's own boards.
    pub shown: Option<(String, String)>,
    /// What it printed, for the same cases.
    pub got: Option<String>,
}

impl CaseOutcome {
    pub fn list(suite: &TestSuite, results: &[Option<CaseResult>]) -> Vec<Self> {
        let mut failures = 0;
        let outcome = |(index, case): (usize, &Case)| {
            let result = results.get(index).and_then(Option::as_ref);
            let has_failed = result.is_some_and(|result| !result.passed());
            failures += usize::from(has_failed);
            let is_shown = case.group == Group::Own || (has_failed && failures <= SHOWN_FAILURES);
            Self {
                group: case.group,
                verdict: result.map(CaseResult::verdict),
                shown: is_shown.then(|| (case.board.to_string(), case.output.clone())),
                got: result.filter(|_| is_shown).map(|result| result.got.clone()),
            }
        };
        suite.cases.iter().enumerate().map(outcome).collect()
    }
}

pub struct Grade {
    pub problem: ProblemSpec,
    pub summary: Summary,
    /// `None` when we could not grade it, which is not a score of 0.
    pub scorecard: Option<Scorecard>,
    pub cases: Vec<CaseOutcome>,
    pub likely_mistakes: Vec<&'static Mistake>,
    pub hints: Vec<Hint>,
    pub execution: Option<Execution>,
    /// The student's file that was run.
    pub file: Option<String>,
}

impl Grade {
    pub fn blocked(suite: &TestSuite, reason: NotRunReason, clues: &Clues) -> Self {
        let mut grade = Self {
            problem: suite.spec.problem,
            hints: before_running(&reason, clues).into_iter().collect(),
            summary: Summary::Blocked(reason),
            scorecard: None,
            cases: CaseOutcome::list(suite, &[]),
            likely_mistakes: Vec::new(),
            execution: None,
            file: None,
        };
        if grade.verdict() == GradeVerdict::CompileError {
            grade.scorecard = Some(Scorecard::new(suite, &[]));
        }
        grade
    }

    pub fn verdict(&self) -> GradeVerdict {
        match &self.summary {
            Summary::AllRight => GradeVerdict::ACCEPTED,
            Summary::NotRun { .. } => GradeVerdict::Incomplete,
            Summary::Failed(result) => result.verdict(),
            Summary::Blocked(
                NotRunReason::NoSolution
                | NotRunReason::NotAProgram
                | NotRunReason::TooManyCandidates(_)
                | NotRunReason::JudgeFault(_),
            ) => GradeVerdict::JudgeError,
            Summary::Blocked(_) => GradeVerdict::CompileError,
        }
    }

    pub fn not_run_reason(&self) -> Option<&NotRunReason> {
        match &self.summary {
            Summary::Blocked(reason) => Some(reason),
            _ => None,
        }
    }

    pub fn counterexample(&self) -> Option<&CaseResult> {
        match &self.summary {
            Summary::Failed(result) => Some(result),
            _ => None,
        }
    }

    pub fn passed(&self) -> Option<usize> {
        self.scorecard
            .as_ref()
            .map(|scorecard| scorecard.cases.passed)
    }

    pub fn score(&self, scoring: Scoring) -> Option<f64> {
        self.scorecard
            .as_ref()
            .map(|scorecard| scorecard.score(scoring))
    }
}
