//! Grades a submission: finds which of its programs is the solution, runs the cases, and then runs
//! the boards that explain a failure.

mod cases;
mod checks;

use std::time::{Duration, Instant};

use crate::grader::explain::{Clues, Explainer, line_of_error};
use crate::grader::grading::{Attempt, Execution, Grade, Scorecard, TestSuite};
use crate::grader::judging::cases::CaseRuns;
use crate::grader::judging::checks::Checks;
use crate::grader::program::{Candidates, NotRunReason, Program};
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::runner::Runner;
use crate::grader::runner::program::BuiltProgram;
use crate::grader::runner::side_by_side::BoardsToRun;
use crate::grader::task::Scoring;
use crate::puzzle::Board;
use crate::solver::Budget;

const MAX_SHRINKING_TIME: Duration = Duration::from_secs(20);

/// A program that answers none of these, rightly or wrongly, is no solution.
const PROBES: [&str; 3] = [
    "####### #R.O.B# #######",
    "###### #R..B# #.#O## ######",
    "##### #RBO# #####",
];

#[derive(Clone, Copy)]
pub enum Progress<'a> {
    Building,
    /// So many cases are done.
    Running(usize),
    /// The first failing case, by its index. Its verdict is now certain to be that of the whole.
    Failed(usize, &'a CaseResult),
    Shrinking,
}

/// The grading of one submission.
pub struct Judging<'a> {
    pub runner: &'a Runner,
    pub suite: &'a TestSuite,
    /// Decides which candidate is best.
    pub scoring: Scoring,
    pub budget: &'a Budget,
    pub on_progress: &'a mut dyn FnMut(Progress<'_>),
}

/// A program that has been run on the cases.
struct Tested<'a> {
    program: &'a Program,
    built_program: BuiltProgram<'a>,
    explainer: Explainer<'a>,
    execution: Execution,
    scorecard: Scorecard,
    is_cut_short: bool,
}

enum Tried<'a> {
    Answers(Box<Tested<'a>>),
    /// With its run on the first probe.
    NoAnswer(Box<CaseResult>),
}

impl Tested<'_> {
    fn is_accepted(&self) -> bool {
        self.scorecard.cases.is_perfect()
    }
}

impl<'a> Judging<'a> {
    /// If the budget stops it before a case has failed, the grade is a `judge_error`.
    pub fn grade(mut self, candidates: &'a Candidates) -> Grade {
        let mut attempts = Vec::new();
        let mut grade = self.grade_the_best(candidates, &mut attempts);
        if grade.verdict() != GradeVerdict::Accepted {
            attempts.retain(|attempt| Some(&attempt.file) != grade.file.as_ref());
            grade.other_files = attempts;
        }
        grade
    }

    fn grade_the_best(&mut self, candidates: &'a Candidates, attempts: &mut Vec<Attempt>) -> Grade {
        let _core = match self.runner.cores.take(self.budget) {
            Ok(core) => core,
            Err(stopped) => {
                return self.not_run(NotRunReason::JudgeFault(stopped.to_string()), None);
            }
        };
        (self.on_progress)(Progress::Building);
        let mut blocker = candidates.blocker.clone();
        let answering = match candidates.likely.len() {
            0 | 1 => None,
            _ => self.best_of(&candidates.likely, &mut blocker, attempts),
        };
        // If none answers, the likeliest shows the student what is wrong.
        let best = match (answering, candidates.likely.first()) {
            (Some(tested), _) => Ok(tested),
            (None, Some(program)) => self
                .build_and_test(program)
                .map_err(|reason| (reason, Some(program))),
            (None, None) => Err((NotRunReason::NoSolution, None)),
        };

        if !best.as_ref().is_ok_and(Tested::is_accepted) {
            let misnamed = self.best_of(&candidates.unlikely, &mut None, attempts);
            if let Some(tested) = misnamed.filter(Tested::is_accepted) {
                return self.explain(tested);
            }
            if let Some(reason) = blocker {
                return Grade::blocked(self.suite, reason, &Clues::default());
            }
        }
        match best {
            Ok(tested) => self.explain(tested),
            Err((reason, program)) => self.not_run(reason, program),
        }
    }

    /// A candidate that we fail to run leaves a `blocker`, since it may have been the best.
    fn best_of(
        &mut self,
        programs: &'a [Program],
        blocker: &mut Option<NotRunReason>,
        attempts: &mut Vec<Attempt>,
    ) -> Option<Tested<'a>> {
        let scoring = self.scoring;
        let score = |tested: &Tested<'_>| tested.scorecard.score(scoring);
        let mut best: Option<Tested<'_>> = None;
        for program in programs {
            let ending = match self.test_if_it_answers(program) {
                Ok(Tried::Answers(tested)) => {
                    let Some(failure) = tested.explainer.counterexample().cloned() else {
                        return Some(*tested);
                    };
                    if best
                        .as_ref()
                        .is_none_or(|best| score(&tested) > score(best))
                    {
                        best = Some(*tested);
                    }
                    Ok(failure)
                }
                Ok(Tried::NoAnswer(probed)) => Ok(*probed),
                Err(reason) => Err(reason),
            };
            if let Err(reason @ NotRunReason::JudgeFault(_)) = &ending {
                blocker.get_or_insert(reason.clone());
            }
            let file = program.file().unwrap_or_default().to_owned();
            attempts.push(Attempt { file, ending });
        }
        best
    }

    fn test_if_it_answers(&mut self, program: &'a Program) -> Result<Tried<'a>, NotRunReason> {
        let mut built_program = BuiltProgram::build(self.runner, program, self.budget)?;
        let mut first = None;
        for board in PROBES.iter().flat_map(|text| text.parse::<Board>()) {
            let probed =
                built_program.run(&board, self.suite.spec.problem, built_program.time_limit())?;
            if let GradeVerdict::Accepted | GradeVerdict::WrongAnswer = probed.result.verdict() {
                return Ok(Tried::Answers(Box::new(self.test(program, built_program)?)));
            }
            first.get_or_insert(Box::new(probed.result));
        }
        first.map(Tried::NoAnswer).ok_or(NotRunReason::NoSolution)
    }

    fn build_and_test(&mut self, program: &'a Program) -> Result<Tested<'a>, NotRunReason> {
        self.test(
            program,
            BuiltProgram::build(self.runner, program, self.budget)?,
        )
    }

    fn test(
        &mut self,
        program: &'a Program,
        mut built_program: BuiltProgram<'a>,
    ) -> Result<Tested<'a>, NotRunReason> {
        let runs = CaseRuns::of(&mut built_program, self.suite, self.on_progress)?;
        let explainer = Explainer::new(&self.suite.studied, runs.results, self.budget);
        Ok(Tested {
            program,
            built_program,
            execution: runs.execution,
            is_cut_short: runs.is_cut_short,
            scorecard: Scorecard::new(self.suite, explainer.results()),
            explainer,
        })
    }

    fn not_run(&self, reason: NotRunReason, program: Option<&Program>) -> Grade {
        let mut clues = program.map(Clues::of).unwrap_or_default();
        if let Some(Program::Source(source)) = program {
            clues.has_old_compiler = self.runner.substitutes(source.language);
        }
        let line = match (&reason, program.and_then(Program::file)) {
            (NotRunReason::Rejected(complaint), Some(file)) => line_of_error(complaint, file),
            _ => None,
        };
        let mut grade = Grade::blocked(self.suite, reason, &clues);
        grade.line = line;
        grade.file = program.and_then(Program::file).map(str::to_owned);
        grade.execution = grade.scorecard.is_some().then(|| Execution {
            language: program.and_then(Program::language),
            sandboxed: self.runner.confine.is_sandbox(),
            time_ms: None,
            memory_mb: None,
        });
        grade
    }

    fn explain(&mut self, mut tested: Tested<'_>) -> Grade {
        self.run_rounds(&mut tested.built_program, &mut tested.explainer);
        let mut clues = Clues::of(tested.program);
        self.check(&tested, &mut clues);
        let mut grade = Grade::new(self.suite, &tested.explainer, &clues);
        grade.file = tested.program.file().map(str::to_owned);
        grade.execution = Some(tested.execution);
        grade.is_cut_short = tested.is_cut_short;
        grade
    }

    /// What a rebuild with checks finds on the simplest failure, and on the first failed cases.
    fn check(&self, tested: &Tested<'_>, clues: &mut Clues) {
        let language = tested
            .built_program
            .language
            .filter(|language| language.has_checks());
        let (Program::Source(source), Some(language), Some(simplest)) =
            (tested.program, language, tested.explainer.counterexample())
        else {
            return;
        };
        let checks = Checks {
            runner: self.runner,
            source,
            language,
            problem: self.suite.spec.problem,
            budget: self.budget,
        };
        checks.run(
            std::iter::once(simplest).chain(tested.explainer.failed_cases()),
            clues,
        );
    }

    /// The score is settled by now, so trouble here only ends the search for a better explanation.
    fn run_rounds(&mut self, built_program: &mut BuiltProgram<'_>, explainer: &mut Explainer<'_>) {
        let _span = tracing::info_span!("shrink").entered();
        let began = Instant::now();
        let problem = self.suite.spec.problem;
        loop {
            let boards = explainer.next_boards();
            if boards.is_empty() {
                return;
            }
            (self.on_progress)(Progress::Shrinking);
            let boards: Vec<_> = boards.iter().collect();
            let mut results = Vec::new();
            let mut may_go_on = true;
            while may_go_on && results.len() < boards.len() {
                let batch = BoardsToRun {
                    boards: &boards[results.len()..],
                    problem,
                    time_limit: built_program.time_limit(),
                };
                let is_in_time = || began.elapsed() < MAX_SHRINKING_TIME;
                let ran = built_program.run_batch(&batch, |measured| {
                    results.push(measured.result);
                    is_in_time()
                });
                may_go_on = ran.is_ok() && is_in_time();
            }
            explainer.add_round(results);
            if !may_go_on {
                return;
            }
        }
    }
}
