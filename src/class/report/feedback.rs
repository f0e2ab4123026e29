//! A page for each student, in a folder or a zip, named so that the LMS takes it back.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Report, Row, html};
use crate::class::download::is_zip;

const MAX_NAME_BYTES: usize = 200;

/// Fails if writing there would replace anything, so that it is known before any grading.
pub fn check_place(path: &Path) -> io::Result<()> {
    let is_empty_folder = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    if path.exists() && !is_empty_folder {
        return Err(io::Error::other(
            "it already exists; name a new folder or zip",
        ));
    }
    Ok(())
}

pub fn write(report: &Report<'_>, path: &Path) -> io::Result<()> {
    let mut taken = HashSet::new();
    let pages = report
        .rows
        .iter()
        .map(|row| (file_name(row, &mut taken), html::for_student(report, row)));

    if is_zip(&path.to_string_lossy()) {
        let mut zip = ZipWriter::new(create(path)?);
        for (name, page) in pages {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(page.as_bytes())?;
        }
        zip.finish()?;
    } else {
        for (name, page) in pages {
            create(&path.join(name))?.write_all(page.as_bytes())?;
        }
    }
    Ok(())
}

fn create(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)
}

/// Distinct even where capitals make no difference.
fn file_name(row: &Row<'_>, taken: &mut HashSet<String>) -> String {
    let stem = match &row.submission.feedback_path {
        Some(path) => path.trim_end_matches(".html").replace('\\', "_"),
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

    let mut name = format!("{stem}.html");
    let mut copy = 1;
    while !taken.insert(name.to_lowercase()) {
        copy += 1;
        name = format!("{stem}-{copy}.html");
    }
    name
}
