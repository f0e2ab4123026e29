//! A submission's text, and what a glance at it tells.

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

#[derive(Clone)]
pub struct SourceFile {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub text: String,
}

pub struct Source {
    pub language: &'static Language,
    /// Whether the language was named, and not just guessed from the extension.
    pub is_language_certain: bool,
    pub main: SourceFile,
    /// Headers and modules.
    pub others: Vec<SourceFile>,
}

impl SourceFile {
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

    /// Whether it includes, imports or requires the other file.
    pub fn uses(&self, other: &Self) -> bool {
        let stem = other.name().split('.').next().unwrap_or_default();
        let names_it = |line: &str| {
            let mut argv = line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
            argv.any(|word| word == stem)
        };
        let mut imports = self
            .text
            .lines()
            .filter(|line| line.contains("import ") || line.contains("require("));
        self.includes(other) || imports.any(names_it)
    }

    pub(super) fn includes(&self, other: &Self) -> bool {
        let quoted = format!("{}\"", other.name());
        self.text
            .lines()
            .any(|line| line.contains("#include") && line.contains(&quoted))
    }

    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl Source {
    pub fn clues(&self) -> Clues {
        let code = self.main.squeezed();
        let names_a_file = ["input", ".txt", ".in\"", ".in'"]
            .iter()
            .any(|sign| code.contains(sign));
        let is_c = !self.language.headers.is_empty();
        Clues {
            opens_a_file: names_a_file && OPENS_A_FILE.iter().any(|sign| code.contains(sign)),
            has_void_main: is_c && code.contains("voidmain("),
        }
    }
}
