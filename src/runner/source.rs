//! A submission's text, and what a glance at it tells.

use std::sync::Arc;

use super::Language;
use crate::grading::Clues;

pub const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// How each language opens a file by name.
const OPENS_A_FILE: [&str; 11] = [
    "open(",
    "fstream",
    "FileReader(",
    "FileInputStream(",
    "File(",
    "Paths.get(",
    "readFileSync(",
    "read_to_string(\"",
    "Open(",
    "StreamReader(\"",
    "File.Read",
];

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

    /// The text without white space or line comments.
    fn squeezed(&self) -> String {
        let code = self.text.lines().flat_map(|line| line.split("//").next());
        let code = code.filter(|line| !line.trim_start().starts_with("# "));
        code.flat_map(str::split_whitespace).collect()
    }

    /// Any script may. In other languages it takes a main function.
    pub fn may_start_a_program(&self, language: &Language) -> bool {
        let code = self.squeezed();
        let signs = language.entry_signs;
        signs.is_empty() || signs.iter().any(|sign| code.contains(sign))
    }

    /// The path under which a compiler is given it.
    pub(super) fn build_path(&self) -> &str {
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
    pub fn main(&self) -> &SourceFile {
        &self.files[self.main]
    }

    /// The author's other sources in the same language.
    pub(super) fn siblings(&self) -> impl Iterator<Item = &SourceFile> {
        let is_sibling =
            |file: &&SourceFile| file.path != self.main().path && self.language.fits(&file.path);
        self.files.iter().filter(is_sibling)
    }

    pub fn clues(&self) -> Clues {
        let code = self.main().squeezed();
        let names_a_file = ["input", ".txt", ".in\"", ".in'"]
            .iter()
            .any(|sign| code.contains(sign));
        let is_c = !self.language.headers.is_empty();
        Clues {
            opens_a_file: names_a_file && OPENS_A_FILE.iter().any(|sign| code.contains(sign)),
            has_void_main: is_c && code.contains("voidmain("),
            ..Clues::default()
        }
    }
}
