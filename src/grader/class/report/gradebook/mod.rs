//! Fills scores into a worksheet: the teacher's export of the gradebook, which Canvas or Moodle then
//! imports.
//!
//! Each submission is matched to its row before any grading. If the match is in doubt, its score is
//! left out.

mod canvas;
mod error;
mod moodle;
mod plan;
mod worksheet;

use std::collections::HashMap;
use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

use super::{Report, text};
use crate::grader::class::Submission;
use error::{Unmatched, WorksheetError};
use plan::{Plan, Submitter};
use worksheet::Worksheet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lms {
    Canvas,
    Moodle,
}

pub struct Gradebook {
    lms: Lms,
    sheet: Worksheet,
    plan: Plan,
    /// What a score of 100 is worth.
    pub points: f64,
}

impl Gradebook {
    /// `assignment` names Canvas's column. Without `points`, scores are out of the worksheet's maximum.
    pub fn new(
        lms: Lms,
        worksheet: &[u8],
        submissions: &[Submission],
        assignment: Option<&str>,
        points: Option<f64>,
    ) -> Result<Self, WorksheetError> {
        let submitters: Vec<_> = submissions
            .iter()
            .map(|submission| submitter_of(submission, lms))
            .collect::<Result<_, _>>()?;
        let sheet = Worksheet::read(worksheet)?;
        let mut plan = match lms {
            Lms::Canvas => canvas::plan(&sheet, &submitters, assignment)?,
            Lms::Moodle => moodle::plan(&sheet, &submitters)?,
        };
        refuse_shared_rows(&mut plan, submissions);

        let points = match (points, plan.maximum.clone().map(|number| number.value)) {
            (Some(points), Ok(maximum)) if lms == Lms::Moodle && points > maximum => {
                return Err(WorksheetError::PointsAboveMaximum { points, maximum });
            }
            (Some(points), _) => points,
            (None, maximum) => maximum?,
        };
        Ok(Self {
            lms,
            sheet,
            plan,
            points,
        })
    }

    /// The submissions whose scores have no place in the sheet, by their indices, and why.
    pub fn unmatched(&self) -> impl Iterator<Item = (usize, &Unmatched)> {
        let rows = self.plan.rows.iter().enumerate();
        rows.filter_map(|(index, rows)| Some((index, rows.as_ref().err()?)))
    }

    /// What the teacher should know of the sheet that they will get.
    pub fn caveat(&self) -> Option<&'static str> {
        let lacks_comments = self.lms == Lms::Moodle && self.plan.comment_column.is_none();
        lacks_comments.then_some("no column of the worksheet is known to be for feedback comments, so they are not filled in")
    }

    /// A student whom we did not grade gets no row, and so keeps what the gradebook has.
    pub(super) fn write(&self, report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
        let Plan {
            grade_column,
            comment_column,
            ..
        } = self.plan;
        let mut rows = self.sheet.rows.clone();
        let mut graded_rows = Vec::new();
        for (graded, places) in report.rows.iter().zip(&self.plan.rows) {
            let Some(points) = report.points_of(&graded.grade) else {
                continue;
            };
            for &place in places.iter().flatten() {
                graded_rows.push(place);
                rows[place][grade_column] = self.number(points);
                if let Some(column) = comment_column {
                    // Moodle shows a comment as HTML.
                    let feedback = text::with_file(graded, report.locale);
                    rows[place][column] = maud::html! { pre { (feedback) } }.into_string();
                }
            }
        }

        match self.lms {
            Lms::Canvas => canvas::keep_only_ours(&mut rows, grade_column, &graded_rows),
            Lms::Moodle => moodle::keep_only_ours(&mut rows, &graded_rows),
        }

        if self.sheet.has_bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        // Canvas's older importer takes a quote right after the BOM for broken quoting.
        write_rows(&rows[..1], QuoteStyle::Necessary, out)?;
        write_rows(&rows[1..], QuoteStyle::NonNumeric, out)
    }

    /// Canvas reads a number in the locale that it wrote the maximum in. Moodle takes a point in any.
    fn number(&self, points: f64) -> String {
        let maximum = self.plan.maximum.as_ref();
        let wants_comma =
            self.lms == Lms::Canvas && maximum.is_ok_and(|number| number.has_decimal_comma);
        points
            .to_string()
            .replace('.', if wants_comma { "," } else { "." })
    }
}

fn write_rows(rows: &[Vec<String>], quotes: QuoteStyle, out: &mut impl Write) -> io::Result<()> {
    let mut writer = WriterBuilder::new().quote_style(quotes).from_writer(out);
    for row in rows {
        writer.write_record(row)?;
    }
    writer.flush()
}

fn submitter_of(submission: &Submission, lms: Lms) -> Result<Submitter<'_>, WorksheetError> {
    let is_in_a_moodle_folder = lms == Lms::Moodle && !submission.feedback_slots.is_empty();
    let student = submission
        .student
        .as_ref()
        .filter(|student| student.id.is_some() || is_in_a_moodle_folder);
    let student = student.ok_or_else(|| WorksheetError::NoStudentId(submission.name.clone()))?;

    // Canvas's importer would read `12abC` as user 12.
    let is_number = student
        .id
        .iter()
        .flat_map(|id| id.bytes())
        .all(|byte| byte.is_ascii_digit());
    if student.is_anonymous || (lms == Lms::Canvas && !is_number) {
        return Err(WorksheetError::AnonymousId(submission.name.clone()));
    }
    Ok(Submitter {
        id: student.id.as_deref(),
        other_id: student.other_id.as_deref(),
        name: student.name.as_deref().unwrap_or_default(),
    })
}

/// When two submissions lead to one row, nothing tells whose it is.
fn refuse_shared_rows(plan: &mut Plan, submissions: &[Submission]) {
    let mut claims = HashMap::<usize, Vec<usize>>::new();
    for (submission, rows) in plan.rows.iter().enumerate() {
        for &row in rows.iter().flatten() {
            claims.entry(row).or_default().push(submission);
        }
    }
    for rivals in claims.values().filter(|rivals| rivals.len() > 1) {
        let names: Vec<_> = rivals
            .iter()
            .map(|&rival| submissions[rival].name.clone())
            .collect();
        for &rival in rivals {
            plan.rows[rival] = Err(Unmatched::SharedRow(names.clone()));
        }
    }
}
