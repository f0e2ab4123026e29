//! Canvas's gradebook export.

use super::error::{Unmatched, WorksheetError};
use super::plan::{Plan, Submitter};
use super::worksheet::{Number, Worksheet, folded};

/// The headings of the columns that say who a student is.
const IDENTITY_HEADINGS: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
];

pub fn plan(
    sheet: &Worksheet,
    submitters: &[Submitter<'_>],
    assignment: Option<&str>,
) -> Result<Plan, WorksheetError> {
    let id_column = sheet
        .column(|heading| heading == "id")
        .ok_or(WorksheetError::NoIdColumn)?;
    let grade_column = grade_column(sheet, assignment)?;

    let points_row = sheet.rows.iter().find(|row| is_points_row(row));
    let maximum = match points_row.map(|row| row[grade_column].trim()) {
        None | Some("") => Err(WorksheetError::NoMaximum),
        Some(cell) => {
            Number::read(cell).ok_or_else(|| WorksheetError::UnclearPointsPossible(cell.to_owned()))
        }
    };

    let rows_with = |id: &str| sheet.find_rows(|row| row[id_column].trim() == id);
    let rows_of = |submitter: &Submitter<'_>| {
        let id = submitter.id.unwrap_or_default();
        if let Some(other) = submitter
            .other_id
            .filter(|other| !rows_with(other).is_empty())
        {
            return Err(Unmatched::TwoIds(id.to_owned(), other.to_owned()));
        }
        Some(rows_with(id))
            .filter(|rows| !rows.is_empty())
            .ok_or_else(|| Unmatched::NoRow(id.to_owned()))
    };
    Ok(Plan {
        grade_column,
        comment_column: None,
        maximum,
        rows: submitters.iter().map(rows_of).collect(),
    })
}

/// Canvas takes every cell that differs from its gradebook for a change, so any other cell would undo
/// what was entered since the export.
pub fn keep_only_ours(rows: &mut Vec<Vec<String>>, grade_column: usize, graded_rows: &[usize]) {
    let is_ours = |column: usize| {
        column == grade_column || IDENTITY_HEADINGS.contains(&&*folded(&rows[0][column]))
    };
    let columns: Vec<_> = (0..rows[0].len())
        .filter(|&column| is_ours(column))
        .collect();

    let numbered = rows.iter().enumerate();
    let kept = numbered
        .filter(|&(index, row)| index == 0 || is_points_row(row) || graded_rows.contains(&index));
    *rows = kept
        .map(|(_, row)| columns.iter().map(|&column| row[column].clone()).collect())
        .collect();
}

/// The row under the headings, which is not a student.
fn is_points_row(row: &[String]) -> bool {
    row.iter().any(|cell| folded(cell) == "points possible")
}

/// Canvas would import any other heading than an assignment's as a new assignment.
fn grade_column(sheet: &Worksheet, assignment: Option<&str>) -> Result<usize, WorksheetError> {
    let headings = sheet.headings();
    let named = |columns: &[usize]| {
        columns
            .iter()
            .map(|&column| headings[column].trim().to_owned())
            .collect()
    };
    let mut columns: Vec<_> = (0..headings.len()).collect();
    columns.retain(|&column| assignment_name(&folded(&headings[column])).is_some());
    if columns.is_empty() {
        return Err(WorksheetError::NoAssignments);
    }

    if let Some(assignment) = assignment {
        let known = named(&columns);
        let wanted = folded(assignment);
        columns.retain(|&column| {
            let heading = folded(&headings[column]);
            heading == wanted || assignment_name(&heading) == Some(&wanted)
        });
        if columns.is_empty() {
            let wanted = assignment.to_owned();
            return Err(WorksheetError::UnknownAssignment { wanted, known });
        }
    }
    match columns[..] {
        [column] => Ok(column),
        _ => Err(WorksheetError::AssignmentNeeded(named(&columns))),
    }
}

/// An assignment is headed `Name (1234)`.
fn assignment_name(heading: &str) -> Option<&str> {
    let (name, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| name.trim_end())
}
