//! Writes the report and the feedback pages, and says on stderr what the report has no place for.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use super::args::Args;
use super::{NOT_GRADED, not_graded};
use crate::cli::failure::{Failure, warn};
use crate::grader::class::report::{Format, Gradebook, Report, feedback_files};
use crate::text::printable_path;

pub fn publish(args: &Args, report: &Report<'_>) -> Result<(), Failure> {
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
            warn(skipped.line(report.locale));
        }
    }
    if format.lms().is_some() || format == Format::Gradescope {
        for row in report.rows.iter().filter(|row| row.grade.score.is_none()) {
            warn(format_args!("{}: {}", row.name(), row.grade.message));
        }
    }
    for (index, cause) in report.gradebook.into_iter().flat_map(Gradebook::unmatched) {
        let row = &report.rows[index];
        let score = report.shown_score(&row.grade).unwrap_or_default();
        warn(format_args!(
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
                warn(format_args!("{}: graded {file}", row.name()));
            }
        }
    }
    if let Some(path) = &args.reporting.feedback {
        feedback_files::write(report, path).map_err(|error| {
            not_graded(format_args!(
                "cannot write to {}: {error}",
                printable_path(path)
            ))
        })?;
    }
    Ok(())
}

/// The way to `place` from the file that stdout goes to. If it goes to none, from the current folder.
pub fn seen_from_the_report(place: &Path) -> PathBuf {
    let from_the_file = || {
        let report = fs::canonicalize("/dev/stdout")
            .ok()
            .filter(|path| path.is_file())?;
        let place = path::absolute(place).ok()?;
        let real_place = place
            .parent()?
            .canonicalize()
            .map(|parent| parent.join(place.file_name().unwrap_or_default()));
        pathdiff::diff_paths(real_place.unwrap_or(place), report.parent()?)
    };
    from_the_file().unwrap_or_else(|| place.to_owned())
}
