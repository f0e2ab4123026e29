//! Which rows and columns of a worksheet get the scores.

use super::worksheet::Number;

pub struct Plan {
    pub grade_column: usize,
    pub comment_column: Option<usize>,
    /// What the sheet says that the assignment is worth, or why that cannot be read.
    pub maximum: Result<Option<Number>, String>,
    /// For each submission, the rows that get its score, or why none does.
    pub rows: Vec<Result<Vec<usize>, String>>,
}

/// Who a submission's names say that it is from.
pub struct Submitter<'a> {
    pub id: &'a str,
    pub name: &'a str,
}

pub fn no_row(id: &str) -> String {
    format!("the worksheet has no row with the id {id}")
}
