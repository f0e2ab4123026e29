//! How the paths of a download become students.

use std::collections::{BTreeMap, BTreeSet};

use yaml_serde::Value;

use super::Student;
use super::download::{Entry, GRADESCOPE_METADATA, is_code};
use super::student::Owner;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// Every file is one submission
    Files,
    /// A folder or a zip for each student
    Folders,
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
            Self::Folders | Self::Files | Self::Auto => {
                Owner::in_folders(path).or_else(|| is_code(path).then(|| Owner::named(path, path)))
            }
        }
    }

    /// The system whose names most files have. Else `Folders`, in which a loose source is a student too.
    pub(super) fn suggested_by(entries: &[Entry]) -> Self {
        let fits = |layout: &Self| {
            let wrapper = layout.wrapper(entries).len();
            let owned = entries
                .iter()
                .filter(|entry| layout.owner(&entry.path[wrapper..]).is_some());
            match layout {
                Self::Baekjoonhub | Self::Gradescope => owned.count() > 0,
                _ => 2 * owned.count() > entries.len(),
            }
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

/// The submitters of each `submission_ID`. Those of a group are joined by commas.
pub(super) fn gradescope_students(entries: &[Entry]) -> Result<BTreeMap<String, Student>, String> {
    let Some(file) = entries
        .iter()
        .find(|entry| entry.path == GRADESCOPE_METADATA)
    else {
        return Ok(BTreeMap::new());
    };
    let unreadable =
        |cause: &dyn std::fmt::Display| format!("cannot read {GRADESCOPE_METADATA}: {cause}");
    let text = file.content.text().map_err(|error| unreadable(&error))?;
    let metadata: BTreeMap<String, Value> =
        yaml_serde::from_str(&text).map_err(|error| unreadable(&error))?;

    let student = |(label, submission): (String, Value)| {
        let student = Student {
            id: of_submitters(&submission, ":sid"),
            name: of_submitters(&submission, ":name"),
            late: None,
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
