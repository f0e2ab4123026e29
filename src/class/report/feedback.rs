//! Writes a feedback page for each student, to a folder or a zip. The files are named so that Canvas or
//! Moodle can import them.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Report, Row, html, text};
use crate::class::names::{is_archive, is_code, is_zip};
use crate::class::student::FeedbackSlot;

const MAX_NAME_BYTES: usize = 200;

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

/// What a feedback file must hold to be readable under the name that its student will see.
#[derive(Clone, Copy)]
enum Form {
    Page,
    Text,
    PageInZip,
    PageInTar,
}

impl Form {
    fn of(row: &Row<'_>) -> Self {
        match slot(row).and_then(|slot| slot.shown_as.as_deref()) {
            None => Self::Page,
            Some(name) if name.ends_with(".html") => Self::Page,
            Some(name) if is_zip(name) => Self::PageInZip,
            Some(name) if is_archive(name) => Self::PageInTar,
            Some(_) => Self::Text,
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Page => "html",
            Self::Text => "txt",
            Self::PageInZip => "zip",
            Self::PageInTar => "tar.gz",
        }
    }
}

/// That of the attachment that was graded, or else of any that is not a document.
fn slot<'a>(row: &Row<'a>) -> Option<&'a FeedbackSlot> {
    let graded = row
        .grade
        .file
        .as_deref()
        .and_then(|file| file.split('/').next());
    row.submission.feedback_slots.iter().min_by_key(|slot| {
        let name = slot.shown_as.as_deref().unwrap_or_default();
        (Some(name) != graded, !is_code(name) && !is_archive(name))
    })
}

fn contents(report: &Report<'_>, row: &Row<'_>) -> io::Result<Vec<u8>> {
    const PAGE_NAME: &str = "feedback.html";
    let page = || html::for_student(report, row).into_bytes();
    match Form::of(row) {
        Form::Page => Ok(page()),
        Form::Text => Ok(text::for_student(report, row).into_bytes()),
        Form::PageInZip => {
            let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
            zip.start_file(PAGE_NAME, SimpleFileOptions::default())?;
            zip.write_all(&page())?;
            Ok(zip.finish()?.into_inner())
        }
        Form::PageInTar => {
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

/// One for each row, distinct even where capitals make no difference.
pub(super) fn file_names(rows: &[Row<'_>]) -> Vec<String> {
    let mut taken = HashSet::new();
    rows.iter().map(|row| file_name(row, &mut taken)).collect()
}

fn file_name(row: &Row<'_>, taken: &mut HashSet<String>) -> String {
    let stem = match slot(row) {
        Some(slot) => slot.stem.replace('\\', "_"),
        None => {
            let is_unfit = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
            let name = row
                .submission
                .name
                .trim_start_matches(['.', '/'])
                .replace(is_unfit, "_");
            name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned()
        }
    };

    let extension = Form::of(row).extension();
    let mut name = format!("{stem}.{extension}");
    let mut copy = 1;
    while !taken.insert(name.to_lowercase()) {
        copy += 1;
        name = format!("{stem}-{copy}.{extension}");
    }
    name
}
