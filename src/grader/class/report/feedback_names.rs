//! Names each student's feedback file, so that Canvas or Moodle can import it.

use std::collections::HashSet;

use super::Row;
use crate::grader::class::names::{is_archive, is_code, is_zip};
use crate::grader::class::student::FeedbackSlot;

const MAX_NAME_BYTES: usize = 200;

/// What a feedback file must hold to be readable under the name that its student will see.
#[derive(Clone, Copy)]
pub enum FeedbackForm {
    Page,
    Text,
    PageInZip,
    PageInTar,
}

impl FeedbackForm {
    pub fn of(row: &Row<'_>) -> Self {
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

/// One for each row, distinct even where capitals make no difference.
pub fn file_names(rows: &[Row<'_>]) -> Vec<String> {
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

    let extension = FeedbackForm::of(row).extension();
    let mut name = format!("{stem}.{extension}");
    let mut copy = 1;
    while !taken.insert(name.to_lowercase()) {
        copy += 1;
        name = format!("{stem}-{copy}.{extension}");
    }
    name
}
