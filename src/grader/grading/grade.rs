//! `Grade`: a submission's verdict, score and explanation. `view` turns it into JSON.

use super::score::Scorecard;
use super::{CaseView, TestSuite};
use crate::grader::explain::{Clues, Explainer, Hint, before_running};
use crate::grader::program::NotRunReason;
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::suite::Group;
use crate::grader::task::Scoring;
use crate::judge::{Mistake, ProblemSpec};

pub(super) enum Summary {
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

pub struct Grade {
    pub problem: ProblemSpec,
    pub(super) summary: Summary,
    /// `None` when we could not grade it, which is not a score of 0.
    pub scorecard: Option<Scorecard>,
    pub cases: Vec<CaseView>,
    /// On the task's own boards, which are the first cases.
    pub(super) own_results: Vec<Option<CaseResult>>,
    pub likely_mistakes: Vec<&'static Mistake>,
    pub hints: Vec<Hint>,
    pub execution: Option<Execution>,
    /// The student's file that was run.
    pub file: Option<String>,
}

impl Grade {
    /// Of a program that has been run, with what `explainer` has learnt by now.
    pub fn new(suite: &TestSuite, explainer: &Explainer<'_>, clues: &Clues) -> Self {
        let scorecard = Scorecard::new(suite, explainer.results());
        let summary = match (explainer.simplest_failure(), scorecard.cases.not_run) {
            (Some(failure), _) => Summary::Failed(Box::new(failure.clone())),
            (None, 0) => Summary::AllRight,
            (None, cases) => Summary::NotRun { cases },
        };
        let results = suite.cases.iter().zip(explainer.results());
        let own_results = results.take_while(|(case, _)| case.group == Group::Own);
        let (likely_mistakes, hints) = explainer.explain(clues);
        Self {
            problem: suite.spec.problem,
            summary,
            scorecard: Some(scorecard),
            cases: CaseView::list(&suite.cases, explainer.results()),
            own_results: own_results.map(|(_, result)| result.clone()).collect(),
            likely_mistakes,
            hints,
            execution: None,
            file: None,
        }
    }

    pub fn blocked(suite: &TestSuite, reason: NotRunReason, clues: &Clues) -> Self {
        let mut grade = Self {
            problem: suite.spec.problem,
            hints: before_running(&reason, clues).into_iter().collect(),
            summary: Summary::Blocked(reason),
            scorecard: None,
            cases: CaseView::list(&suite.cases, &[]),
            own_results: Vec::new(),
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
            Summary::AllRight => GradeVerdict::Accepted,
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
