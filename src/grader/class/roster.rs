//! Turns the paths that were given to `grade` into a list of submissions, one for each student.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::download::{Content, Download, Entry};
use super::layout::{GRADESCOPE_METADATA, gradescope_students, is_one_repository};
use super::names::{
    is_accessory, is_code, is_source, lacks_extension, name_of, why_unopened,
    without_archive_extension,
};
use super::solution::{SkipReason, headers_beside};
use super::student::{Owner, restore_canvas_names};
use super::submission::{HandedIn, Submission};
use super::{Assignment, Layout};
use crate::text::{printable_path, readable};

#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error("cannot read {}: {}", printable_path(.0), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("there are no files to grade, or none that this --layout gives to a student")]
    Empty,
    #[error("--student {}: no submission has that name or id", readable(.0))]
    UnknownStudent(String),
}

#[derive(Clone, Serialize)]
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
    /// With no layout, a folder is `files` and an archive is `auto`.
    pub fn of_paths(
        paths: &[PathBuf],
        layout: Option<Layout>,
        assignment: Assignment,
    ) -> Result<Self, RosterError> {
        if layout == Some(Layout::Single) {
            return Self::of_one_student(paths, assignment);
        }

        let mut roster = Self::default();
        for root in paths {
            // Names are relative to the only path, and else as given, so that no two are the same.
            let prefix = if paths.len() == 1 {
                Path::new("")
            } else {
                root
            };
            roster
                .add_path(root, prefix, layout, assignment)
                .map_err(|error| RosterError::Unreadable(root.clone(), error))?;
        }
        if roster.submissions.is_empty() {
            return Err(RosterError::Empty);
        }
        Ok(roster)
    }

    fn of_one_student(paths: &[PathBuf], assignment: Assignment) -> Result<Self, RosterError> {
        let mut roster = Self::default();
        let mut files = Vec::new();
        let mut executables = Vec::new();
        for root in paths {
            let download = Download {
                root,
                is_plain: false,
            };
            let mut entries = download
                .entries()
                .map_err(|error| RosterError::Unreadable(root.clone(), error))?;
            if root.is_file() && !download.is_archive() {
                let mut file = entries.remove(0);
                if is_executable(&own_name(root), &file) {
                    roster.add_named_file(root, file);
                    continue;
                }
                file.path = own_name(root);
                entries = headers_beside(&file);
                entries.insert(0, file);
            } else if paths.len() > 1 {
                move_into(&own_name(root), &mut entries);
            }

            executables.extend(entries.extract_if(.., |entry| is_executable(&entry.path, entry)));
            let skipped = assignment.sort_out(&mut entries, false);
            roster.skip(Path::new(""), skipped);
            download
                .unpack([&mut entries[..]])
                .map_err(|error| RosterError::Unreadable(root.clone(), error))?;
            files.extend(entries);
        }

        if !files.iter().any(|file| is_source(&file.path)) && !executables.is_empty() {
            roster.add_files(Path::new(""), executables);
        } else if !files.is_empty() || roster.submissions.is_empty() {
            let name = paths.first().map(|path| own_name(path)).unwrap_or_default();
            roster
                .submissions
                .push(Submission::new(name, HandedIn::Files(files)));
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
        roster
            .submissions
            .push(Submission::new(name, HandedIn::Command(resolved.collect())));
        roster
    }

    /// Keeps the submissions with one of these names or ids, or all if there are none.
    pub fn keep_only(&mut self, wanted: &[String]) -> Result<(), RosterError> {
        if wanted.is_empty() {
            return Ok(());
        }
        let wanted: Vec<_> = wanted.iter().map(|name| name_of(name.as_bytes())).collect();
        let is_known = |name: &&String| {
            self.submissions
                .iter()
                .any(|submission| submission.is_from(name))
        };
        if let Some(name) = wanted.iter().find(|name| !is_known(name)) {
            return Err(RosterError::UnknownStudent(name.clone()));
        }

        self.submissions
            .retain(|submission| wanted.iter().any(|name| submission.is_from(name)));
        let is_theirs = |path: &str| {
            self.submissions
                .iter()
                .any(|submission| Path::new(path).starts_with(&submission.name))
        };
        self.skipped.retain(|skipped| is_theirs(&skipped.path));
        Ok(())
    }

    fn add_path(
        &mut self,
        root: &Path,
        prefix: &Path,
        layout: Option<Layout>,
        assignment: Assignment,
    ) -> io::Result<()> {
        let mut download = Download {
            root,
            is_plain: false,
        };
        let default = if download.is_archive() {
            Layout::Auto
        } else {
            Layout::Files
        };
        let chosen = layout.unwrap_or(default);
        download.is_plain = chosen == Layout::Files;
        let mut entries = download.entries()?;

        if root.is_file() && !download.is_archive() {
            self.add_named_file(root, entries.remove(0));
        } else if chosen == Layout::Files {
            if layout.is_none() {
                self.better_layout = self.better_layout.or(better_layout(&entries));
            }
            let sources = entries
                .iter_mut()
                .filter(|entry| is_source(&entry.path) || lacks_extension(&entry.path));
            download.unpack(sources.map(std::slice::from_mut))?;
            self.add_files(prefix, entries);
        } else {
            self.add_students(&download, prefix, entries, chosen, assignment)?;
        }
        Ok(())
    }

    fn add_named_file(&mut self, path: &Path, mut entry: Entry) {
        let name = name_of(path.as_os_str().as_encoded_bytes());
        entry.path.clone_from(&name);
        if is_accessory(&name) {
            return self.skip(Path::new(""), vec![(name, SkipReason::NotSource)]);
        }
        let work = match &entry.content {
            Content::OnDisk(path) if is_executable(&name, &entry) => {
                HandedIn::Command(vec![path.into()])
            }
            _ => HandedIn::File(entry),
        };
        self.submissions.push(Submission::new(name, work));
    }

    fn add_files(&mut self, prefix: &Path, entries: Vec<Entry>) {
        for entry in entries {
            if is_accessory(&entry.path) {
                self.skip(prefix, vec![(entry.path, SkipReason::NotSource)]);
                continue;
            }
            self.submissions.push(Submission::new(
                joined(prefix, &entry.path),
                HandedIn::File(entry),
            ));
        }
    }

    fn add_students(
        &mut self,
        download: &Download<'_>,
        prefix: &Path,
        mut entries: Vec<Entry>,
        mut layout: Layout,
        assignment: Assignment,
    ) -> io::Result<()> {
        if layout == Layout::Auto {
            layout = Layout::suggested_by(&entries);
        }
        // On disk, a folder in the class's folder is a student even if it is the only one.
        if layout != Layout::Folders || download.is_archive() {
            let wrapper = layout.wrapper(&entries).len();
            for entry in &mut entries {
                entry.path.drain(..wrapper);
            }
        }
        if layout == Layout::Baekjoonhub
            && is_one_repository(entries.iter().map(|entry| &*entry.path))
        {
            move_into(
                without_archive_extension(&own_name(download.root)),
                &mut entries,
            );
        }
        let mut metadata: Vec<_> = entries
            .extract_if(.., |entry| entry.path == GRADESCOPE_METADATA)
            .collect();

        let mut students = self.by_student(prefix, entries, layout);
        for (label, (_, files)) in &mut students {
            let skipped = assignment.sort_out(files, layout == Layout::Baekjoonhub);
            self.skip(&prefix.join(label), skipped);
            if layout == Layout::Canvas {
                restore_canvas_names(files);
            }
        }
        let groups = students.values_mut().map(|(_, files)| &mut files[..]);
        download.unpack(groups.chain([&mut metadata[..]]))?;

        let mut known = gradescope_students(metadata.first())?;
        for (label, (mut submission, files)) in students {
            submission.student = known.remove(&label).or(submission.student);
            submission.work = HandedIn::Files(files);
            self.submissions.push(submission);
        }
        Ok(())
    }

    /// Each student's submission, still empty, and their files under their own paths.
    fn by_student(
        &mut self,
        prefix: &Path,
        entries: Vec<Entry>,
        layout: Layout,
    ) -> BTreeMap<String, (Submission, Vec<Entry>)> {
        let mut students = BTreeMap::new();
        for entry in entries {
            let Some(Owner {
                label,
                student,
                path,
                feedback,
            }) = layout.owner(&entry.path)
            else {
                self.skip(prefix, vec![(entry.path, SkipReason::NoStudent)]);
                continue;
            };
            let name = joined(prefix, &label);
            let (submission, files) = students.entry(label).or_insert_with(|| {
                (
                    Submission::new(name, HandedIn::Files(Vec::new())),
                    Vec::new(),
                )
            });
            submission.student.get_or_insert(student);
            if let Some(slot) = feedback
                && !submission.feedback_slots.contains(&slot)
            {
                submission.feedback_slots.push(slot);
            }
            files.push(Entry::new(path, entry.content));
        }
        students
    }

    fn skip(&mut self, prefix: &Path, files: Vec<(String, SkipReason)>) {
        for (path, reason) in files {
            self.skipped.push(Skipped {
                path: joined(prefix, &path),
                reason,
            });
        }
    }
}

impl Submission {
    /// Its sources that are named for another problem, but for the one that was graded.
    pub fn left_out(&self, assignment: Assignment, graded: Option<&str>) -> Vec<Skipped> {
        let HandedIn::Files(files) = &self.work else {
            return Vec::new();
        };
        let others = assignment
            .named_for_others(files)
            .into_iter()
            .filter(|path| Some(*path) != graded);
        let skipped = |path| Skipped {
            path: joined(Path::new(&self.name), path),
            reason: SkipReason::OtherProblem,
        };
        others.map(skipped).collect()
    }
}

/// The last part of a path, also of `.`.
fn own_name(path: &Path) -> String {
    let real = path.canonicalize().unwrap_or_default();
    let name = path
        .file_name()
        .or(real.file_name())
        .unwrap_or(path.as_os_str());
    name_of(name.as_encoded_bytes())
}

fn move_into(folder: &str, entries: &mut [Entry]) {
    for entry in entries {
        entry.path = format!("{folder}/{}", entry.path);
    }
}

fn joined(prefix: &Path, path: &str) -> String {
    name_of(prefix.join(path).as_os_str().as_encoded_bytes())
}

fn is_executable(name: &str, entry: &Entry) -> bool {
    let is_known = is_code(name) || is_accessory(name) || why_unopened(name).is_some();
    !is_known && entry.content.executable().is_some()
}

fn better_layout(entries: &[Entry]) -> Option<Layout> {
    let is_gradable = |entry: &Entry| is_source(&entry.path) || is_executable(&entry.path, entry);
    let suggested = Layout::suggested_by(entries);
    let is_plain = suggested == Layout::Folders && entries.iter().all(is_gradable);
    (!is_plain).then_some(suggested)
}
