//! `serve`: runs the HTTP service.

use std::process::ExitCode;

use super::Failure;
use crate::server::{self, Settings};

/// Run the HTTP service
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape serve --host 0.0.0.0 --port 9000 --workers 4")]
pub struct Args {
    #[command(flatten)]
    settings: Settings,
}

pub fn run(Args { mut settings }: Args) -> Result<ExitCode, Failure> {
    settings.complete().map_err(Failure::usage)?;
    server::run(settings).map_err(Failure::new)?;
    Ok(ExitCode::SUCCESS)
}
