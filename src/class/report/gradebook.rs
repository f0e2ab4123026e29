//! Scores as Canvas and Moodle import them: the teacher's own export filled in, or a sheet of ours.

use std::collections::HashMap;
use std::io::{self, Write};

use csv::{QuoteStyle, ReaderBuilder, WriterBuilder};

use super::csv::inert;
use super::{Report, Row, text};
use crate::class::Submission;
use crate::text::readable;
use crate::text::{Region, decode};

/// The second row of a Canvas sheet, which is not a student.
const POINTS_POSSIBLE: &str = "Points Possible";
const MAXIMUM_HEADINGS: [&str; 2] = ["maximum grade", "최고 성적"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lms {
    Canvas,
    Moodle,
}

pub struct Gradebook {
    lms: Lms,
    /// The headings first. Every row is as long as that one.
    table: Vec<Vec<String>>,
    id_column: usize,
    grade_column: usize,
    comment_column: Option<usize>,
    /// What the sheet says that the assignment is worth.
    points: Option<f64>,
    /// Moodle's column for that, if its heading is one that we know.
    maximum_column: Option<usize>,
    has_bom: bool,
}

impl Gradebook {
    /// A sheet of just these students. `assignment` heads Canvas's column.
    pub fn blank(lms: Lms, submissions: &[Submission], assignment: &str) -> Result<Self, String> {
        let row = |cells: &[&str]| {
            cells
                .iter()
                .map(|cell| (*cell).to_owned())
                .collect::<Vec<_>>()
        };
        let mut table = match lms {
            Lms::Canvas => vec![
                row(&["Student", "ID", "Section", assignment]),
                row(&[POINTS_POSSIBLE, "", "", ""]),
            ],
            Lms::Moodle => vec![row(&[
                "Identifier",
                "Full name",
                "Grade",
                "Last modified (grade)",
                "Feedback comments",
            ])],
        };
        for submission in submissions {
            let student = submission.student.clone().unwrap_or_default();
            let name = inert(&readable(&student.name.unwrap_or_default()));
            let id = inert(&readable(id_of(submission)?));
            table.push(match lms {
                Lms::Canvas => row(&[&name, &id, "", ""]),
                Lms::Moodle => row(&[&format!("Participant {id}"), &name, "", "-", ""]),
            });
        }
        Self::of_table(lms, table, assignment, false)
    }

    /// The teacher's export, in any encoding and with any of the usual separators.
    pub fn of_worksheet(lms: Lms, bytes: &[u8], assignment: &str) -> Result<Self, String> {
        let text = decode(bytes, Region::Unknown);
        let text = text.trim_start();
        // Excel's own way of naming the separator.
        let text = match text.split_once('\n') {
            Some((first, rest)) if first.starts_with("sep=") => rest,
            _ => text,
        };
        let headings = text.lines().next().unwrap_or_default();
        let separators = [b'|', b'\t', b';', b','].into_iter();
        let separator = separators.max_by_key(|&byte| headings.matches(char::from(byte)).count());

        let mut reader = ReaderBuilder::new();
        reader
            .delimiter(separator.unwrap_or(b','))
            .has_headers(false)
            .flexible(true);
        let mut table: Vec<Vec<String>> = Vec::new();
        for record in reader.from_reader(text.as_bytes()).records() {
            let record = record.map_err(|error| error.to_string())?;
            let mut cells: Vec<_> = record.iter().map(str::to_owned).collect();
            if cells.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let width = table.first().map_or(cells.len(), Vec::len);
            if cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                let line = record.position().map_or(0, csv::Position::line);
                return Err(format!(
                    "line {line} has more cells than there are headings"
                ));
            }
            cells.resize(width, String::new());
            table.push(cells);
        }
        Self::of_table(
            lms,
            table,
            assignment,
            bytes.starts_with("\u{FEFF}".as_bytes()),
        )
    }

    fn of_table(
        lms: Lms,
        table: Vec<Vec<String>>,
        assignment: &str,
        has_bom: bool,
    ) -> Result<Self, String> {
        if table.is_empty() {
            return Err("it is empty".to_owned());
        }
        let mut book = Self {
            lms,
            table,
            id_column: 0,
            grade_column: 0,
            comment_column: None,
            points: None,
            maximum_column: None,
            has_bom,
        };
        match lms {
            Lms::Canvas => book.find_canvas_columns(assignment)?,
            Lms::Moodle => book.find_moodle_columns()?,
        }
        Ok(book)
    }

    fn column(&self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.table[0]
            .iter()
            .position(|heading| is_wanted(&heading.trim().to_lowercase()))
    }

    /// An assignment that Canvas knows is headed `Name (1234)`. One that it does not gets a new column.
    fn find_canvas_columns(&mut self, assignment: &str) -> Result<(), String> {
        let id_column = self.column(|heading| heading == "id");
        self.id_column = id_column.ok_or("it has no column `ID`, as Canvas's export has")?;

        let wanted = assignment.to_lowercase();
        let known = self.column(|heading| {
            heading == wanted
                || heading
                    .rsplit_once(" (")
                    .is_some_and(|(name, _)| name == wanted)
        });
        self.grade_column = known.unwrap_or(self.table[0].len());
        if known.is_none() {
            for row in &mut self.table {
                row.push(String::new());
            }
            self.table[0][self.grade_column] = assignment.to_owned();
        }
        let possible = self
            .table
            .iter()
            .find(|row| row[0].trim() == POINTS_POSSIBLE);
        self.points = possible.and_then(|row| number(&row[self.grade_column]));
        Ok(())
    }

    /// Moodle translates its headings. In any language the grade stands just before the maximum
    /// grade, which is the last column with one positive number in every student's row.
    fn find_moodle_columns(&mut self) -> Result<(), String> {
        self.id_column = self.column(|heading| heading == "identifier").unwrap_or(0);
        self.maximum_column = self.column(|heading| MAXIMUM_HEADINGS.contains(&heading));

        // A title would pass for the headings of some other language, and the feedback be left out.
        let is_heading = |cell: &&String| MAXIMUM_HEADINGS.contains(&&*cell.trim().to_lowercase());
        if self.maximum_column.is_none()
            && let Some(heading) = self.table.iter().flatten().find(is_heading)
        {
            return Err(format!(
                "the heading `{}` is not in the first row; remove the rows above it",
                readable(heading.trim())
            ));
        }

        let maximum_in = |column: usize| {
            let students = self.table[1..]
                .iter()
                .filter(|row| !self.id_in(row).is_empty());
            let mut cells = students.map(|row| number(row.get(column)?));
            let first = cells.next()??;
            (first > 0.0 && cells.all(|cell| cell == Some(first))).then_some(first)
        };
        let by_name = self.column(|heading| ["grade", "성적"].contains(&heading));
        let by_place = || {
            (2..self.table[0].len())
                .rfind(|&column| maximum_in(column).is_some())
                .map(|column| column - 1)
        };
        let grade_column = by_name
            .or_else(by_place)
            .ok_or("it has no column of grades, as Moodle's grading worksheet has")?;

        self.points = maximum_in(self.maximum_column.unwrap_or(grade_column + 1));
        self.grade_column = grade_column;
        self.comment_column =
            self.column(|heading| heading.contains("feedback") || heading.contains("피드백"));
        Ok(())
    }

    /// Moodle's is a word and the number, such as `Participant 77`.
    fn id_in<'a>(&self, row: &'a [String]) -> &'a str {
        let cell = row[self.id_column].trim();
        match self.lms {
            Lms::Canvas => cell,
            Lms::Moodle => cell.trim_matches(|c: char| !c.is_ascii_digit()),
        }
    }

    /// Fails if the sheet states a maximum that cannot be read, since 100 would then be a guess.
    pub fn check_maximum(&self) -> Result<(), String> {
        match self.maximum_column {
            Some(column) if self.points.is_none() => Err(format!(
                "the worksheet's column `{}` does not hold one positive number for every student; \
                 mend it, or give --points",
                readable(&self.table[0][column])
            )),
            _ => Ok(()),
        }
    }

    /// Fails if a score would be lost or put in doubt, so that it is known before any grading.
    pub fn check_rows_for(&self, submissions: &[Submission]) -> Result<(), String> {
        let mut seen = HashMap::new();
        for submission in submissions {
            let id = id_of(submission)?;
            let name = readable(&submission.name);
            if let Some(other) = seen.insert(id, name.clone()) {
                return Err(format!("{other} and {name} have the same id"));
            }
            if !self.table[1..].iter().any(|row| self.id_in(row) == id) {
                return Err(format!(
                    "the worksheet has no row for {name}, whose id is {}",
                    readable(id)
                ));
            }
        }
        Ok(())
    }

    /// A student whom we could not grade keeps whatever the sheet had.
    pub(super) fn write(&self, report: &Report<'_>, out: &mut impl Write) -> io::Result<()> {
        let possible = report.points.or(self.points).unwrap_or(100.0);
        let graded: HashMap<&str, &Row<'_>> = report
            .rows
            .iter()
            .filter_map(|row| Some((id_of(row.submission).ok()?, row)))
            .collect();

        if self.has_bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        let mut sheet = WriterBuilder::new()
            .quote_style(QuoteStyle::NonNumeric)
            .from_writer(out);
        for original in &self.table {
            let mut cells = original.clone();
            if cells[0].trim() == POINTS_POSSIBLE && self.points.is_none() {
                cells[self.grade_column] = possible.to_string();
            }
            if let Some(row) = graded.get(self.id_in(original))
                && let Some(points) = report.points_of(&row.grade, possible)
            {
                cells[self.grade_column] = points.to_string();
                if let Some(column) = self.comment_column {
                    // Moodle shows a comment as HTML.
                    let feedback = text::feedback(&row.grade, report.locale);
                    cells[column] = maud::html! { pre { (feedback) } }.into_string();
                }
            }
            sheet.write_record(cells)?;
        }
        sheet.flush()
    }
}

fn id_of(submission: &Submission) -> Result<&str, String> {
    let id = submission
        .student
        .as_ref()
        .and_then(|student| student.id.as_deref());
    id.ok_or_else(|| {
        let name = readable(&submission.name);
        format!("{name} has no student id to match; give --layout canvas or --layout moodle")
    })
}

/// With a decimal point or a decimal comma.
fn number(cell: &str) -> Option<f64> {
    cell.trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
