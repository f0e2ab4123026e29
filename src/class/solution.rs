//! Finds the solution among one student's files.

use std::io;

use super::download::{Content, Entry, is_code, is_zip};
use crate::grading::NotRunReason;
use crate::judge::Problem;
use crate::runner::{Language, Program, Source, SourceFile};

/// What editors and build tools leave in a project.
const GENERATED_FOLDERS: [&str; 7] = [
    "CMakeFiles",
    "cmake-build-debug",
    "node_modules",
    "obj",
    "site-packages",
    "target",
    "venv",
];

/// Why a file is no part of any submission.
#[derive(Clone, Copy, serde::Serialize)]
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
    pub fn source(self, main: SourceFile, others: Vec<SourceFile>) -> Option<Source> {
        let named = self.language.filter(|language| language.fits(&main.path));
        Some(Source {
            language: named.or(Language::of_file(&main.path))?,
            is_language_certain: named.is_some(),
            main,
            others,
        })
    }

    /// Sets aside what cannot be part of the solution. In a repository of many problems, only a path
    /// with our problem's number counts.
    pub fn sort_out(
        self,
        files: Vec<Entry>,
        needs_number: bool,
    ) -> (Vec<Entry>, Vec<(Entry, SkipReason)>) {
        let is_ours = |file: &Entry| names(&file.path, self.problem);
        let some_are_ours = files
            .iter()
            .any(|file| is_ours(file) && Language::of_file(&file.path).is_some());

        let mut kept = Vec::new();
        let mut skipped = Vec::new();
        for file in files {
            let is_sibling = Problem::ALL
                .into_iter()
                .any(|problem| names(&file.path, problem));
            let has_a_number = numbers(&file.path).any(|number| (4..=5).contains(&number.len()));
            let is_generated = file
                .path
                .split('/')
                .any(|part| GENERATED_FOLDERS.contains(&part));
            let is_broken_zip =
                is_zip(&file.path) && matches!(file.content, Content::Unreadable(_));

            let reason = if matches!(file.content, Content::Link) {
                Some(SkipReason::Link)
            } else if is_generated || !(is_code(&file.path) || is_broken_zip) {
                Some(SkipReason::NotSource)
            } else if !is_ours(&file)
                && (needs_number || is_sibling || (some_are_ours && has_a_number))
            {
                Some(SkipReason::OtherProblem)
            } else {
                None
            };
            match reason {
                Some(reason) => skipped.push((file, reason)),
                None => kept.push(file),
            }
        }
        (kept, skipped)
    }

    /// Each file that could be the solution, with the files that go with it. Copies count once.
    pub fn candidates(self, entries: &[Entry]) -> Result<Vec<Source>, NotRunReason> {
        let files: Vec<_> = entries.iter().map(read).collect::<Result<_, _>>()?;
        let sources: Vec<_> = files
            .iter()
            .filter(|file| Language::of_file(&file.path).is_some())
            .collect();
        let is_program = |file: &SourceFile| {
            let is_used = sources
                .iter()
                .any(|other| other.path != file.path && other.uses(file));
            !is_used
                && Language::of_file(&file.path)
                    .is_some_and(|language| file.may_start_a_program(language))
        };

        let mut mains = sources.clone();
        prefer(&mut mains, is_program);
        prefer(&mut mains, |file| names(&file.path, self.problem));

        let mut candidates: Vec<Source> = Vec::new();
        for main in mains {
            if candidates.iter().all(|known| known.main.text != main.text) {
                let others = files
                    .iter()
                    .filter(|file| file.path != main.path && !is_program(file));
                candidates.extend(self.source(main.clone(), others.cloned().collect()));
            }
        }
        Ok(candidates)
    }
}

/// Narrows a choice, unless that would leave nothing.
fn prefer(files: &mut Vec<&SourceFile>, is_better: impl Fn(&SourceFile) -> bool) {
    if files.iter().any(|file| is_better(file)) {
        files.retain(|file| is_better(file));
    }
}

fn read(entry: &Entry) -> Result<SourceFile, NotRunReason> {
    match entry.content.text() {
        Ok(text) => Ok(SourceFile {
            path: entry.path.clone(),
            text,
        }),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            Err(NotRunReason::SourceTooLarge)
        }
        Err(error) => Err(NotRunReason::Ours(format!(
            "cannot read {}: {error}",
            entry.path
        ))),
    }
}

/// A file that is a submission by itself. A source may use the headers beside it.
pub fn of_lone_file(entry: &Entry, assignment: Assignment) -> Result<Program, NotRunReason> {
    let Some(language) = Language::of_file(&entry.path) else {
        let executable = entry.content.executable().ok_or_else(|| {
            NotRunReason::Ours(
                "it is neither executable nor a source in a language that we know".into(),
            )
        })?;
        return Ok(Program::Executable(executable.to_owned()));
    };

    let mut main = read(entry)?;
    main.path = main.path.rsplit('/').next().unwrap_or_default().to_owned();
    let mut headers = Vec::new();
    if let Content::OnDisk(path) = &entry.content {
        let included = main.text.lines().filter(|line| line.contains("#include"));
        for name in included.filter_map(|line| line.split('"').nth(1)) {
            let file = path.with_file_name(name);
            if language.has_header(name) && !name.contains(['/', '\\']) && !file.is_symlink() {
                let header = Entry {
                    path: name.to_owned(),
                    content: Content::OnDisk(file),
                };
                headers.extend(read(&header).ok());
            }
        }
    }
    let source = assignment.source(main, headers);
    source.map(Program::Source).ok_or(NotRunReason::NoSolution)
}

fn numbers(path: &str) -> impl Iterator<Item = &str> {
    path.split(|c: char| !c.is_ascii_digit())
}

fn names(path: &str, problem: Problem) -> bool {
    numbers(path).any(|number| number.parse() == Ok(problem))
}
