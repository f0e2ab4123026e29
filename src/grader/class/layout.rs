//! Decides which student each file of a download belongs to. A layout is one way of naming those files,
//! such as Canvas's or Moodle's.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use yaml_serde::Value;

use super::Student;
use super::download::{Entry, MAX_STUDENT_BYTES};
use super::names::{is_archive, is_code, why_unopened, without_archive_extension};
use super::student::{BAEKJOON_FOLDER, Owner};

pub const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

/// As BaekjoonHub names its folders, in lower case and without a version.
const LANGUAGE_FOLDERS: [&str; 22] = [
    "c",
    "c#",
    "c++",
    "d",
    "dart",
    "go",
    "golfscript",
    "java",
    "javascript",
    "kotlin",
    "mysql",
    "node.js",
    "oracle",
    "php",
    "pypy",
    "python",
    "ruby",
    "rust",
    "scala",
    "swift",
    "text",
    "typescript",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// Every file is one submission
    Files,
    /// A folder or an archive for each student
    Folders,
    /// All the paths are one student's
    Single,
    /// Canvas's "Download Submissions"
    Canvas,
    /// Moodle's "Download all submissions"
    Moodle,
    /// Gradescope's "Export Submissions"
    Gradescope,
    /// One repository that BaekjoonHub fills, or a folder of them
    Baekjoonhub,
    /// Whichever of these the names suggest
    Auto,
}

impl Layout {
    pub(super) fn owner(self, path: &str) -> Option<Owner> {
        match self {
            Self::Canvas => Owner::in_canvas(path),
            Self::Moodle => Owner::in_moodle(path),
            Self::Gradescope => Owner::in_gradescope(path),
            Self::Baekjoonhub => Owner::in_baekjoonhub(path),
            Self::Folders | Self::Files | Self::Single | Self::Auto => Owner::in_folders(path)
                .or_else(|| {
                    let is_work = is_code(path) || is_archive(path) || why_unopened(path).is_some();
                    is_work.then(|| Owner::named(without_archive_extension(path), path))
                }),
        }
    }

    /// The system whose names most of the download's folders and files have. Else `Folders`.
    /// One student's files, however many, count once.
    pub(super) fn suggested_by(entries: &[Entry]) -> Self {
        let fits = |layout: &Self| {
            let wrapper = layout.wrapper(entries).len();
            let paths = || entries.iter().map(|entry| &entry.path[wrapper..]);
            if *layout == Self::Baekjoonhub && is_one_repository(paths()) {
                return true;
            }
            let owned = paths().filter(|path| layout.owner(path).is_some());
            let work = paths()
                .filter(|path| Self::Folders.owner(path).is_some() || layout.owner(path).is_some());
            2 * count_tops(owned) > count_tops(work)
        };
        let systems = [
            Self::Moodle,
            Self::Canvas,
            Self::Gradescope,
            Self::Baekjoonhub,
        ];
        systems.into_iter().find(fits).unwrap_or(Self::Folders)
    }

    /// The folder around everything, with its `/`, as zipping a folder adds one. Empty if there is none.
    pub(super) fn wrapper(self, entries: &[Entry]) -> &str {
        let Some(slash) = entries.first().and_then(|entry| entry.path.find('/')) else {
            return "";
        };
        let top = &entries[0].path[..=slash];
        if !entries.iter().all(|entry| entry.path.starts_with(top)) {
            return "";
        }

        if self == Self::Baekjoonhub
            && is_one_repository(entries.iter().map(|entry| &entry.path[top.len()..]))
        {
            return "";
        }

        let owners = |skipped: usize| {
            let owners = entries
                .iter()
                .filter_map(|entry| self.owner(&entry.path[skipped..]));
            owners
                .map(|owner| owner.label)
                .collect::<BTreeSet<_>>()
                .len()
        };
        // A class of one must keep its one student's folder.
        if owners(top.len()) > owners(0) {
            top
        } else {
            ""
        }
    }
}

/// How many different first parts the paths have.
fn count_tops<'a>(paths: impl Iterator<Item = &'a str>) -> usize {
    paths
        .filter_map(|path| path.split('/').next())
        .collect::<BTreeSet<_>>()
        .len()
}

/// Whether these are the paths within one BaekjoonHub repository, which may have a folder for each
/// language, and not within a folder of repositories.
pub(super) fn is_one_repository<'a>(paths: impl Iterator<Item = &'a str>) -> bool {
    let is_language = |folder: &str| {
        let name = folder
            .split(|c: char| c.is_ascii_digit() || c.is_whitespace())
            .next();
        LANGUAGE_FOLDERS.contains(&&*name.unwrap_or_default().to_lowercase())
    };
    let mut above_baekjoon = paths
        .filter_map(|path| {
            let parts: Vec<_> = path.split('/').collect();
            let site = parts.iter().position(|part| *part == BAEKJOON_FOLDER)?;
            Some(parts[..site].to_vec())
        })
        .peekable();
    above_baekjoon.peek().is_some()
        && above_baekjoon.all(|folders| match folders[..] {
            [] => true,
            [folder] => is_language(folder),
            _ => false,
        })
}

/// The submitters of each `submission_ID`. Those of a group are joined by commas.
pub(super) fn gradescope_students(
    metadata: Option<&Entry>,
) -> io::Result<BTreeMap<String, Student>> {
    let Some(file) = metadata else {
        return Ok(BTreeMap::new());
    };
    let unreadable =
        |cause: &dyn std::fmt::Display| io::Error::other(format!("{GRADESCOPE_METADATA}: {cause}"));
    let text = file
        .content
        .text(MAX_STUDENT_BYTES)
        .map_err(|error| unreadable(&error))?;
    let metadata: BTreeMap<String, Value> =
        yaml_serde::from_str(&text).map_err(|error| unreadable(&error))?;

    let student = |(label, submission): (String, Value)| {
        let student = Student {
            id: of_submitters(&submission, ":sid"),
            name: of_submitters(&submission, ":name"),
            ..Student::default()
        };
        (label, student)
    };
    Ok(metadata.into_iter().map(student).collect())
}

fn of_submitters(submission: &Value, key: &str) -> Option<String> {
    let submitters = submission.get(":submitters")?.as_sequence()?;
    let text = |submitter: &Value| match submitter.get(key)? {
        Value::Number(number) => Some(number.to_string()),
        other => other.as_str().map(str::to_owned),
    };
    let values: Vec<_> = submitters.iter().filter_map(text).collect();
    (!values.is_empty()).then(|| values.join(", "))
}
