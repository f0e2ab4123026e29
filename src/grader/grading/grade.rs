//! `Grade`: a submission's verdict, score and explanation. `view` turns it into JSON.

use super::score::Scorecard;
use super::{CaseView, TestSuite};
use crate::grader::explain::{BackedHint, Clues, Explainer, before_running};
use crate::grader::program::NotRunReason;
use crate::grader::run::{CaseResult, GradeVerdict};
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
    /// One for each case; `None` unless its view shows its run.
    pub(super) shown_results: Vec<Option<CaseResult>>,
    pub likely_mistakes: Vec<&'static Mistake>,
    pub hints: Vec<BackedHint>,
    pub execution: Option<Execution>,
    /// The student's file that was run.
    pub file: Option<String>,
    /// Its line at which it crashed on the counterexample, or at which the compiler stopped.
    pub line: Option<u32>,
    pub other_files: Vec<Attempt>,
    /// Whether a deadline ended the run, so that the score may be too low.
    pub is_cut_short: bool,
}

/// A file that was tried as the solution, and a run that it failed or the reason why it had none.
pub struct Attempt {
    pub file: String,
    pub ending: Result<CaseResult, NotRunReason>,
}

impl Grade {
    /// Of a program that has been run, with what `explainer` has learnt by now.
    pub fn new(suite: &TestSuite, explainer: &Explainer<'_>, clues: &Clues) -> Self {
        let scorecard = Scorecard::new(suite, explainer.results());
        let summary = match (explainer.counterexample(), scorecard.cases.not_run) {
            (Some(failure), _) => Summary::Failed(Box::new(failure.clone())),
            (None, 0) => Summary::AllRight,
            (None, cases) => Summary::NotRun { cases },
        };
        let cases = CaseView::list(&suite.cases, explainer.results());
        let shown = |(case, result): (&CaseView, &Option<CaseResult>)| {
            case.got.as_ref().and_then(|_| result.clone())
        };
        let (likely_mistakes, hints) = explainer.explain(clues);
        Self {
            problem: suite.spec.problem,
            summary,
            scorecard: Some(scorecard),
            shown_results: cases.iter().zip(explainer.results()).map(shown).collect(),
            cases,
            likely_mistakes,
            hints: explainer.back(&hints, clues),
            execution: None,
            file: None,
            line: explainer
                .counterexample()
                .and_then(CaseResult::line_of_crash),
            other_files: Vec::new(),
            is_cut_short: false,
        }
    }

    pub fn blocked(suite: &TestSuite, reason: NotRunReason, clues: &Clues) -> Self {
        let hint = before_running(&reason, clues);
        let mut grade = Self {
            problem: suite.spec.problem,
            hints: hint.into_iter().map(BackedHint::from).collect(),
            summary: Summary::Blocked(reason),
            scorecard: None,
            cases: CaseView::list(&suite.cases, &[]),
            shown_results: Vec::new(),
            likely_mistakes: Vec::new(),
            execution: None,
            file: None,
            line: None,
            other_files: Vec::new(),
            is_cut_short: false,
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
            Summary::Blocked(reason) => verdict_of(reason),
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

pub(super) fn verdict_of(reason: &NotRunReason) -> GradeVerdict {
    match reason {
        NotRunReason::NoSolution
        | NotRunReason::NotAProgram
        | NotRunReason::NoExtension(_)
        | NotRunReason::TooManyCandidates(_)
        | NotRunReason::JudgeFault(_) => GradeVerdict::JudgeError,
        _ => GradeVerdict::CompileError,
    }
}
