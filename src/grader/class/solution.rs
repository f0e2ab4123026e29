//! Lists the programs among one student's files. Running them decides which is the solution, so
//! names only decide the order of the tries.

use std::io;
use std::path::{Component, Path};
use std::sync::Arc;

use serde::Serialize;

use super::download::{Content, Entry, MAX_STUDENT_BYTES};
use super::names::{
    generated_folder, is_archive, is_code, is_generated, is_source, lacks_extension, why_unopened,
};
use crate::grader::program::{Candidates, Language, NotRunReason, Program, Source, SourceFile};
use crate::judge::Problem;

/// Each try costs a build, so a repository of hundreds of programs is not tried to its end.
const MAX_LIKELY: usize = 50;
const MAX_UNLIKELY: usize = 5;
const MAX_HEADERS_BESIDE: usize = 100;

/// Why a file is no part of any submission.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    NotSource,
    OtherProblem,
    NoStudent,
    Link,
}

/// What the teacher has asked for.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub problem: Problem,
    pub language: Option<&'static Language>,
}

impl Assignment {
    /// Keeps a student's code, and gives the paths of the rest. In a repository of many problems,
    /// only a path with our problem's number counts.
    pub fn sort_out(self, files: &mut Vec<Entry>, needs_number: bool) -> Vec<(String, SkipReason)> {
        let mut skipped: Vec<(String, SkipReason)> = Vec::new();
        let has_a_source = files
            .iter()
            .any(|file| is_source(&file.path) && !is_generated(&file.path));
        files.retain_mut(|file| {
            let may_be_code = is_code(&file.path) || (!has_a_source && lacks_extension(&file.path));
            // These may hold the solution, so they stay as a reason to give no score.
            let unopened = why_unopened(&file.path);
            let is_broken_archive = unopened.is_some()
                || (is_archive(&file.path) && matches!(file.content, Content::Unreadable(_)));
            let (path, reason) = if let Some(folder) = generated_folder(&file.path) {
                (folder, SkipReason::NotSource)
            } else if matches!(file.content, Content::Link) {
                (&*file.path, SkipReason::Link)
            } else if !may_be_code && !is_broken_archive {
                (&*file.path, SkipReason::NotSource)
            } else if needs_number && !names(&file.path, self.problem) {
                (&*file.path, SkipReason::OtherProblem)
            } else {
                if let Some(cause) = unopened {
                    file.content = Content::Unreadable(cause);
                }
                return true;
            };
            if skipped.last().is_none_or(|(last, _)| last != path) {
                skipped.push((path.to_owned(), reason));
            }
            false
        });
        skipped
    }

    /// The sources whose paths have another problem's number, and not ours.
    pub fn named_for_others(self, files: &[Entry]) -> Vec<&str> {
        let sources = || {
            files
                .iter()
                .map(|file| &*file.path)
                .filter(|path| is_source(path))
        };
        let some_are_ours = sources().any(|path| names(path, self.problem));
        let is_another = |path: &&str| {
            let is_sibling = Problem::ALL.into_iter().any(|problem| names(path, problem));
            !names(path, self.problem)
                && (is_sibling || (some_are_ours && has_problem_number(path)))
        };
        sources().filter(is_another).collect()
    }

    pub fn candidates(self, entries: &[Entry]) -> Candidates {
        let (files, mut trouble) = read_all(entries);
        let others = self.named_for_others(entries);
        let sources = (0..files.len()).filter_map(|main| self.source(&files, main));
        let (mut unlikely, mut likely): (Vec<_>, Vec<_>) =
            sources.partition(|source| others.contains(&&*source.main().path));

        let starts = |source: &Source| source.main().may_start_a_program(source.language);
        if likely.iter().any(starts) {
            likely.retain(starts);
        }
        unlikely.retain(starts);
        likely.sort_by_cached_key(|source| self.unlikeliness(source.main()));

        let unnamed = files.iter().find(|file| is_unnamed_text(file));
        if let Some(file) = unnamed.filter(|_| likely.is_empty() && self.language.is_none()) {
            trouble.get_or_insert(NotRunReason::NoExtension(file.path.clone()));
        }
        if likely.len() > MAX_LIKELY {
            trouble = trouble.or(Some(NotRunReason::TooManyCandidates(likely.len())));
        }
        Candidates {
            likely: likely
                .into_iter()
                .take(MAX_LIKELY)
                .map(Program::Source)
                .collect(),
            unlikely: unlikely
                .into_iter()
                .take(MAX_UNLIKELY)
                .map(Program::Source)
                .collect(),
            blocker: trouble,
        }
    }

    /// A file that is a submission by itself. A source may use the headers beside it.
    pub fn lone_candidate(self, entry: &Entry) -> Result<Program, NotRunReason> {
        let name = entry.path.rsplit('/').next().unwrap_or_default().to_owned();
        if let Some(cause) = why_unopened(&name) {
            return Err(NotRunReason::JudgeFault(format!(
                "cannot read {name}: {cause}"
            )));
        }
        if !is_source(&name) {
            if let Some(executable) = entry.content.executable() {
                return Ok(Program::Executable(name, executable.to_owned()));
            }
            if !read(entry, MAX_STUDENT_BYTES).is_ok_and(|file| is_unnamed_text(&file)) {
                return Err(NotRunReason::NotAProgram);
            }
            if self.language.is_none() {
                return Err(NotRunReason::NoExtension(name));
            }
        }

        let main = Entry::new(name, entry.content.clone());
        let mut files = vec![read(&main, MAX_STUDENT_BYTES)?];
        files.extend(
            headers_beside(&main)
                .iter()
                .flat_map(|header| read(header, MAX_STUDENT_BYTES)),
        );
        self.source(&files.into(), 0)
            .map(Program::Source)
            .ok_or(NotRunReason::NoSolution)
    }

    fn source(self, files: &Arc<[SourceFile]>, main: usize) -> Option<Source> {
        let path = &files[main].path;
        let named = self
            .language
            .filter(|language| language.fits(path) || is_unnamed_text(&files[main]));
        Some(Source {
            language: named.or(Language::of_file(path))?,
            is_language_certain: named.is_some(),
            files: files.clone(),
            main,
        })
    }

    /// Lower is tried first, and is the one reported if no program answers.
    fn unlikeliness(self, file: &SourceFile) -> impl Ord + use<> {
        let path = file.path.to_lowercase();
        let name = path.rsplit('/').next().unwrap_or_default();
        let is_a_tool = ["test", "gen", "setup", "__init__"]
            .iter()
            .any(|word| name.contains(word));
        let has_a_usual_name = ["main", "sol", "program"]
            .iter()
            .any(|word| name.contains(word));
        (
            is_a_tool,
            !names(&path, self.problem),
            !has_a_usual_name,
            path.matches('/').count(),
        )
    }
}

/// A built program has no extension either, but is not text.
fn is_unnamed_text(file: &SourceFile) -> bool {
    lacks_extension(&file.path) && !file.text.contains('\0')
}

/// The files that can be read within the student's limit, and why the first of the rest cannot.
fn read_all(entries: &[Entry]) -> (Arc<[SourceFile]>, Option<NotRunReason>) {
    let mut files = Vec::new();
    let mut trouble = None;
    let mut bytes_left = MAX_STUDENT_BYTES;
    for entry in entries {
        match read(entry, bytes_left) {
            Ok(file) => {
                bytes_left = bytes_left.saturating_sub(file.text.len() as u64);
                files.push(file);
            }
            // Beside other files it may be no part of the solution, and so is no reason for a 0.
            Err(NotRunReason::SourceTooLarge) if entries.len() > 1 => {
                let cause = format!(
                    "cannot read {}: one student's code may come to 16 MiB",
                    entry.path
                );
                trouble.get_or_insert(NotRunReason::JudgeFault(cause));
            }
            Err(reason) => _ = trouble.get_or_insert(reason),
        }
    }
    (files.into(), trouble)
}

fn read(entry: &Entry, max_bytes: u64) -> Result<SourceFile, NotRunReason> {
    match entry.content.text(max_bytes) {
        Ok(text) => Ok(SourceFile {
            path: entry.path.clone(),
            original_path: entry.original_path.clone(),
            text,
        }),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            Err(NotRunReason::SourceTooLarge)
        }
        Err(error) => Err(NotRunReason::JudgeFault(format!(
            "cannot read {}: {error}",
            entry.path
        ))),
    }
}

/// The headers in a source's folder or below that it includes, directly or through one another.
pub fn headers_beside(source: &Entry) -> Vec<Entry> {
    let (Content::OnDisk(path), Some(language)) =
        (&source.content, Language::of_file(&source.path))
    else {
        return Vec::new();
    };
    let folder = path.parent().unwrap_or(path);
    // A link, or `..`, could lead to the teacher's files.
    let is_within = |name: &Path| {
        let is_plain = name
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        let mut steps = name.ancestors().take(name.components().count());
        is_plain && steps.all(|step| !folder.join(step).is_symlink()) && folder.join(name).is_file()
    };

    let mut found = vec![source.clone()];
    let mut next = 0;
    while next < found.len().min(MAX_HEADERS_BESIDE) {
        let includer = read(&found[next], MAX_STUDENT_BYTES);
        next += 1;
        let Ok(includer) = includer else { continue };
        for name in includer.includes().filter(|name| language.has_header(name)) {
            let name = name.trim_start_matches("./");
            let places = [Path::new(&includer.path).with_file_name(name), name.into()];
            if let Some(place) = places.iter().find(|place| is_within(place))
                && found.iter().all(|known| Path::new(&known.path) != place)
            {
                let content = Content::OnDisk(folder.join(place));
                found.push(Entry::new(place.to_string_lossy().into_owned(), content));
            }
        }
    }
    found.split_off(1)
}

fn numbers(path: &str) -> impl Iterator<Item = &str> {
    path.split(|c: char| !c.is_ascii_digit())
}

fn names(path: &str, problem: Problem) -> bool {
    numbers(path).any(|number| number.parse() == Ok(problem))
}

/// Any number that Baekjoon could have given a problem, but for those that look like a year.
fn has_problem_number(path: &str) -> bool {
    numbers(path).any(|number| matches!(number.parse(), Ok(1000..2000 | 2100..100_000_u32)))
}
