//! What one student has handed in.

use std::ffi::OsString;
use std::path::Path;

use super::download::{Content, Entry};
use super::student::FeedbackSlot;
use super::{Assignment, Student};
use crate::grader::program::{Candidates, Program};

pub struct Submission {
    pub name: String,
    pub student: Option<Student>,
    /// Where a learning system takes feedback back.
    pub(super) feedback_slots: Vec<FeedbackSlot>,
    pub(super) work: HandedIn,
}

/// Files on disk are read only when their turn comes, so that a large class takes little memory.
pub(super) enum HandedIn {
    /// One file, which stands alone but for headers beside it.
    File(Entry),
    /// All of one student's code.
    Files(Vec<Entry>),
    Command(Vec<OsString>),
}

impl Submission {
    pub(super) fn new(name: String, work: HandedIn) -> Self {
        Self {
            name,
            student: None,
            feedback_slots: Vec::new(),
            work,
        }
    }

    /// A Gradescope team's names and ids are joined by commas.
    pub(super) fn is_from(&self, name_or_id: &str) -> bool {
        let known = self
            .student
            .iter()
            .flat_map(|student| [&student.id, &student.name])
            .flatten();
        let mut known = known.flat_map(|text| text.split(", ").chain([&**text]));
        self.name == name_or_id || known.any(|text| text == name_or_id)
    }

    /// Its path, if it is a file of a plain folder. That may be a link to somewhere else.
    pub fn linked_file(&self) -> Option<&Path> {
        match &self.work {
            HandedIn::File(Entry {
                content: Content::OnDisk(path),
                ..
            }) => Some(path),
            _ => None,
        }
    }

    pub fn has_several_files(&self) -> bool {
        matches!(&self.work, HandedIn::Files(files) if files.len() > 1)
    }

    pub fn candidates(&self, assignment: Assignment) -> Candidates {
        match &self.work {
            HandedIn::Command(argv) => Program::Command(argv.clone()).into(),
            HandedIn::Files(files) => assignment.candidates(files),
            HandedIn::File(entry) => match assignment.lone_candidate(entry) {
                Ok(program) => program.into(),
                Err(reason) => Candidates {
                    blocker: Some(reason),
                    ..Candidates::default()
                },
            },
        }
    }
}
