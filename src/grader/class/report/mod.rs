//! Grades in every format. A submission's name and output stay text in each: never a formula,
//! markup or a terminal escape.

mod csv;
mod feedback;
pub mod feedback_files;
mod feedback_names;
mod gradebook;
mod html;
mod json;
mod junit;
mod text;

use std::io::{self, Write};
use std::path::Path;

pub use gradebook::{Gradebook, Lms};

use super::{Skipped, Submission, wording};
use crate::grader::grading::view::GradeView;
use crate::grader::run::GradeVerdict;
use crate::grader::task::Task;
use crate::judge::ProblemSpec;
use crate::locale::Locale;
use crate::text::readable;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For programs
    Json,
    /// For spreadsheets and scripts
    Csv,
    /// The CSV with a BOM, which Excel needs for Korean
    Excel,
    /// A page for the teacher
    Html,
    /// Scores that Canvas imports
    Canvas,
    /// Scores that Moodle imports
    Moodle,
    /// Gradescope's results.json, for one student
    Gradescope,
    /// JUnit XML, for CI systems
    Junit,
}

impl Format {
    pub fn lms(self) -> Option<Lms> {
        match self {
            Self::Canvas => Some(Lms::Canvas),
            Self::Moodle => Some(Lms::Moodle),
            _ => None,
        }
    }

    pub fn lists_skipped_files(self) -> bool {
        matches!(
            self,
            Self::Text | Self::Json | Self::Html | Self::Gradescope
        )
    }
}

pub struct Row<'a> {
    pub submission: &'a Submission,
    pub grade: GradeView,
}

impl Row<'_> {
    pub fn name(&self) -> String {
        readable(&self.submission.name)
    }

    /// The student's own name, where the layout has one.
    fn person(&self) -> String {
        let name = self
            .submission
            .student
            .as_ref()
            .and_then(|student| student.name.as_ref());
        readable(name.unwrap_or(&self.submission.name))
    }

    /// The file that was run.
    pub fn file(&self) -> Option<String> {
        self.grade.file.as_deref().map(readable)
    }

    fn is_accepted(&self) -> bool {
        self.grade.verdict == GradeVerdict::Accepted
    }
}

pub struct Report<'a> {
    pub task: &'a Task,
    /// The way from the report to the feedback pages, if they are written.
    pub feedback: Option<&'a Path>,
    /// What a score of 100 is worth.
    pub points: f64,
    pub locale: Locale,
    /// Whether the sandbox was wanted and is missing.
    pub is_unconfined: bool,
    pub rows: &'a [Row<'a>],
    pub skipped: &'a [Skipped],
    /// For the formats that an LMS imports.
    pub gradebook: Option<&'a Gradebook>,
}

impl Report<'_> {
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, out),
            Format::Json => json::write(self, out),
            Format::Csv => csv::write(self, out),
            Format::Excel => {
                out.write_all("\u{FEFF}".as_bytes())?;
                csv::write(self, out)
            }
            Format::Html => out.write_all(html::for_teacher(self).as_bytes()),
            Format::Canvas | Format::Moodle => self
                .gradebook
                .ok_or(io::ErrorKind::InvalidInput)?
                .write(self, out),
            Format::Gradescope => json::write_for_gradescope(self, out),
            Format::Junit => junit::write(self, out),
        }
    }

    /// With the task's own boards, all that is needed to run the same cases again. No student may see it.
    fn title(&self, locale: Locale) -> String {
        let spec = self.task.cases.spec;
        let mut title = wording::suite_identity(spec, locale);
        if spec.problem.is_variant() {
            title += &format!("; {}", wording::limits(spec.problem, locale));
        }
        title
    }

    fn problem(&self) -> ProblemSpec {
        self.task.cases.spec.problem
    }

    fn points_of(&self, grade: &GradeView) -> Option<f64> {
        Some(scaled(grade.score?, self.points))
    }

    /// Such as `17.5 / 20`.
    pub fn shown_score(&self, grade: &GradeView) -> Option<String> {
        Some(format!("{} / {}", self.points_of(grade)?, self.points))
    }

    fn accepted(&self) -> usize {
        self.rows.iter().filter(|row| row.is_accepted()).count()
    }
}

/// A score's share of `points`, to two decimals. Only a perfect score gets them all.
fn scaled(score: f64, points: f64) -> f64 {
    let hundredths = score * points;
    match hundredths.round() / 100.0 {
        _ if score == 100.0 => points,
        rounded if rounded < points => rounded,
        _ => hundredths.floor() / 100.0,
    }
}

#[cfg(test)]
mod tests {
    use super::scaled;

    #[test]
    fn only_a_perfect_score_gets_full_marks() {
        assert_eq!(
            [99.5, 99.99, 66.66, 0.0].map(|score| scaled(score, 1.0)),
            [0.99, 0.99, 0.67, 0.0]
        );
        assert_eq!(
            [100.0, 99.99].map(|score| scaled(score, 7.125)),
            [7.125, 7.12]
        );
    }
}
