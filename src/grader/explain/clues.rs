//! What a glance at a source suggests. It proves nothing, so it is told only if the program fails.

use super::Hint;
use super::rejection::obstacles;
use crate::grader::program::{LANGUAGES, Language, Place, Program, SourceFile};
use crate::puzzle::Board;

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

/// One telltale of another language could be chance.
const MIN_TELLTALES: usize = 2;

/// What we know of a program apart from its outputs. None of it is told unless the program fails.
#[derive(Clone, Default)]
pub struct Clues {
    pub opens_a_file: bool,
    pub has_void_main: bool,
    pub has_old_compiler: bool,
    /// The name of another language that the source looks more like.
    pub other_language: Option<&'static str>,
    /// Where it takes the digit `0` for the hole.
    pub digit_zero: Option<Place>,
    /// What may keep it from compiling.
    pub obstacles: Vec<Hint>,
    /// What a rebuild with checks has found.
    pub findings: Vec<Hint>,
    /// The board on which those checks stopped it.
    pub board_of_fault: Option<Board>,
}

impl Clues {
    pub fn of(program: &Program) -> Self {
        let Program::Source(source) = program else {
            return Self::default();
        };
        let code = source.main().squeezed();
        let has_any = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
        let is_c = !source.language.headers.is_empty();
        Self {
            opens_a_file: has_any(&["input", ".txt", ".in\"", ".in'"]) && has_any(&OPENS_A_FILE),
            has_void_main: is_c && code.contains("voidmain("),
            other_language: other_language(&code, source.language),
            digit_zero: digit_zero(source.main()),
            obstacles: obstacles(source.main(), source.language),
            ..Self::default()
        }
    }
}

/// The name of the language that the code looks most like, if that is not the chosen one.
fn other_language(code: &str, chosen: &Language) -> Option<&'static str> {
    let likeness = |language: &Language| {
        let telltales = language.telltales.iter();
        telltales.filter(|&sign| code.contains(sign)).count()
    };
    // Of the standards of one language, the first is the default.
    let likeliest = LANGUAGES
        .iter()
        .rev()
        .max_by_key(|language| likeness(language))?;
    let is_clear = likeness(likeliest) >= MIN_TELLTALES && likeness(likeliest) > likeness(chosen);
    is_clear.then_some(likeliest.name)
}

/// The first line that takes the digit 0 for the hole.
fn digit_zero(file: &SourceFile) -> Option<Place> {
    let lines: Vec<_> = file
        .squeezed_lines()
        .map(|line| line.replace('"', "'"))
        .collect();
    let has_letter = |line: &String| line.contains("'O'");
    let compares = |line: &String| {
        let signs = ["=='0'", "!='0'", "'0'==", "'0'!=", "case'0'", "equals('0')"];
        signs.iter().any(|sign| line.contains(sign))
    };
    let stores = |line: &String| {
        let mut befores = line.match_indices("='0'").map(|(at, _)| &line[..at]);
        let is_defined = line.starts_with("#define") && line.ends_with("'0'");
        is_defined || befores.any(|before| !before.ends_with(['=', '!', '<', '>']))
    };

    // A program that knows the letter, and stores the digit itself, means something else by it.
    let knows_the_letter = lines.iter().any(has_letter);
    if knows_the_letter && lines.iter().any(stores) {
        return None;
    }
    let comparison = lines
        .iter()
        .position(|line| compares(line) && !has_letter(line));
    let is_constant = |line: &String| stores(line) && line.to_lowercase().contains("hole");
    let index = comparison.or_else(|| lines.iter().position(is_constant))?;
    file.place(index as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digit_counts_only_where_it_stands_for_the_hole() {
        let line = |text: &str| Some(digit_zero(&SourceFile::new("a", text))?.line);
        assert_eq!(line("x\nif (g[r][c] == '0') win();"), Some(2));
        assert_eq!(line("a == 'O'\n\nwhile b != \"0\":"), Some(3));
        assert_eq!(line("#define HOLE '0'"), Some(1));
        for innocent in [
            "c == 'O' || c == '0'",
            "if (c == 'O') g[r] = '0';\nif (g[r] == '0') win();",
            "n = c - '0'; ok = c >= '0'; print(\"0\")",
            "answer = '0'",
            "// c == '0'",
        ] {
            assert_eq!(line(innocent), None, "{innocent}");
        }
    }

    #[test]
    fn each_language_is_told_from_every_other() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/submissions/languages");
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let code = SourceFile::new("", std::fs::read_to_string(&path).unwrap()).squeezed();
            let own = Language::of_file(path.to_str().unwrap()).unwrap();
            for chosen in &LANGUAGES {
                let is_c_as_cpp =
                    own.family == crate::grader::program::Family::C && chosen.has_checks();
                let is_right = chosen.extensions == own.extensions || is_c_as_cpp;
                let expected = (!is_right).then_some(own.name);
                assert_eq!(
                    other_language(&code, chosen),
                    expected,
                    "{path:?} as {}",
                    chosen.id
                );
            }
        }
    }
}
