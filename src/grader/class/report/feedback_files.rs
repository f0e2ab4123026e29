//! Writes a feedback page for each student, to a folder or a zip.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback_names::{FeedbackForm, file_names};
use super::{Report, Row, html, text};
use crate::grader::class::names::is_zip;

/// Fails if writing there would replace anything or is not possible, so that it is known before any grading.
pub fn check_place(path: &Path) -> io::Result<()> {
    let is_empty_folder = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    if path.exists() && !is_empty_folder {
        return Err(io::Error::other(
            "it already exists; name a new folder or zip",
        ));
    }
    if is_zip(&path.to_string_lossy()) {
        create(path)?;
        fs::remove_file(path)
    } else {
        fs::create_dir_all(path)?;
        tempfile::tempfile_in(path).map(drop)
    }
}

pub fn write(report: &Report<'_>, path: &Path) -> io::Result<()> {
    let pages = report.rows.iter().zip(file_names(report.rows));
    if is_zip(&path.to_string_lossy()) {
        let mut zip = ZipWriter::new(create(path)?);
        for (row, name) in pages {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&contents(report, row)?)?;
        }
        zip.finish()?;
    } else {
        for (row, name) in pages {
            create(&path.join(name))?.write_all(&contents(report, row)?)?;
        }
    }
    Ok(())
}

fn contents(report: &Report<'_>, row: &Row<'_>) -> io::Result<Vec<u8>> {
    const PAGE_NAME: &str = "feedback.html";
    let page = || html::for_student(report, row).into_bytes();
    match FeedbackForm::of(row) {
        FeedbackForm::Page => Ok(page()),
        FeedbackForm::Text => Ok(text::for_student(report, row).into_bytes()),
        FeedbackForm::PageInZip => {
            let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
            zip.start_file(PAGE_NAME, SimpleFileOptions::default())?;
            zip.write_all(&page())?;
            Ok(zip.finish()?.into_inner())
        }
        FeedbackForm::PageInTar => {
            let page = page();
            let mut header = tar::Header::new_gnu();
            header.set_size(page.len() as u64);
            header.set_mode(0o644);
            let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
            tar.append_data(&mut header, PAGE_NAME, &page[..])?;
            tar.into_inner()?.finish()
        }
    }
}

fn create(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)
}
