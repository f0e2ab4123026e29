//! Canvas's gradebook export.

use super::plan::{Plan, Submitter, no_row};
use super::worksheet::{Number, Worksheet, folded};

/// The row under the headings, which is not a student.
const POINTS_POSSIBLE: &str = "Points Possible";

pub fn blank(submitters: &[Submitter<'_>], assignment: &str) -> Worksheet {
    let mut rows = vec![
        vec!["Student", "ID", "Section", assignment],
        vec![POINTS_POSSIBLE, "", "", ""],
    ];
    rows.extend(
        submitters
            .iter()
            .map(|submitter| vec![submitter.name, submitter.id, "", ""]),
    );
    Worksheet::of_rows(rows)
}

pub fn is_points_row(row: &[String]) -> bool {
    row.iter()
        .any(|cell| folded(cell).eq_ignore_ascii_case(POINTS_POSSIBLE))
}

/// An assignment that Canvas knows is headed `Name (1234)`. One that it does not gets a new column.
pub fn plan(
    sheet: &mut Worksheet,
    submitters: &[Submitter<'_>],
    assignment: &str,
) -> Result<Plan, String> {
    let id_column = sheet.column(|heading| heading == "id");
    let id_column = id_column.ok_or("it has no column `ID`, as Canvas's export has")?;

    let wanted = folded(assignment);
    let known = sheet.column(|heading| {
        heading == wanted
            || heading
                .rsplit_once(" (")
                .is_some_and(|(name, _)| name == wanted)
    });
    let grade_column = known.unwrap_or(sheet.headings().len());
    if known.is_none() {
        for row in &mut sheet.rows {
            row.push(String::new());
        }
        sheet.rows[0][grade_column] = assignment.to_owned();
    }

    let stated = sheet
        .rows
        .iter()
        .find(|row| is_points_row(row))
        .map(|row| row[grade_column].trim());
    let maximum = stated.filter(|cell| !cell.is_empty()).map(|cell| {
        Number::read(cell).ok_or(format!(
            "its {POINTS_POSSIBLE}, `{cell}`, is not one clear positive number"
        ))
    });
    let rows_of = |submitter: &Submitter<'_>| {
        let rows = sheet.find_rows(|row| row[id_column].trim() == submitter.id);
        Some(rows)
            .filter(|rows| !rows.is_empty())
            .ok_or_else(|| no_row(submitter.id))
    };
    Ok(Plan {
        grade_column,
        comment_column: None,
        maximum: maximum.transpose(),
        rows: submitters.iter().map(rows_of).collect(),
    })
}
