//! Says why a source does not compile, where the compiler's own words would puzzle a learner.

use super::{Clues, Hint};
use crate::grader::program::{Family, Language, NotRunReason, SourceFile};

/// In lower case, since Windows ignores the case of a header's name.
const OF_VISUAL_STUDIO: [&str; 16] = [
    "stdafx.h",
    "pch.h",
    "conio.h",
    "windows.h",
    "tchar.h",
    "intrin.h",
    "fscanf_s",
    "sscanf_s",
    "scanf_s",
    "sprintf_s",
    "printf_s",
    "gets_s",
    "freopen_s",
    "fopen_s",
    "strcpy_s",
    "__int64",
];

const NO_BREAK_SPACES: [char; 4] = ['\u{A0}', '\u{2007}', '\u{202F}', '\u{3000}'];
const ZERO_WIDTH: [char; 5] = ['\u{200B}', '\u{200C}', '\u{200D}', '\u{2060}', '\u{FEFF}'];
/// They take any of Unicode's spaces for a space.
const TOLERANT_LANGUAGES: [Family; 2] = [Family::CSharp, Family::JavaScript];

/// A real source shows its fault among the first few such lines.
const MAX_INVISIBLE_LINES: usize = 100;

pub fn before_running(reason: &NotRunReason, clues: &Clues) -> Option<Hint> {
    let NotRunReason::Rejected(complaint) = reason else {
        return None;
    };
    if let Some(language) = clues.other_language {
        Some(Hint::WrongLanguage(language))
    } else if let Some(hint) = clues
        .obstacles
        .iter()
        .find(|hint| is_blamed(hint, complaint))
    {
        Some(hint.clone())
    } else if clues.has_void_main && complaint.contains("must return") {
        Some(Hint::VoidMain)
    } else {
        clues.has_old_compiler.then_some(Hint::OldCompiler)
    }
}

/// The line of `file` at which a compiler reports its first error. Warnings may come before that.
pub fn line_of_error(complaint: &str, file: &str) -> Option<u32> {
    let mentioned = |line: &str| {
        let (_, after) = line.split_once(file)?;
        let number = [":", "(", "\", line "]
            .into_iter()
            .find_map(|sign| after.strip_prefix(sign))?;
        number
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    let reports_an_error = |line: &str| {
        ["error:", "error[", "error CS"]
            .iter()
            .any(|sign| line.contains(sign))
    };
    let mut from_the_error = complaint.lines().skip_while(|line| !reports_an_error(line));
    from_the_error
        .find_map(mentioned)
        .or_else(|| complaint.lines().find_map(mentioned))
}

/// What in a source a compiler may refuse, from the top down.
pub(super) fn obstacles(file: &SourceFile, language: &Language) -> Vec<Hint> {
    let mut hints = invisible_characters(file, language);
    if !language.headers.is_empty() {
        let lines: Vec<_> = file
            .squeezed_lines()
            .map(|line| line.to_lowercase())
            .collect();
        hints.extend(OF_VISUAL_STUDIO.into_iter().filter_map(|name| {
            let index = lines.iter().position(|line| line.contains(name))?;
            Some(Hint::VisualStudio(name, file.place(index as u32 + 1)?))
        }));
    }
    hints.sort_by_key(|hint| hint.place().map(|place| place.line));
    hints
}

fn invisible_characters(file: &SourceFile, language: &Language) -> Vec<Hint> {
    let is_refused = |character: &char| {
        ZERO_WIDTH.contains(character)
            || (NO_BREAK_SPACES.contains(character)
                && !TOLERANT_LANGUAGES.contains(&language.family))
    };
    let lines = (1..).zip(file.text.lines());
    let hints = lines.filter_map(|(number, line)| {
        let outside_strings: String = line.split(['"', '\'']).step_by(2).collect();
        let comments = ["//", "/*", "# "].map(|opening| outside_strings.find(opening));
        let code = &outside_strings[..comments
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(outside_strings.len())];
        Some(Hint::InvisibleCharacter(
            code.chars().find(is_refused)?,
            file.place(number)?,
        ))
    });
    hints.take(MAX_INVISIBLE_LINES).collect()
}

/// The source alone proves nothing: a macro may define the name, and a comment may hold the character.
fn is_blamed(obstacle: &Hint, complaint: &str) -> bool {
    match obstacle {
        Hint::VisualStudio(name, _) => complaint.to_lowercase().lines().any(|line| {
            let cause = line
                .split_once("error: ")
                .or(line.split_once("undefined reference"));
            cause.is_some_and(|(_, cause)| cause.contains(name))
        }),
        Hint::InvisibleCharacter(_, place) => [":", "line ", "("].into_iter().any(|before| {
            let mention = format!("{before}{}", place.line);
            let mut afters = complaint.split(&mention).skip(1);
            afters.any(|after| after.starts_with([':', ',', '\n']))
        }),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(name: &str, source: &str, complaint: &str) -> Option<(&'static str, u32)> {
        let clues = Clues {
            obstacles: obstacles(
                &SourceFile::new(name, source),
                Language::of_file(name).unwrap(),
            ),
            ..Clues::default()
        };
        let hint = before_running(&NotRunReason::Rejected(complaint.to_owned()), &clues)?;
        Some((hint.id().into(), hint.place()?.line))
    }

    #[test]
    fn each_compilers_first_error_gives_its_line() {
        for (file, complaint) in [
            (
                "a.c",
                "a.c: In function 'f':\na.c:2:1: warning: x\na.c:7:3: error: y\na.c:9:1: error: z",
            ),
            (
                "a.rs",
                "warning: x\n --> a.rs:2:1\nerror[E0425]: y\n --> a.rs:7:5",
            ),
            ("a.py", "  File \"a.py\", line 7\n    f(\nSyntaxError: x"),
            (
                "a.cs",
                "a.cs(2,1): warning CS1: x\na.cs(7,3): error CS1002: y",
            ),
            ("a.go", "./a.go:7:2: undefined: x"),
        ] {
            assert_eq!(line_of_error(complaint, file), Some(7), "{file}");
        }
        assert_eq!(
            line_of_error("a.c:(.text+0x1f): undefined reference", "a.c"),
            None
        );
    }

    #[test]
    fn an_obstacle_is_told_only_if_the_compiler_stumbled_on_it() {
        let linker = "a.c:(.text+0x1f): undefined reference to `scanf_s'";
        assert_eq!(
            told("a.c", "// scanf_s\nscanf_s(x);", linker),
            Some(("visual_studio", 2))
        );
        let python = "File \"a.py\", line 2\nSyntaxError: invalid non-printable character U+200B";
        assert_eq!(
            told("a.py", "x = 1\n\u{200B}y = 2", python),
            Some(("invisible_character", 2))
        );

        let other_error = "a.cpp:1:9: error: expected ';'\n    1 | scanf_s(x)";
        for innocent in [
            "scanf_s(x)",
            "f() // a\u{A0}b",
            "f(\"\u{A0}\")",
            "f()\n/*\n\u{A0}*/",
        ] {
            assert_eq!(told("a.cpp", innocent, other_error), None, "{innocent}");
        }
        assert_eq!(told("a.js", "\u{A0}f(", "a.js:1\n"), None);
    }
}
