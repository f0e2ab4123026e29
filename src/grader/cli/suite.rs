//! `suite`: writes test cases to a folder.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::task_flags::TaskFlags;
use crate::cli::budget::search_budget;
use crate::cli::failure::{Failure, warn};
use crate::grader::export::{self, Files};
use crate::text::{counted, printable_path};

/// Write a problem's tests, or a whole problem package
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  marble-escape suite --task hw3.toml --format kattis --out marbles"
)]
pub struct Args {
    /// A new or empty directory
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Oj)]
    format: Format,
    #[command(flatten)]
    flags: TaskFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// NAME.in and NAME.out for each case
    Oj,
    /// A package for DOMjudge and Kattis
    Kattis,
}

pub fn run(Args { out, format, flags }: &Args) -> Result<ExitCode, Failure> {
    let task = flags.task()?;
    let shown = printable_path(out);
    if fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Failure::new(format_args!(
            "{shown} is not empty, so nothing was written; name a new directory"
        )));
    }
    flags.announce(&task);
    let budget = search_budget();
    let cases = task.cases.make(&budget).map_err(Failure::new)?;
    let files = match format {
        Format::Oj => export::oj(&cases),
        Format::Kattis => export::kattis(&task, &cases, &budget).map_err(Failure::new)?,
    };
    write(out, &files)
        .map_err(|error| Failure::new(format_args!("cannot write to {shown}: {error}")))?;
    warn(format_args!(
        "wrote {} to {shown}",
        counted(cases.len() as u64, "case")
    ));
    if *format == Format::Kattis && !has_a_package_name(out) {
        warn("Kattis takes only a directory named with a to z and digits, so rename it before use");
    }
    Ok(ExitCode::SUCCESS)
}

fn write(out: &Path, files: &Files) -> io::Result<()> {
    for (name, text) in files {
        let path = out.join(name);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::File::create_new(path)?.write_all(text.as_bytes())?;
    }
    Ok(())
}

fn has_a_package_name(out: &Path) -> bool {
    let name = out
        .canonicalize()
        .ok()
        .and_then(|path| Some(path.file_name()?.to_str()?.to_owned()));
    name.is_some_and(|name| {
        name.bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    })
}
