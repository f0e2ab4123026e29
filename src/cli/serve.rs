//! `serve`: runs the HTTP service.

use std::ffi::OsString;
use std::process::ExitCode;

use super::Failure;
use crate::grader::{self, SubmitSettings};
use crate::server::{self, Settings};

/// Run the HTTP service
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape serve --host 0.0.0.0 --port 9000 --workers 4")]
pub struct Args {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten, next_help_heading = "Running code")]
    submit: SubmitSettings,
}

pub fn run(
    Args {
        mut settings,
        submit,
    }: Args,
) -> Result<ExitCode, Failure> {
    settings.complete().map_err(Failure::usage)?;
    if !settings.tokens.is_empty() && submit.no_token {
        return Err(Failure::usage(
            "there is both a token and --no-token; leave one out",
        ));
    }
    let extension = grader::extension(submit)
        .map_err(|lack| Failure::new(format_args!("cannot use --run-code, since {lack}")))?;
    server::run(settings, extension, &unknown_variables()).map_err(Failure::new)?;
    Ok(ExitCode::SUCCESS)
}

/// The names in the environment that look like settings and are none, as after a slip of the pen.
fn unknown_variables() -> Vec<String> {
    let flags = <Args as clap::Args>::augment_args(clap::Command::new("serve"));
    let is_known = |name: &OsString| {
        flags
            .get_arguments()
            .any(|flag| flag.get_env() == Some(name))
    };
    std::env::vars_os()
        .map(|(name, _)| name)
        .filter(|name| name.as_encoded_bytes().starts_with(b"MARBLE_") && !is_known(name))
        .map(|name| name.to_string_lossy().into_owned())
        .collect()
}
