//! Writes scores in the form that Canvas and Moodle import. If the teacher gives an export of the
//! gradebook (the worksheet), the scores are filled into that.
//!
//! Each submission is matched to its row before any grading. If the match is in doubt, its score is
//! left out.

mod canvas;
mod moodle;
mod plan;
mod worksheet;

use std::collections::HashMap;
use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

use super::csv::inert;
use super::{Report, text};
use crate::class::Submission;
use crate::text::readable;
use plan::{Plan, Submitter};
use worksheet::{Number, Worksheet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lms {
    Canvas,
    Moodle,
}

pub struct Gradebook {
    lms: Lms,
    sheet: Worksheet,
    plan: Plan,
    is_teachers_own: bool,
}

impl Gradebook {
    /// Without a `worksheet`, it is a sheet of just these students. `assignment` heads Canvas's column.
    pub fn new(
        lms: Lms,
        worksheet: Option<&[u8]>,
        submissions: &[Submission],
        assignment: &str,
    ) -> Result<Self, String> {
        let submitters: Vec<_> = submissions
            .iter()
            .map(|submission| submitter_of(submission, lms))
            .collect::<Result<_, _>>()?;
        let mut sheet = match (worksheet, lms) {
            (Some(bytes), _) => Worksheet::read(bytes).map_err(unusable)?,
            (None, Lms::Canvas) => canvas::blank(&submitters, assignment),
            (None, Lms::Moodle) => moodle::blank(&submitters),
        };
        let mut plan = match lms {
            Lms::Canvas => canvas::plan(&mut sheet, &submitters, assignment),
            Lms::Moodle => moodle::plan(&sheet, &submitters),
        }
        .map_err(unusable)?;
        refuse_shared_rows(&mut plan, submissions);

        if worksheet.is_none() {
            for cell in sheet.rows[1..]
                .iter_mut()
                .flatten()
                .filter(|cell| *cell != "-")
            {
                *cell = inert(&readable(cell));
            }
        }
        Ok(Self {
            lms,
            sheet,
            plan,
            is_teachers_own: worksheet.is_some(),
        })
    }

    /// Fails if the sheet states a maximum that cannot be read, since 100 would then be a guess.
    pub fn maximum(&self) -> Result<Option<f64>, String> {
        match &self.plan.maximum {
            Ok(maximum) => Ok(maximum.map(|number| number.value)),
            Err(cause) => Err(unusable(format!("{cause}; mend it, or give --points"))),
        }
    }

    /// The submissions whose scores have no place in the sheet, by their indices, and why.
    pub fn unmatched(&self) -> impl Iterator<Item = (usize, String)> {
        let rows = self.plan.rows.iter().enumerate();
        rows.filter_map(|(index, rows)| Some((index, readable(rows.as_ref().err()?))))
    }

    /// What the teacher should know of the sheet that they will get.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.lms {
            Lms::Moodle if !self.is_teachers_own => {
                Some("each folder is taken for one participant's; for group work, give --worksheet")
            }
            Lms::Moodle if self.plan.comment_column.is_none() => Some(
                "no column of the worksheet is known to be for feedback comments, so they are not filled in",
            ),
            _ => None,
        }
    }

    /// A student whom we could not grade keeps whatever the sheet had.
    pub(super) fn write(&self, report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
        let Plan {
            grade_column,
            comment_column,
            ..
        } = self.plan;
        let maximum = self.plan.maximum.clone().unwrap_or_default();
        let mut rows = self.sheet.rows.clone();
        if let Some(row) = rows.iter_mut().find(|row| canvas::is_points_row(row))
            && maximum.is_none()
        {
            row[grade_column] = report.possible().to_string();
        }

        for (graded, places) in report.rows.iter().zip(&self.plan.rows) {
            let Some(points) = report.points_of(graded.grade(), report.possible()) else {
                continue;
            };
            for &place in places.iter().flatten() {
                rows[place][grade_column] = self.number(points, maximum);
                if let Some(column) = comment_column {
                    // Moodle shows a comment as HTML.
                    let feedback = text::with_file(graded, report.locale);
                    rows[place][column] = maud::html! { pre { (feedback) } }.into_string();
                }
            }
        }

        if self.sheet.has_bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        // Canvas's older importer takes a quote right after the BOM for broken quoting.
        write_rows(&rows[..1], QuoteStyle::Necessary, out)?;
        write_rows(&rows[1..], QuoteStyle::NonNumeric, out)
    }

    /// Canvas reads a number in the locale that it wrote the maximum in. Moodle takes a point in any.
    fn number(&self, points: f64, maximum: Option<Number>) -> String {
        let wants_comma =
            self.lms == Lms::Canvas && maximum.is_some_and(|number| number.has_decimal_comma);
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

fn unusable(cause: String) -> String {
    format!("cannot use the worksheet: {}", readable(&cause))
}

fn submitter_of(submission: &Submission, lms: Lms) -> Result<Submitter<'_>, String> {
    let name = readable(&submission.name);
    let student = submission.student.as_ref();
    let Some((student, id)) = student.and_then(|student| Some((student, student.id.as_deref()?)))
    else {
        return Err(format!(
            "{name} has no student id to match; give --layout canvas or --layout moodle"
        ));
    };
    // Canvas's importer would read `12abC` as user 12.
    if student.is_anonymous || (lms == Lms::Canvas && !id.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(format!(
            "the id of {name} is anonymous or not Canvas's own, and would be taken for another user's; \
             download the submissions with anonymous grading off, or use --report csv"
        ));
    }
    Ok(Submitter {
        id,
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
            .map(|&rival| &*submissions[rival].name)
            .collect();
        for &rival in rivals {
            plan.rows[rival] = Err(format!("{} lead to the same row", names.join(" and ")));
        }
    }
}
