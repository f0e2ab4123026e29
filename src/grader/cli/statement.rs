//! `statement`: prints a task's handout.

use std::io::{self, Write};
use std::process::ExitCode;

use axum::http::Uri;

use super::task_flags::TaskFlags;
use crate::cli::Failure;
use crate::cli::budget::search_budget;
use crate::cli::flags::Lang;
use crate::grader::statement::handout;

/// Print a task's statement for students, as one HTML page
///
/// It has the rules, the limits and some samples, and never the seed, a test case or one of the task's own boards.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  marble-escape statement --task hw3.toml --practice-url https://judge.example.edu > hw3.html"
)]
pub struct Args {
    /// Link to the Practise view of the service at this address
    #[arg(long, value_name = "URL", value_parser = service_address)]
    practice_url: Option<String>,
    #[command(flatten)]
    lang: Lang,
    #[command(flatten)]
    task: TaskFlags,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let task = args.task.task()?;
    let page = handout(
        &task,
        args.practice_url.as_deref(),
        args.lang.locale(),
        &search_budget(),
    );
    let page = page.map_err(Failure::new)?;
    io::stdout()
        .write_all(page.as_bytes())
        .map_err(Failure::of_output)?;
    Ok(ExitCode::SUCCESS)
}

/// What follows a `#` may be the service's token, which is not for a handout.
fn service_address(text: &str) -> Result<String, &'static str> {
    let is_web_address = text
        .parse::<Uri>()
        .is_ok_and(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
    if !is_web_address {
        Err(
            "expected an address that starts with http:// or https://, such as https://judge.example.edu",
        )
    } else if text.contains(['#', '?']) {
        Err("expected an address with no `?` or `#`, such as https://judge.example.edu")
    } else {
        Ok(text.to_owned())
    }
}
