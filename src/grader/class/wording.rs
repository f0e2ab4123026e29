//! The words of reports and feedback pages, beyond the grades' own sentences.

use super::solution::SkipReason;
use crate::grader::explain::HintId;
use crate::grader::suite::SuiteSpec;
use crate::judge::ProblemSpec;
use crate::locale::{Locale, say};
use crate::text::counted;

#[derive(Clone, Copy)]
pub enum Label {
    Input,
    Expected,
    Got,
    LikelyMistake,
    Hint,
    CasesNotPassed,
    NotRun,
    HowScored,
    Group,
    Details,
    Students,
    Student,
    Verdict,
    Score,
    Points,
    Cases,
    Late,
    Counterexample,
    Solution,
    Start,
    CommonMistakes,
    Skipped,
    File,
    OtherFiles,
}

impl Label {
    pub fn text(self, locale: Locale) -> String {
        match self {
            Self::Input => say!(locale, "label-input", "Input"),
            Self::Expected => say!(locale, "label-expected", "Expected"),
            Self::Got => say!(locale, "label-got", "Got"),
            Self::LikelyMistake => say!(locale, "label-mistake", "Likely mistake"),
            Self::Hint => say!(locale, "label-hint", "Hint"),
            Self::CasesNotPassed => say!(locale, "label-not-passed", "Cases not passed"),
            Self::NotRun => say!(locale, "label-not-run", "Not run"),
            Self::HowScored => say!(locale, "label-how-scored", "How the score was made"),
            Self::Group => say!(locale, "label-group", "What is tested"),
            Self::Details => say!(locale, "label-details", "Details"),
            Self::Students => say!(locale, "label-students", "Students"),
            Self::Student => say!(locale, "label-student", "Student"),
            Self::Verdict => say!(locale, "label-verdict", "Verdict"),
            Self::Score => say!(locale, "label-score", "Score"),
            Self::Points => say!(locale, "label-points", "Points"),
            Self::Cases => say!(locale, "label-cases", "Cases passed"),
            Self::Late => say!(locale, "label-late", "late"),
            Self::Counterexample => {
                say!(locale, "label-counterexample", "A board on which it fails")
            }
            Self::Solution => say!(locale, "label-solution", "The shortest way out"),
            Self::OtherFiles => say!(locale, "label-other-files", "Other files that were tried"),
            Self::Start => say!(locale, "label-start", "Start"),
            Self::CommonMistakes => say!(locale, "label-common", "The commonest mistakes"),
            Self::File => say!(locale, "label-file", "File graded"),
            Self::Skipped => say!(locale, "label-skipped", "Skipped"),
        }
    }
}

impl SkipReason {
    pub fn text(self, locale: Locale) -> String {
        match self {
            Self::NotSource => say!(locale, "skip-not-source", "not a student's source"),
            Self::OtherProblem => say!(locale, "skip-other-problem", "for another problem"),
            Self::NoStudent => say!(locale, "skip-no-student", "not named for a student"),
            Self::Link => say!(locale, "skip-link", "a link"),
        }
    }
}

pub fn problem_title(problem: u32, locale: Locale) -> String {
    say!(locale, "report-problem", "Problem {problem}", problem)
}

pub fn suite_identity(spec: SuiteSpec, locale: Locale) -> String {
    say!(
        locale,
        "report-recipe",
        "problem {problem}, seed {seed}, generator {generator}",
        problem = spec.problem.base,
        seed = spec.seed,
        generator = spec.generator.number()
    )
}

pub fn limits(problem: ProblemSpec, locale: Locale) -> String {
    let side = problem.max_side;
    match problem.max_moves {
        Some(moves) => say!(
            locale,
            "report-limits",
            "At most {moves}, on boards up to {side} by {side}",
            moves = counted(moves, "move"),
            side
        ),
        None => say!(
            locale,
            "report-limits-side",
            "Boards up to {side} by {side}",
            side
        ),
    }
}

pub fn case(number: usize, locale: Locale) -> String {
    say!(locale, "report-case", "Case {number}", number)
}

pub fn unzip_for_links(locale: Locale) -> String {
    say!(
        locale,
        "report-unzip",
        "The links to the feedback pages work once their zip is unpacked into a folder of the same name."
    )
}

pub fn tally(accepted: usize, total: usize, locale: Locale) -> String {
    say!(
        locale,
        "report-tally",
        "{accepted} of {total} accepted",
        accepted,
        total
    )
}

pub fn not_run(cases: usize, locale: Locale) -> String {
    say!(
        locale,
        "report-not-run",
        "{cases} not run",
        cases = counted(cases as u64, "case")
    )
}

pub fn unconfined(locale: Locale) -> String {
    say!(
        locale,
        "report-unconfined",
        "This machine has no sandbox, so the programs were not confined."
    )
}

pub fn no_way_out(locale: Locale) -> String {
    say!(
        locale,
        "report-no-way-out",
        "No sequence of tilts drops red and keeps blue."
    )
}

pub fn over_the_limit(moves: usize, locale: Locale) -> String {
    say!(
        locale,
        "report-over-limit",
        "It takes {moves} moves, which is over the limit.",
        moves
    )
}

pub fn nothing_handed_in(locale: Locale) -> String {
    say!(
        locale,
        "report-nothing",
        "There is no source file for this problem."
    )
}

pub fn best_counts(locale: Locale) -> String {
    say!(
        locale,
        "report-best-counts",
        "It is unclear which file is the solution, so each was graded and the best counts."
    )
}

pub fn why_not_run(cases: usize, locale: Locale) -> String {
    say!(
        locale,
        "report-why-not-run",
        "{cases} had no result, and earned nothing. Once a program has run out of time on a few cases, \
         the rest get a much shorter limit, or are left out.",
        cases = counted(cases as u64, "case")
    )
}

/// For a whole class, in the place of a hint that quotes one student's code or output.
pub fn hint_in_general(id: HintId, locale: Locale) -> Option<String> {
    Some(match id {
        HintId::MemoryError => say!(
            locale,
            "common-memory",
            "It goes out of bounds, or has other undefined behaviour."
        ),
        HintId::CompilerWarning => say!(
            locale,
            "common-warning",
            "It lacks a return, or reads a variable before it has a value."
        ),
        HintId::DigitZero => say!(
            locale,
            "common-digit-zero",
            "It looks for the digit 0, but the hole is the capital letter O."
        ),
        HintId::VisualStudio => say!(
            locale,
            "common-visual-studio",
            "It needs a header or a function that only Visual Studio has."
        ),
        HintId::InvisibleCharacter => say!(
            locale,
            "common-invisible",
            "An invisible character keeps it from compiling."
        ),
        HintId::ConstantOutput => say!(
            locale,
            "common-constant",
            "It prints the same for every board."
        ),
        HintId::OverTheLimit => say!(
            locale,
            "common-over-the-limit",
            "It prints a count above the move limit."
        ),
        _ => return None,
    })
}
