//! The sentences for a grade.

use super::Grade;
use super::grade::Summary;
use super::score::{Scorecard, Tally};
use crate::grader::program::NotRunReason;
use crate::grader::suite::Group;
use crate::grader::task::Scoring;
use crate::locale::{Locale, say};
use crate::text::{counted, printable_lines};

const MAX_COMPLAINT_LINES: usize = 20;

impl Grade {
    /// Printable, but it may have several lines.
    pub fn message(&self, locale: Locale) -> String {
        let message = match &self.summary {
            Summary::AllRight => say!(locale, "grade-all-right", "Every case is right."),
            Summary::NotRun { cases } => say!(
                locale,
                "grade-not-run",
                "Nothing failed, but there is no output for {cases}.",
                cases = counted(*cases as u64, "case")
            ),
            Summary::Failed(result) => result.message(locale),
            Summary::Blocked(reason) => reason.message(locale),
        };
        if !self.is_cut_short {
            return message;
        }
        let warning = say!(
            locale,
            "grade-cut-short",
            "The time for grading ran out, so the score is incomplete: the cases that were not run earn nothing in it."
        );
        format!("{message}\n{warning}")
    }
}

impl Scorecard {
    /// The rule and its arithmetic, so that a student can check the score.
    pub fn explanation(&self, scoring: Scoring, locale: Locale) -> String {
        let Tally { passed, total, .. } = self.cases;
        let score = self.score(scoring);
        match scoring {
            Scoring::All => say!(
                locale,
                "score-all",
                "All or nothing: {passed} of {total} cases passed, so the score is {score}.",
                passed,
                total,
                score
            ),
            Scoring::Groups => say!(
                locale,
                "score-groups",
                "Scored by groups: {perfect} of {groups} groups passed in full, and 100 × {perfect}/{groups} = {score}.",
                perfect = self.perfect_groups(),
                groups = self.groups.len(),
                score
            ),
            Scoring::Balanced if self.answers.len() > 1 => say!(
                locale,
                "score-balanced",
                "Balanced scoring: each right answer weighs the same, and a constant earns 0. \
                 Cases passed by answer: {shares}. The mean share is {mean}, \
                 and 100 × ({mean} - 1/{answers}) / (1 - 1/{answers}), or 0 if that is less, gives {score}.",
                shares = self.shares_by_answer(),
                mean = format!("{:.5}", self.mean_share()),
                answers = self.answers.len(),
                score
            ),
            Scoring::Cases | Scoring::Balanced => say!(
                locale,
                "score-cases",
                "Scored by cases: {passed} of {total} passed, and 100 × {passed}/{total} = {score}.",
                passed,
                total,
                score
            ),
        }
    }

    fn shares_by_answer(&self) -> String {
        let share =
            |(answer, tally): (_, &Tally)| format!("[{answer}] {}/{}", tally.passed, tally.total);
        self.answers
            .iter()
            .map(share)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl NotRunReason {
    pub(super) fn message(&self, locale: Locale) -> String {
        printable_lines(&self.sentence(locale), MAX_COMPLAINT_LINES)
    }

    fn sentence(&self, locale: Locale) -> String {
        match self {
            Self::Rejected(complaint) => complaint.clone(),
            Self::CompilerOverLimit => say!(
                locale,
                "not-run-compiler",
                "Compiling it takes too much time, memory or disk."
            ),
            Self::SourceTooLarge => say!(locale, "not-run-large", "The source is over 16 MiB."),
            Self::NoMainClass => say!(locale, "not-run-no-main", "No class has a main method."),
            Self::NoSolution => say!(
                locale,
                "not-run-no-solution",
                "Not graded: there is no source file for this problem."
            ),
            Self::NotAProgram => say!(
                locale,
                "not-run-not-a-program",
                "Not graded: it is neither executable nor a source in a language that we know."
            ),
            Self::NoExtension(file) => say!(
                locale,
                "not-run-no-extension",
                "Not graded: {file} has no extension to tell its language by; rename it, or grade with --language.",
                file
            ),
            Self::TooManyCandidates(files) => say!(
                locale,
                "not-run-too-many",
                "Not graded: {files} files could be the solution, which is too many to try.",
                files
            ),
            Self::JudgeFault(cause) => say!(locale, "not-run-ours", "Not graded: {cause}", cause),
        }
    }
}

impl Group {
    pub fn description(self, locale: Locale) -> String {
        match self {
            Self::Own => say!(locale, "group-own", "The teacher's own boards"),
            Self::MoveCount => say!(
                locale,
                "group-move-count",
                "Counting moves, up to the limit"
            ),
            Self::MarblesMeet => say!(locale, "group-marbles-meet", "The marbles meet"),
            Self::Falling => say!(locale, "group-falling", "Falling into the hole"),
            Self::Rolling => say!(locale, "group-rolling", "Rolling far, or not at all"),
            Self::VisitedStates => say!(
                locale,
                "group-visited-states",
                "Telling similar states apart"
            ),
            Self::BoardShapes => say!(
                locale,
                "group-board-shapes",
                "Small, narrow and full-size boards"
            ),
            Self::Assorted => say!(locale, "group-assorted", "Assorted boards"),
        }
    }
}
