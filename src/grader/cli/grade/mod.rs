//! `grade`: finds the submissions, grades them and prints the report. The flags are all checked before
//! any program is run.

mod args;
mod jobs;
mod publish;
mod resume;
mod sandbox;

use std::fmt::Display;
use std::fs;
use std::process::ExitCode;

use clap::ValueEnum;

pub use args::Args;

use crate::cli::budget::search_budget;
use crate::cli::failure::{Failure, warn};
use crate::grader::class::report::{Format, Gradebook, Report, Row, feedback_files};
use crate::grader::class::{Assignment, Layout, Roster, Skipped};
use crate::grader::grading::TestSuite;
use crate::grader::run::GradeVerdict;
use crate::grader::runner::{Confine, LimitChoices, Runner};
use crate::grader::task::{Task, file};
use crate::machine::cpus;
use crate::text::printable_path;
use jobs::Jobs;
use resume::FinishedGrades;

const NOT_GRADED: u8 = 3;

fn not_graded(message: impl Display) -> Failure {
    Failure::new(message).with_exit_code(NOT_GRADED)
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    if !cfg!(unix) {
        return Err(not_graded(
            "`grade` cannot run programs on this system; run it in the judge image (docker build --target judge)",
        ));
    }
    require_seed(args)?;
    let task = args.task.task()?;
    let assignment = Assignment {
        problem: task.cases.spec.problem.base,
        language: task.language,
    };
    let mut roster = roster(args, assignment)?;
    roster.keep_only(&args.student).map_err(Failure::usage)?;
    let gradebook = gradebook(args, &task, &roster)?;
    let points = gradebook
        .as_ref()
        .map(|gradebook| gradebook.points)
        .or(task.points);
    let feedback = args.reporting.feedback.as_deref();
    if let Some(path) = feedback {
        feedback_files::check_place(path).map_err(|error| {
            Failure::usage(format_args!("--feedback {}: {error}", printable_path(path)))
        })?;
    }

    args.task.announce(&task);
    let confine = sandbox::confinement(args.running.sandbox)?;
    let limits = LimitChoices {
        time_ms: task.time_limit_ms,
        memory_mb: task.memory_limit_mb,
        output_bytes: args.running.output_limit_bytes as usize,
    };
    let cores = args.running.jobs.map_or_else(cpus, usize::from);
    let runner = Runner::new(confine, limits, roster.submissions.len(), cores);
    if confine.is_sandbox() {
        sandbox::check_privacy(args, &roster, assignment, &runner)?;
    }
    let conditions = format!("{} {} {confine:?}", file::write(&task), limits.output_bytes);
    let finished = args.resume.as_deref().map(|folder| {
        FinishedGrades::open(folder, conditions).map_err(|error| {
            Failure::usage(format_args!("--resume {}: {error}", printable_path(folder)))
        })
    });

    let locale = args.reporting.lang.locale();
    let jobs = Jobs {
        finished: finished.transpose()?,
        suite: TestSuite::new(&task.cases, &search_budget()).map_err(not_graded)?,
        scoring: task.scoring,
        assignment,
        runner,
        locale,
    };
    let rows = jobs.grade_all(&roster.submissions, cores)?;

    let way_to_feedback = feedback.map(publish::seen_from_the_report);
    let report = Report {
        task: &task,
        feedback: way_to_feedback.as_deref(),
        is_unconfined: confine == Confine::AsAnotherUser,
        points: points.unwrap_or(100.0),
        locale,
        rows: &rows,
        skipped: &skipped(&roster, &rows, assignment),
        gradebook: gradebook.as_ref(),
    };
    publish::publish(args, &report)?;
    Ok(exit_code(args, &report).into())
}

/// Marks that are kept or imported must come out the same on a second run.
fn require_seed(args: &Args) -> Result<(), Failure> {
    let flag = match args.reporting.report {
        _ if args.task.has_seed() => return Ok(()),
        _ if args.resume.is_some() => "--resume",
        Format::Canvas | Format::Moodle | Format::Gradescope => "this --report",
        _ => return Ok(()),
    };
    Err(Failure::usage(format_args!(
        "{flag} needs --task or --seed, so that a second run has the same cases"
    )))
}

fn skipped(roster: &Roster, rows: &[Row<'_>], assignment: Assignment) -> Vec<Skipped> {
    let mut skipped = roster.skipped.clone();
    for row in rows {
        skipped.extend(
            row.submission
                .left_out(assignment, row.grade.file.as_deref()),
        );
    }
    skipped.sort_by(|one, other| one.path.cmp(&other.path));
    skipped
}

fn exit_code(args: &Args, report: &Report<'_>) -> u8 {
    if report
        .gradebook
        .is_some_and(|gradebook| gradebook.unmatched().next().is_some())
    {
        return NOT_GRADED;
    }
    let of_row = |row: &Row<'_>| match row.grade.verdict {
        GradeVerdict::Accepted => 0,
        // On Gradescope, handing in no solution earns 0.
        _ if args.reporting.report == Format::Gradescope && row.grade.has_no_solution => 1,
        GradeVerdict::JudgeError => NOT_GRADED,
        _ => 1,
    };
    report.rows.iter().map(of_row).max().unwrap_or(1)
}

fn roster(args: &Args, assignment: Assignment) -> Result<Roster, Failure> {
    if !args.command.is_empty() {
        return Ok(Roster::of_command(&args.command));
    }

    let implied = match args.reporting.report {
        Format::Gradescope => Some(Layout::Single),
        // Scores for a learning system need its ids, which are in the names.
        Format::Canvas | Format::Moodle => Some(Layout::Auto),
        _ => None,
    };
    let roster = Roster::of_paths(&args.paths, args.layout.or(implied), assignment)
        .map_err(Failure::usage)?;
    if let Some(layout) = roster
        .better_layout
        .and_then(|layout| layout.to_possible_value())
    {
        warn(format_args!(
            "every file is graded as a submission, but this looks like --layout {}",
            layout.get_name()
        ));
    }
    Ok(roster)
}

fn gradebook(args: &Args, task: &Task, roster: &Roster) -> Result<Option<Gradebook>, Failure> {
    let reporting = &args.reporting;
    let (lms, path) = match (reporting.report.lms(), &reporting.worksheet) {
        (None, None) => return Ok(None),
        (Some(lms), Some(path)) => (lms, path),
        _ => {
            return Err(Failure::usage(
                "--report canvas and --report moodle need --worksheet, your export of the gradebook, and no other report takes it",
            ));
        }
    };

    let unusable = |cause: &dyn Display| {
        Failure::usage(format_args!(
            "cannot use the worksheet {}: {cause}",
            printable_path(path)
        ))
    };
    let worksheet = fs::read(path).map_err(|error| unusable(&error))?;
    let assignment = reporting.assignment.as_deref();
    let gradebook = Gradebook::new(
        lms,
        &worksheet,
        &roster.submissions,
        assignment,
        task.points,
    )
    .map_err(|error| unusable(&error))?;
    if let Some(caveat) = gradebook.caveat() {
        warn(caveat);
    }
    Ok(Some(gradebook))
}
