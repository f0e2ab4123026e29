use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::flags::SuiteFlags;
use crate::runner::report::{Format, Report};
use crate::runner::{Grade, Grader, Limits, Outcome, Submission, Supervisor};
use crate::server::cpus;

const NOT_GRADED: u8 = 3;

/// Run submissions on a suite, and find a small board that breaks each wrong one
///
/// This is no sandbox: submissions run with your rights. Exit 0 if all are accepted, 1 if any failed, 2 for
/// wrong usage, and 3 if one could not be graded.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  marble-escape grade --problem 13460 --report csv class/\n  marble-escape grade --problem 15644 -- node solution.js"
)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteFlags,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    report: Format,
    /// CPU time for one case; by the clock it may take three times that
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = positive())]
    time_limit_ms: u32,
    /// Peak resident memory
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = positive())]
    memory_limit_mb: u32,
    /// Output for one case
    #[arg(long, value_name = "BYTES", default_value_t = 1 << 20, value_parser = positive())]
    output_limit_bytes: u32,
    /// Submissions run at once [default: the CPUs this process may use]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Executables, sources (C, C++, Python, Java, Rust) or folders of them
    #[arg(value_name = "PATH", required_unless_present = "command")]
    paths: Vec<PathBuf>,
    /// A command to grade instead
    #[arg(value_name = "COMMAND", last = true, conflicts_with = "paths")]
    command: Vec<OsString>,
}

fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..)
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let submissions = match &args.command[..] {
        [] => Submission::find_all(&args.paths).map_err(Failure::usage)?,
        words => vec![Submission::command(words)],
    };
    let grades = grade(args, &submissions)?;
    let SuiteFlags { problem, seed, .. } = &args.suite;
    let mut text = Vec::new();
    let report = Report {
        problem: *problem,
        seed: seed.seed,
        generator: seed.generator,
        grades: &grades,
    };
    match report
        .write(args.report, &mut text)
        .and_then(|()| io::stdout().write_all(&text))
    {
        // A reader that left early changes no verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            return Err(Failure::of_output(error).with_exit_code(NOT_GRADED));
        }
        _ => {}
    }
    let exit_code = |grade: &Grade| match grade.outcome {
        Outcome::ACCEPTED => 0,
        Outcome::JudgeError => NOT_GRADED,
        _ => 1,
    };
    Ok(grades.iter().map(exit_code).max().unwrap_or(0).into())
}

fn grade(args: &Args, submissions: &[Submission]) -> Result<Vec<Grade>, Failure> {
    let cases = &args
        .suite
        .cases()
        .map_err(|failure| failure.with_exit_code(NOT_GRADED))?;
    let supervisor = &Supervisor::start().map_err(|error| {
        Failure::new(format_args!("cannot supervise processes: {error}")).with_exit_code(NOT_GRADED)
    })?;
    let limits = Limits {
        cpu: Duration::from_millis(args.time_limit_ms.into()),
        memory_bytes: u64::from(args.memory_limit_mb) << 20,
        output_bytes: args.output_limit_bytes as usize,
    };
    let bar = ProgressBar::new((submissions.len() * cases.len()) as u64);
    if let Ok(style) =
        ProgressStyle::with_template("grading {wide_bar} {pos}/{len} cases, {elapsed}")
    {
        bar.set_style(style);
    }
    bar.enable_steady_tick(Duration::from_millis(200));
    let grader = Grader {
        problem: args.suite.problem,
        cases,
        limits,
        supervisor,
    };
    let grades = grader.grade_all(
        submissions,
        args.jobs.map_or_else(cpus, usize::from),
        &|cases| bar.inc(cases as u64),
    );
    bar.finish_and_clear();
    match supervisor.stop_signal() {
        Some(signal) => {
            Err(Failure::new("stopped, so there is no report").with_exit_code(128 + signal))
        }
        None => Ok(grades),
    }
}
