//! Which rows and columns of a worksheet get the scores.

use super::error::{Unmatched, WorksheetError};
use super::worksheet::Number;

pub struct Plan {
    pub grade_column: usize,
    pub comment_column: Option<usize>,
    /// What the sheet says that the assignment is worth, or why that cannot be read.
    pub maximum: Result<Number, WorksheetError>,
    /// For each submission, the rows that get its score, or why none does.
    pub rows: Vec<Result<Vec<usize>, Unmatched>>,
}

/// Who a submission's names say that it is from.
pub struct Submitter<'a> {
    /// Moodle's default group has none.
    pub id: Option<&'a str>,
    /// What the id would be if the names were read in another way.
    pub other_id: Option<&'a str>,
    pub name: &'a str,
}
