//! A submission's text.

use std::sync::Arc;

use super::Language;

pub const MAX_SOURCE_BYTES: u64 = 16 << 20;

pub struct SourceFile {
    /// Relative, with `/` between its parts.
    pub path: String,
    /// What the student called it, if the system that they handed it in to may have renamed it.
    pub original_path: Option<String>,
    pub text: String,
}

/// A program: one file that starts it, among all the files of its author.
pub struct Source {
    pub language: &'static Language,
    /// Whether the language was named, and not just guessed from the extension.
    pub is_language_certain: bool,
    pub files: Arc<[SourceFile]>,
    /// An index into `files`.
    pub main: usize,
}

impl SourceFile {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            original_path: None,
            text: text.into(),
        }
    }

    /// Each line without its white space or its line comment.
    pub fn squeezed_lines(&self) -> impl Iterator<Item = String> {
        self.text.lines().map(|line| {
            let code = line.split("//").next().unwrap_or_default();
            let is_comment = code.trim_start().starts_with("# ");
            code.split_whitespace().filter(|_| !is_comment).collect()
        })
    }

    pub fn squeezed(&self) -> String {
        self.squeezed_lines().collect()
    }

    /// Lines count from 1.
    pub fn place(&self, line: u32) -> Option<Place> {
        let code = self.text.lines().nth(line.checked_sub(1)? as usize)?;
        Some(Place {
            file: self.path.clone(),
            line,
            code: code.to_owned(),
        })
    }

    /// Any script may. In other languages it takes a main function.
    pub fn may_start_a_program(&self, language: &Language) -> bool {
        let code = self.squeezed();
        let signs = language.entry_signs;
        signs.is_empty() || signs.iter().any(|sign| code.contains(sign))
    }

    /// The path under which a compiler is given it.
    pub fn build_path(&self) -> &str {
        self.original_path.as_ref().unwrap_or(&self.path)
    }

    /// The files that it names in `#include "..."`.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        let directives = self
            .text
            .lines()
            .filter_map(|line| line.trim_start().strip_prefix('#'));
        let includes = directives.filter(|line| line.trim_start().starts_with("include"));
        includes.filter_map(|line| line.split('"').nth(1))
    }
}

impl Source {
    /// One file, under the usual name of its language.
    pub fn alone(language: &'static Language, text: impl Into<String>) -> Self {
        Self {
            language,
            is_language_certain: true,
            files: [SourceFile::new(language.main_file, text)].into(),
            main: 0,
        }
    }

    pub fn main(&self) -> &SourceFile {
        &self.files[self.main]
    }

    /// The author's other sources in the same language.
    pub fn siblings(&self) -> impl Iterator<Item = &SourceFile> {
        let is_sibling =
            |file: &&SourceFile| file.path != self.main().path && self.language.fits(&file.path);
        self.files.iter().filter(is_sibling)
    }
}

/// A line of one of the student's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// The line itself.
    pub code: String,
}
