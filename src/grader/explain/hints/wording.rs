//! The sentences for hints. Each says what we saw, and where to look.

use super::{BoardFeature, Hint, MemoryFault, Warning};
use crate::grader::explain::BackedHint;
use crate::grader::program::Place;
use crate::locale::{Locale, say};
use crate::puzzle::Direction;
use crate::text::printable;

const MAX_CODE_CHARS: usize = 120;
const MAX_NAME_CHARS: usize = 60;

impl BackedHint {
    /// What the runs add to it goes on a line of its own, so that a class's hints can be counted by their first lines.
    pub fn description(&self, locale: Locale) -> String {
        let mut notes = Vec::new();
        if let Some((cases, failed)) = self.share {
            notes.push(say!(
                locale,
                "hint-share",
                "This accounts for only {cases} of the {failed} failed cases.",
                cases,
                failed
            ));
        }
        if self.example.is_some() {
            notes.push(say!(
                locale,
                "hint-other-board",
                "It is seen on another board, which comes with this hint."
            ));
        }
        match notes.is_empty() {
            true => self.hint.sentence(locale),
            false => format!("{}\n{}", self.hint.sentence(locale), notes.join(" ")),
        }
    }
}

impl Hint {
    pub fn sentence(&self, locale: Locale) -> String {
        let advice = self.advice(locale);
        match self.place() {
            Some(place) => format!("{advice} {}", place.sentence(locale)),
            None => advice,
        }
    }

    fn advice(&self, locale: Locale) -> String {
        match self {
            Self::ReadsLocalFile => say!(
                locale,
                "hint-local-file",
                "It opens a file such as input.txt, which is not there; read the standard input."
            ),
            Self::WrongProblem(problem) => say!(
                locale,
                "hint-wrong-problem",
                "It prints what problem {problem} asks for; see what this problem asks for.",
                problem
            ),
            Self::DebugOutput => say!(
                locale,
                "hint-debug-output",
                "It prints more than the answer; print the answer once and nothing else, \
                 and send debug output to stderr."
            ),
            Self::DebugOutputAlone => say!(
                locale,
                "hint-debug-output-alone",
                "It prints a board or a list, and no answer; print the answer and nothing else, \
                 and send debug output to stderr."
            ),
            Self::OriginalLimit {
                original: Some(original),
                limit,
            } => say!(
                locale,
                "hint-original-limit",
                "Its answers are those for the original problem's move limit of {original}, but this task's limit is {limit}.",
                original,
                limit
            ),
            Self::OriginalLimit {
                original: None,
                limit,
            } => say!(
                locale,
                "hint-original-no-limit",
                "Its answers are those for the original problem, which has no move limit, but this task's limit is {limit}.",
                limit
            ),
            Self::ConstantOutput(printed) if printed.is_empty() => say!(
                locale,
                "hint-constant-empty",
                "It prints nothing for every board that we tried; check that it gets as far as printing."
            ),
            Self::ConstantOutput(printed) => say!(
                locale,
                "hint-constant",
                "It prints {printed} for every board that we tried; check that it reads the board, \
                 and that its search can see a win.",
                printed = printable(printed, MAX_NAME_CHARS)
            ),
            Self::OverTheLimit { count, limit } => say!(
                locale,
                "hint-over-the-limit",
                "It prints {count}, but the move limit is {limit}; a board that needs more has no solution.",
                count,
                limit
            ),
            Self::VisualStudio(name, _) => say!(
                locale,
                "hint-visual-studio",
                "`{name}` belongs to Visual Studio, and this compiler lacks it; use standard C or C++.",
                name
            ),
            &Self::InvisibleCharacter(character, _) => say!(
                locale,
                "hint-invisible-character",
                "It has the invisible character U+{code}, as code copied from a web page often does; \
                 type such lines again.",
                code = format!("{:04X}", u32::from(character))
            ),
            Self::OfTheRest(hint) => say!(
                locale,
                "hint-of-the-rest",
                "Those boards aside: {hint}",
                hint = hint.advice(locale)
            ),
            Self::VoidMain => say!(
                locale,
                "hint-void-main",
                "`main` is declared `void`; declare it `int` and return 0."
            ),
            Self::OldCompiler => say!(
                locale,
                "hint-old-compiler",
                "This machine has only Mono's compiler, which lacks newer C#; \
                 with the .NET SDK installed, the program may compile."
            ),
            Self::WrongLanguage(language) => say!(
                locale,
                "hint-wrong-language",
                "It looks like {language}; choose that language, or give the file its extension.",
                language
            ),
            Self::DigitZero(_) => say!(
                locale,
                "hint-digit-zero",
                "It looks for the digit 0, but the hole is the capital letter O."
            ),
            Self::EndlessLoop => say!(
                locale,
                "hint-endless-loop",
                "It runs out of time even on a tiny board, so a loop probably never ends; check that each \
                 step of a roll moves the marble, and that each state leaves the queue."
            ),
            Self::Unstable => say!(
                locale,
                "hint-unstable",
                "It gives different results for the same board; look for a variable with no first \
                 value, an index out of range, or anything random."
            ),
            &Self::CountOffset(offset @ 1..) => say!(
                locale,
                "hint-count-high",
                "Every count is too high by {offset}; check what the count starts at, and where it grows.",
                offset
            ),
            Self::CountOffset(offset) => say!(
                locale,
                "hint-count-low",
                "Every count is too low by {offset}; check what the count starts at, \
                 and that the last tilt is counted.",
                offset = offset.unsigned_abs()
            ),
            Self::NoSolutionOutput(printed) if printed.is_empty() => say!(
                locale,
                "hint-no-solution-empty",
                "Wherever there is no solution it prints nothing; print that answer too, after the search ends."
            ),
            Self::NoSolutionOutput(printed) => say!(
                locale,
                "hint-no-solution-output",
                "Wherever there is no solution it prints {printed}; see what the problem asks for in that case.",
                printed = printable(printed, MAX_NAME_CHARS)
            ),
            Self::NoSolutionCrash => say!(
                locale,
                "hint-no-solution-crash",
                "Wherever there is no solution it crashes; see what it does when the search ends without a win."
            ),
            Self::LettersSwapped(meant) => say!(
                locale,
                "hint-letters-swapped",
                "Its sequences are right once their letters are exchanged ({exchanges}); \
                 list the letters in the same order as the directions.",
                exchanges = exchanges(*meant)
            ),
            Self::SequenceReversed => say!(
                locale,
                "hint-sequence-reversed",
                "Its sequences are right when read backwards; reverse each before printing it."
            ),
            Self::OneDirection(directions) => say!(
                locale,
                "hint-one-direction",
                "It goes wrong only where it tilts {way}, and is right on the same boards turned or \
                 mirrored; compare that code with the other directions'.",
                way = way(directions, locale)
            ),
            Self::MemoryError(fault, _) => fault.sentence(locale),
            Self::CompilerWarning(Warning::MissingReturn, _) => say!(
                locale,
                "hint-missing-return",
                "A function can reach its end without returning a value; return one, or declare it `void`."
            ),
            Self::CompilerWarning(Warning::Uninitialised(variable), _) => say!(
                locale,
                "hint-uninitialised",
                "`{variable}` is read before it has a value; give it one where it is declared.",
                variable = printable(variable, MAX_NAME_CHARS)
            ),
            Self::FailuresShare(shared) => say!(
                locale,
                "hint-failures-share",
                "In our tests it fails only when {feature}.",
                feature = shared.clause(locale)
            ),
        }
    }
}

impl Place {
    fn sentence(&self, locale: Locale) -> String {
        say!(
            locale,
            "hint-place",
            "See {file}, line {line}: {code}",
            file = printable(&self.file, MAX_NAME_CHARS),
            line = self.line,
            code = printable(self.code.trim(), MAX_CODE_CHARS)
        )
    }
}

/// Such as `L → R, R → L`.
fn exchanges(meant: [Direction; 4]) -> String {
    let pairs = Direction::ALL.into_iter().zip(meant);
    let changed = pairs.filter(|(printed, meant)| printed != meant);
    let arrows = changed.map(|(printed, meant)| format!("{printed} → {meant}"));
    arrows.collect::<Vec<_>>().join(", ")
}

fn way(directions: &[Direction], locale: Locale) -> String {
    match directions {
        [Direction::Down] => say!(locale, "way-down", "down (towards the last row)"),
        [Direction::Up] => say!(locale, "way-up", "up (towards the first row)"),
        [Direction::Left] => say!(locale, "way-left", "left"),
        [Direction::Right] => say!(locale, "way-right", "right"),
        [Direction::Down, Direction::Up] => say!(locale, "way-vertical", "up or down"),
        _ => say!(locale, "way-horizontal", "left or right"),
    }
}

impl MemoryFault {
    fn sentence(self, locale: Locale) -> String {
        match self {
            Self::Index { index, length } => say!(
                locale,
                "memory-index",
                "It uses index {index} of an array of size {length}, whose indices are 0 to {last}.",
                index,
                length,
                last = length.saturating_sub(1)
            ),
            Self::OutOfBounds => say!(
                locale,
                "memory-out-of-bounds",
                "It reads or writes outside an array, a string or a container."
            ),
            Self::BadPointer => say!(
                locale,
                "memory-bad-pointer",
                "It uses memory that is not there, or that has been freed."
            ),
            Self::Arithmetic => say!(
                locale,
                "memory-arithmetic",
                "A calculation overflows, divides by zero or shifts too far."
            ),
            Self::Uninitialised => say!(
                locale,
                "memory-uninitialised",
                "It is right when built so that every variable starts at zero; look for a local \
                 variable that is read before it has a value."
            ),
            Self::Other => say!(
                locale,
                "memory-other",
                "It does something whose result the language leaves undefined."
            ),
        }
    }
}

impl BoardFeature {
    fn clause(self, locale: Locale) -> String {
        match self {
            Self::Large => say!(
                locale,
                "feature-large",
                "the board has more than ten rows or columns"
            ),
            Self::TenRows => say!(locale, "feature-ten-rows", "the board has ten rows"),
            Self::TenColumns => say!(locale, "feature-ten-columns", "the board has ten columns"),
            Self::Wide => say!(locale, "feature-wide", "the board is wider than it is tall"),
            Self::Tall => say!(
                locale,
                "feature-tall",
                "the board is taller than it is wide"
            ),
            Self::MarblesMeet => say!(locale, "feature-meet", "one marble stops the other"),
            Self::LongRoll => say!(
                locale,
                "feature-long-roll",
                "a marble rolls seven cells or more"
            ),
            Self::BothCanFall => say!(
                locale,
                "feature-both-fall",
                "both marbles can fall in one tilt"
            ),
        }
    }
}
