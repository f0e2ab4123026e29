//! `--resume`: a folder of finished grades, each named by a hash of all that decided it.
//!
//! A file is written under another name and then renamed, so a kill leaves it whole or absent.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::grader::grading::Grade;
use crate::grader::grading::view::GradeView;
use crate::grader::program::{Candidates, Language, Program};
use crate::grader::runner::Runner;
use crate::grader::task::Scoring;
use crate::locale::Locale;

pub struct FinishedGrades {
    folder: PathBuf,
    /// The task and the settings, which are the same for every student.
    conditions: String,
    /// By language. Some compilers take seconds to tell.
    versions: Mutex<HashMap<&'static str, String>>,
}

/// The place of one submission's grade.
pub struct GradeFile(PathBuf);

impl FinishedGrades {
    pub fn open(folder: &Path, conditions: String) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            conditions,
            versions: Mutex::default(),
        })
    }

    /// `None` if we cannot tell whether the submission has changed, as with a command.
    pub fn slot(&self, name: &str, candidates: &Candidates, runner: &Runner) -> Option<GradeFile> {
        let mut hash = Sha256::new();
        let mut add = |bytes: &[u8]| {
            hash.update((bytes.len() as u64).to_le_bytes());
            hash.update(bytes);
        };
        let blocker = format!("{:?}", candidates.blocker);
        for text in [env!("CARGO_PKG_VERSION"), &self.conditions, name, &blocker] {
            add(text.as_bytes());
        }

        for (index, program) in candidates
            .likely
            .iter()
            .chain(&candidates.unlikely)
            .enumerate()
        {
            add(program.file()?.as_bytes());
            match program {
                Program::Source(source) => {
                    add(self.version_of(source.language, runner).as_bytes());
                    // All of a student's programs share the same files.
                    for file in source.files.iter().filter(|_| index == 0) {
                        add(file.path.as_bytes());
                        add(file.text.as_bytes());
                    }
                }
                Program::Executable(_, path) => add(&fs::read(path).ok()?),
                Program::Command(_) => return None,
            }
        }
        let digits: String = hash
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Some(GradeFile(self.folder.join(digits + ".json")))
    }

    fn version_of(&self, language: &'static Language, runner: &Runner) -> String {
        let mut versions = self.versions.lock();
        versions
            .entry(language.id)
            .or_insert_with(|| runner.version_of(language).unwrap_or_default())
            .clone()
    }
}

impl GradeFile {
    /// A file that cannot be read is as good as none.
    pub fn load(&self, locale: Locale) -> Option<GradeView> {
        let mut by_language: HashMap<String, GradeView> =
            serde_json::from_slice(&fs::read(&self.0).ok()?).ok()?;
        by_language.remove(locale.tag())
    }

    /// In every language, so that `--lang` can change without a regrade.
    pub fn store(&self, grade: &Grade, scoring: Scoring) -> io::Result<()> {
        let locales = Locale::value_variants().iter();
        let by_language: HashMap<_, _> = locales
            .map(|&locale| (locale.tag(), grade.view(scoring, locale)))
            .collect();

        let mut file = NamedTempFile::new_in(self.0.parent().unwrap_or(&self.0))?;
        file.write_all(&serde_json::to_vec(&by_language)?)?;
        file.persist(&self.0)?;
        Ok(())
    }
}
