//! The submissions that the arguments name.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::download::{self, Content, Entry, GRADESCOPE_METADATA, is_zip, name_of};
use super::layout::gradescope_students;
use super::solution::{Assignment, SkipReason};
use super::student::Owner;
use super::{Layout, Student, solution};
use crate::grading::NotRunReason;
use crate::runner::{Language, Program};
use crate::text::printable_path;

pub struct Submission {
    pub name: String,
    pub student: Option<Student>,
    pub feedback_path: Option<String>,
    work: HandedIn,
}

/// Sources are read only when their turn comes, so that a large class takes little memory.
enum HandedIn {
    /// One file, which stands alone but for headers beside it.
    File(Entry),
    /// All of one student's code; which of its programs, if that is chosen for them.
    Files(Vec<Entry>, Option<usize>),
    Command(Vec<OsString>),
}

#[derive(Serialize)]
pub struct Skipped {
    pub path: String,
    pub reason: SkipReason,
}

#[derive(Default)]
pub struct Roster {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// A layout that would suit a folder better than the default did.
    pub better_layout: Option<Layout>,
}

impl Roster {
    /// With no layout, a folder is `files` and a zip is `auto`.
    pub fn of_class(
        paths: &[PathBuf],
        layout: Option<Layout>,
        assignment: Assignment,
    ) -> Result<Self, String> {
        let mut roster = Self::default();
        for root in paths {
            let is_zip = root.is_file() && is_zip(&root.to_string_lossy());
            let chosen = layout.unwrap_or(if is_zip { Layout::Auto } else { Layout::Files });
            let entries = entries_of(root, chosen == Layout::Files)?;
            // Names are relative to the only path, and else as given, so that no two are the same.
            let prefix = if paths.len() == 1 {
                Path::new("")
            } else {
                root
            };

            if root.is_file() && !is_zip {
                roster.add_named_file(root, entries);
            } else if chosen == Layout::Files {
                if layout.is_none() {
                    roster.better_layout = roster.better_layout.or(better_layout(&entries));
                }
                roster.add_files(prefix, entries);
            } else {
                roster.add_students(prefix, entries, chosen, assignment)?;
            }
        }

        if roster.submissions.is_empty() {
            return Err(
                "there are no files to grade, or none that this --layout gives to a student"
                    .to_owned(),
            );
        }
        Ok(roster)
    }

    /// All the paths are one student's. Each program among them is a submission, and there may be none.
    pub fn of_one_student(paths: &[PathBuf], assignment: Assignment) -> Result<Self, String> {
        let mut roster = Self::default();
        for root in paths {
            let entries = entries_of(root, false)?;
            if root.is_file() && !is_zip(&root.to_string_lossy()) {
                roster.add_named_file(root, entries);
                continue;
            }

            let (executables, files): (Vec<_>, Vec<_>) =
                entries.into_iter().partition(is_executable);
            let (files, skipped) = assignment.sort_out(files, false);
            roster.skip(Path::new(""), skipped);
            let names = match assignment.candidates(&files) {
                Ok(sources) => sources.into_iter().map(|source| source.main.path).collect(),
                Err(_) => vec![files[0].path.clone()],
            };
            if names.is_empty() {
                roster.add_files(Path::new(""), executables);
            }
            for (index, name) in names.into_iter().enumerate() {
                roster.add(name, HandedIn::Files(files.clone(), Some(index)));
            }
        }
        Ok(roster)
    }

    /// It will run in a scratch folder, so the words that name files here are made absolute.
    pub fn of_command(argv: &[OsString]) -> Self {
        let resolved = argv.iter().enumerate().map(|(index, word)| {
            let is_found_on_path = index == 0 && !word.as_encoded_bytes().contains(&b'/');
            match std::path::absolute(word) {
                Ok(path) if !is_found_on_path && path.exists() => path.into(),
                _ => word.clone(),
            }
        });
        let name = argv.join(" ".as_ref()).to_string_lossy().into_owned();
        let mut roster = Self::default();
        roster.add(name, HandedIn::Command(resolved.collect()));
        roster
    }

    fn add(&mut self, name: String, work: HandedIn) {
        self.submissions.push(Submission {
            name,
            student: None,
            feedback_path: None,
            work,
        });
    }

    /// An executable that the caller names is the caller's own.
    fn add_named_file(&mut self, path: &Path, entries: Vec<Entry>) {
        let name = name_of(path.as_os_str().as_encoded_bytes());
        for mut entry in entries {
            entry.path.clone_from(&name);
            let work = match &entry.content {
                Content::OnDisk(path) if is_executable(&entry) => {
                    HandedIn::Command(vec![path.into()])
                }
                _ => HandedIn::File(entry),
            };
            self.add(name.clone(), work);
        }
    }

    fn add_files(&mut self, prefix: &Path, entries: Vec<Entry>) {
        for entry in entries {
            self.add(joined(prefix, &entry.path), HandedIn::File(entry));
        }
    }

    fn add_students(
        &mut self,
        prefix: &Path,
        mut entries: Vec<Entry>,
        mut layout: Layout,
        assignment: Assignment,
    ) -> Result<(), String> {
        if layout == Layout::Auto {
            layout = Layout::suggested_by(&entries);
        }
        // On disk, a folder in the class's folder is a student even if it is the only one.
        let is_on_disk = entries
            .iter()
            .any(|entry| matches!(entry.content, Content::OnDisk(_)));
        if layout != Layout::Folders || !is_on_disk {
            let wrapper = layout.wrapper(&entries).len();
            for entry in &mut entries {
                entry.path.drain(..wrapper);
            }
        }
        let mut metadata = gradescope_students(&entries)?;
        entries.retain(|entry| entry.path != GRADESCOPE_METADATA);

        let mut students: BTreeMap<String, (Owner, Vec<Entry>)> = BTreeMap::new();
        for entry in entries {
            let Some(owner) = layout.owner(&entry.path) else {
                self.skip(prefix, vec![(entry, SkipReason::NoStudent)]);
                continue;
            };
            let file = Entry {
                path: owner.path.clone(),
                content: entry.content,
            };
            let (_, files) = students
                .entry(owner.label.clone())
                .or_insert((owner, Vec::new()));
            files.push(file);
        }

        for (label, (owner, files)) in students {
            let (files, skipped) = assignment.sort_out(files, layout == Layout::Baekjoonhub);
            self.skip(&prefix.join(&label), skipped);
            self.submissions.push(Submission {
                name: joined(prefix, &label),
                student: Some(metadata.remove(&label).unwrap_or(owner.student)),
                feedback_path: owner.feedback_path,
                work: HandedIn::Files(files, None),
            });
        }
        Ok(())
    }

    fn skip(&mut self, prefix: &Path, files: Vec<(Entry, SkipReason)>) {
        for (file, reason) in files {
            self.skipped.push(Skipped {
                path: joined(prefix, &file.path),
                reason,
            });
        }
    }
}

impl Submission {
    pub fn is_callers_own(&self) -> bool {
        matches!(self.work, HandedIn::Command(_))
    }

    pub fn program(&self, assignment: Assignment) -> Result<Program, NotRunReason> {
        match &self.work {
            HandedIn::Command(argv) => Ok(Program::Command(argv.clone())),
            HandedIn::File(entry) => solution::of_lone_file(entry, assignment),
            HandedIn::Files(files, chosen) => {
                let mut candidates = assignment.candidates(files)?;
                if chosen.is_none() && candidates.len() > 1 {
                    let names = candidates.into_iter().map(|source| source.main.path);
                    return Err(NotRunReason::SeveralSolutions(names.collect()));
                }
                let source = candidates.drain(..).nth(chosen.unwrap_or(0));
                source.map(Program::Source).ok_or(NotRunReason::NoSolution)
            }
        }
    }
}

fn entries_of(root: &Path, is_plain: bool) -> Result<Vec<Entry>, String> {
    download::entries(root, is_plain)
        .map_err(|error| format!("cannot read {}: {error}", printable_path(root)))
}

fn joined(prefix: &Path, path: &str) -> String {
    name_of(prefix.join(path).as_os_str().as_encoded_bytes())
}

fn is_executable(entry: &Entry) -> bool {
    Language::of_file(&entry.path).is_none() && entry.content.executable().is_some()
}

fn better_layout(entries: &[Entry]) -> Option<Layout> {
    let is_gradable =
        |entry: &Entry| Language::of_file(&entry.path).is_some() || is_executable(entry);
    let suggested = Layout::suggested_by(entries);
    let is_plain = suggested == Layout::Folders && entries.iter().all(is_gradable);
    (!is_plain).then_some(suggested)
}
