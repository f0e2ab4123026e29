//! Why a worksheet cannot be used, or has no place for one score.

use crate::text::readable;

#[derive(Clone, Debug, thiserror::Error)]
pub enum WorksheetError {
    #[error("it is empty")]
    Empty,
    #[error("line {0} has more cells than there are headings")]
    RowTooLong(u64),
    #[error("the heading `{}` is not in the first row; remove the rows above it", readable(.0))]
    MisplacedHeading(String),
    #[error("it has no column `ID`, as Canvas's export has")]
    NoIdColumn,
    #[error("it has no column of grades, as Moodle's grading worksheet has")]
    NoGradeColumn,
    #[error("it has no assignment; make one in Canvas, and export the gradebook again")]
    NoAssignments,
    #[error("say which of its assignments gets the scores with --assignment: {}", list(.0))]
    AssignmentNeeded(Vec<String>),
    #[error("it has no assignment `{}`; it has {}", readable(wanted), list(known))]
    UnknownAssignment { wanted: String, known: Vec<String> },
    #[error("it states no maximum for the assignment; export it again, or give --points")]
    NoMaximum,
    #[error("its Points Possible, `{}`, is not one clear positive number; mend it, or give --points", readable(.0))]
    UnclearPointsPossible(String),
    #[error("its column `{}` does not hold one positive number for every student; mend it, or give --points", readable(.0))]
    UnclearMaximumColumn(String),
    #[error(
        "the assignment is graded by a scale, which takes no numbers; set its grade type to Point, and export the worksheet again"
    )]
    Scale,
    #[error(
        "its maximum is {maximum}, and Moodle skips a grade above that; lower the {points} points, or raise the maximum"
    )]
    PointsAboveMaximum { points: f64, maximum: f64 },
    #[error("{} has no student id to match; give --layout canvas or --layout moodle", readable(.0))]
    NoStudentId(String),
    #[error(
        "the id of {} is anonymous or not Canvas's own, and would be taken for another user's; \
         download the submissions with anonymous grading off, or use --report csv",
        readable(.0)
    )]
    AnonymousId(String),
}

/// Why a submission's score goes into no row.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unmatched {
    #[error("the worksheet has no row with the id {}", readable(.0))]
    NoRow(String),
    #[error(
        "the worksheet's row with the id {} is that of {}",
        readable(id),
        readable(name)
    )]
    AnotherName { id: String, name: String },
    #[error("no group in the worksheet has that name")]
    NoGroup,
    #[error(
        "its file name may be that of user {0} or of user {1}; take the other number out of it"
    )]
    TwoIds(String, String),
    #[error("{} lead to the same row", readable(&.0.join(" and ")))]
    SharedRow(Vec<String>),
}

fn list(headings: &[String]) -> String {
    let quoted = headings
        .iter()
        .map(|heading| format!("`{}`", readable(heading)));
    quoted.collect::<Vec<_>>().join(", ")
}
