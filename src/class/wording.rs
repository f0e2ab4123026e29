//! The words of reports and feedback pages, beyond the grades' own sentences.

use super::solution::SkipReason;
use crate::locale::{Locale, say};
use crate::text::counted;

#[derive(Clone, Copy)]
pub enum Label {
    Input,
    Expected,
    Got,
    LikelyMistake,
    Hint,
    FailedGroups,
    Student,
    Verdict,
    Score,
    Cases,
    Late,
    Counterexample,
    Solution,
    Start,
    CommonMistakes,
    Skipped,
    File,
}

impl Label {
    pub fn text(self, locale: Locale) -> String {
        match self {
            Self::Input => say!(locale, "label-input", "Input"),
            Self::Expected => say!(locale, "label-expected", "Expected"),
            Self::Got => say!(locale, "label-got", "Got"),
            Self::LikelyMistake => say!(locale, "label-mistake", "Likely mistake"),
            Self::Hint => say!(locale, "label-hint", "Hint"),
            Self::FailedGroups => say!(locale, "label-failed-groups", "Groups that fail"),
            Self::Student => say!(locale, "label-student", "Student"),
            Self::Verdict => say!(locale, "label-verdict", "Verdict"),
            Self::Score => say!(locale, "label-score", "Score"),
            Self::Cases => say!(locale, "label-cases", "Cases passed"),
            Self::Late => say!(locale, "label-late", "late"),
            Self::Counterexample => {
                say!(locale, "label-counterexample", "A board on which it fails")
            }
            Self::Solution => say!(locale, "label-solution", "The shortest way out"),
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
