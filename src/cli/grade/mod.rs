//! `grade`: from the paths to the report. All that can be wrong with the flags is found before any run.

mod args;
mod jobs;

use std::fs;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::ValueEnum;

pub use args::Args;

use super::failure::{Failure, complain};
use crate::class::report::{Format, Gradebook, Report, Row, feedback};
use crate::class::{Assignment, Layout, Roster};
use crate::grading::{GradeVerdict, TestSuite};
use crate::runner::{self, Confine, LimitChoices, Runner};
use crate::server::machine::cpus;
use crate::solver::Budget;
use crate::text::printable_path;
use args::Sandbox;

const NOT_GRADED: u8 = 3;

fn not_graded(message: impl std::fmt::Display) -> Failure {
    Failure::new(message).with_exit_code(NOT_GRADED)
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    if !cfg!(unix) {
        return Err(not_graded(
            "`grade` cannot run programs on this system; run it in the judge image (docker build --target judge)",
        ));
    }
    let assignment = Assignment {
        problem: args.suite.problem,
        language: args.running.language,
    };
    let roster = roster(args, assignment).map_err(Failure::usage)?;
    let gradebook = gradebook(args, &roster).map_err(Failure::usage)?;
    let points = points(args, gradebook.as_ref()).map_err(Failure::usage)?;
    if let Some(path) = &args.reporting.feedback {
        feedback::check_place(path).map_err(|error| {
            Failure::usage(format_args!("--feedback {}: {error}", printable_path(path)))
        })?;
    }

    args.suite.mention_stronger_generator();
    let limits = LimitChoices {
        time_ms: args.running.time_limit_ms.map(u64::from),
        memory_mb: args.running.memory_limit_mb.map(u64::from),
        output_bytes: args.running.output_limit_bytes as usize,
    };
    let (confine, is_unconfined) = confinement(args, &roster)?;
    let runner = Runner::new(confine, limits);
    let suite = TestSuite::new(
        args.suite.spec(),
        args.suite.count as usize,
        &Budget::default(),
    )
    .map_err(not_graded)?;
    let jobs = args.running.jobs.map_or_else(cpus, usize::from);
    let rows = jobs::grade_all(
        &roster.submissions,
        assignment,
        &suite,
        args.reporting.scoring,
        &runner,
        jobs,
    )?;

    let mut skipped = roster.skipped.clone();
    for row in &rows {
        skipped.extend(
            row.submission
                .left_out(assignment, row.grade.file.as_deref()),
        );
    }
    skipped.sort_by(|one, other| one.path.cmp(&other.path));
    let report = Report {
        is_unconfined,
        spec: suite.spec,
        scoring: args.reporting.scoring,
        points,
        locale: args.reporting.lang.locale(),
        rows: &rows,
        skipped: &skipped,
        gradebook: gradebook.as_ref(),
    };
    publish(args, &report)?;
    if gradebook
        .iter()
        .flat_map(Gradebook::unmatched)
        .next()
        .is_some()
    {
        return Ok(NOT_GRADED.into());
    }

    let is_gradescope = args.reporting.report == Format::Gradescope;
    let exit_code = |row: &Row<'_>| match row.grade.verdict() {
        GradeVerdict::ACCEPTED => 0,
        // On Gradescope, handing in no solution earns 0.
        _ if is_gradescope && row.grade.has_no_solution() => 1,
        GradeVerdict::JudgeError => NOT_GRADED,
        _ => 1,
    };
    Ok(rows.iter().map(exit_code).max().unwrap_or(1).into())
}

fn roster(args: &Args, assignment: Assignment) -> Result<Roster, String> {
    if !args.command.is_empty() {
        return Ok(Roster::of_command(&args.command));
    }

    let implied = match args.reporting.report {
        Format::Gradescope => Some(Layout::Single),
        // Scores for a learning system need its ids, which are in the names.
        Format::Canvas | Format::Moodle => Some(Layout::Auto),
        _ => None,
    };
    let roster = Roster::of_paths(&args.paths, args.layout.or(implied), assignment)?;
    if let Some(layout) = roster
        .better_layout
        .and_then(|layout| layout.to_possible_value())
    {
        complain(format_args!(
            "every file is graded as a submission, but this looks like --layout {}",
            layout.get_name()
        ));
    }
    Ok(roster)
}

fn gradebook(args: &Args, roster: &Roster) -> Result<Option<Gradebook>, String> {
    let reporting = &args.reporting;
    let Some(lms) = reporting.report.lms() else {
        return match reporting.worksheet {
            Some(_) => Err("--worksheet needs --report canvas or --report moodle".to_owned()),
            None => Ok(None),
        };
    };

    let default_heading = format!("Marble Escape {}", args.suite.problem);
    let heading = reporting.assignment.as_ref().unwrap_or(&default_heading);
    let read = |path| {
        fs::read(path).map_err(|error| format!("cannot read {}: {error}", printable_path(path)))
    };
    let worksheet = reporting.worksheet.as_deref().map(read).transpose()?;
    let gradebook = Gradebook::new(lms, worksheet.as_deref(), &roster.submissions, heading)?;
    if let Some(caveat) = gradebook.caveat() {
        complain(caveat);
    }
    Ok(Some(gradebook))
}

/// What a score of 100 is worth, if the flags or the worksheet say.
fn points(args: &Args, gradebook: Option<&Gradebook>) -> Result<Option<f64>, String> {
    let (None, Some(gradebook)) = (args.reporting.points, gradebook) else {
        return Ok(args.reporting.points);
    };
    let maximum = gradebook.maximum()?;
    if maximum.is_none() && args.reporting.worksheet.is_some() {
        complain(
            "the worksheet states no maximum, so scores are out of 100; --points changes that",
        );
    }
    Ok(maximum)
}

/// Says plainly whatever will not be confined or hidden, and tells whether the sandbox is missing.
fn confinement(args: &Args, roster: &Roster) -> Result<(Confine, bool), Failure> {
    let confine = match args.running.sandbox {
        Sandbox::Off => return Ok((Confine::Nothing, false)),
        Sandbox::Auto => Confine::Submitted,
        Sandbox::Require => Confine::Everything,
    };

    let own = roster
        .submissions
        .iter()
        .filter(|one| one.is_callers_own())
        .count();
    if confine == Confine::Submitted && own > 0 {
        complain(
            "a command or executable that you name runs with your rights; --sandbox require confines it",
        );
        if own == roster.submissions.len() {
            return Ok((Confine::Nothing, false));
        }
    }

    match runner::check_sandbox() {
        Ok(()) => {}
        Err(lack) if confine == Confine::Everything => {
            return Err(not_graded(format_args!(
                "there is no sandbox here, so nothing was run: {lack}"
            )));
        }
        Err(lack) => {
            let confine = Confine::without_sandbox();
            let rights = match confine {
                Confine::AsAnotherUser => "unconfined, as an unprivileged user",
                _ => "with your rights",
            };
            complain(format_args!(
                "there is no sandbox here, so submissions run {rights}: {lack}"
            ));
            return Ok((confine, true));
        }
    }
    for path in args
        .paths
        .iter()
        .filter(|path| runner::is_readable_in_sandbox(path))
    {
        complain(format_args!(
            "{} lies among the system's files, which submissions can read",
            printable_path(path)
        ));
    }
    Ok((confine, false))
}

fn publish(args: &Args, report: &Report<'_>) -> Result<(), Failure> {
    let format = args.reporting.report;
    let mut text = Vec::new();
    let written = report
        .write(format, &mut text)
        .and_then(|()| io::stdout().write_all(&text));
    // A reader that left early changes no verdict.
    if let Err(error) = written
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(Failure::of_output(error).with_exit_code(NOT_GRADED));
    }

    if !format.lists_skipped_files() {
        for skipped in report.skipped {
            complain(skipped.line(report.locale));
        }
    }
    if format.lms().is_some() || format == Format::Gradescope {
        for row in report
            .rows
            .iter()
            .filter(|row| row.grade.scorecard.is_none())
        {
            complain(format_args!(
                "{}: {}",
                row.name(),
                row.grade.message(report.locale)
            ));
        }
    }
    for (index, cause) in report.gradebook.into_iter().flat_map(Gradebook::unmatched) {
        let row = &report.rows[index];
        let score = report.shown_score(&row.grade).unwrap_or_default();
        complain(format_args!(
            "{}: the score {score} is not in the sheet, since {cause}",
            row.name()
        ));
    }
    // Canvas's sheet has no place for it.
    if format == Format::Canvas {
        for row in report
            .rows
            .iter()
            .filter(|row| row.submission.has_several_files())
        {
            if let Some(file) = row.file() {
                complain(format_args!("{}: graded {file}", row.name()));
            }
        }
    }
    if let Some(path) = &args.reporting.feedback {
        feedback::write(report, path).map_err(|error| {
            not_graded(format_args!(
                "cannot write to {}: {error}",
                printable_path(path)
            ))
        })?;
    }
    Ok(())
}
