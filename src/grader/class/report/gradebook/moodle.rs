//! Moodle's offline grading worksheet. Moodle translates every heading, but keeps their order:
//! identifier, full name, ..., group, ..., grade, maximum grade, ..., feedback comments.

use unicode_normalization::UnicodeNormalization;

use super::error::{Unmatched, WorksheetError};
use super::plan::{Plan, Submitter};
use super::worksheet::{Number, Worksheet};

const NAME_HEADINGS: [&str; 2] = ["full name", "이름"];
const GROUP_HEADINGS: [&str; 3] = ["group", "그룹", "모둠"];
const GRADE_HEADINGS: [&str; 2] = ["grade", "성적"];
const MAXIMUM_HEADINGS: [&str; 2] = ["maximum grade", "최고 성적"];
const SCALE_HEADINGS: [&str; 2] = ["scale", "척도"];
const COMMENT_WORDS: [&str; 7] = [
    "feedback",
    "피드백",
    "comment",
    "coment",
    "kommentar",
    "コメント",
    "评语",
];

pub fn plan(sheet: &Worksheet, submitters: &[Submitter<'_>]) -> Result<Plan, WorksheetError> {
    let students = Students {
        sheet,
        id_column: sheet.column(|heading| heading == "identifier").unwrap_or(0),
    };
    let named_maximum = sheet.column(|heading| MAXIMUM_HEADINGS.contains(&heading));

    // A title of many cells would pass for the headings of some other language, and the feedback be left out.
    let is_heading = |cell: &&String| MAXIMUM_HEADINGS.contains(&&*cell.trim().to_lowercase());
    if named_maximum.is_none()
        && let Some(heading) = sheet.rows.iter().flatten().find(is_heading)
    {
        return Err(WorksheetError::MisplacedHeading(heading.trim().to_owned()));
    }
    if sheet
        .column(|heading| SCALE_HEADINGS.contains(&heading))
        .is_some()
    {
        return Err(WorksheetError::Scale);
    }

    // The maximum is the last column with one positive number in every student's row.
    let by_place =
        || (2..sheet.headings().len()).rfind(|&column| students.constant_in(column).is_some());
    let grade_column = sheet
        .column(|heading| GRADE_HEADINGS.contains(&heading))
        .or_else(|| Some(by_place()? - 1))
        .ok_or(WorksheetError::NoGradeColumn)?;

    let maximum = match named_maximum {
        None => students
            .constant_in(grade_column + 1)
            .ok_or(WorksheetError::NoMaximum),
        Some(column) => students
            .constant_in(column)
            .ok_or_else(|| WorksheetError::UnclearMaximumColumn(sheet.headings()[column].clone())),
    };

    let name_column = students.name_column(grade_column);
    let group_column = students.group_column(submitters, name_column, grade_column);
    let rows_of = |submitter| students.rows_of(submitter, name_column, group_column);
    Ok(Plan {
        grade_column,
        comment_column: sheet
            .column(|heading| COMMENT_WORDS.iter().any(|word| heading.contains(word))),
        maximum,
        rows: submitters.iter().map(rows_of).collect(),
    })
}

/// Moodle writes back the comment of every row that it is given, without its formatting.
pub fn keep_only_ours(rows: &mut Vec<Vec<String>>, graded_rows: &[usize]) {
    let numbered = rows.drain(..).enumerate();
    let kept = numbered.filter(|(index, _)| *index == 0 || graded_rows.contains(index));
    *rows = kept.map(|(_, row)| row).collect();
}

struct Students<'a> {
    sheet: &'a Worksheet,
    id_column: usize,
}

impl Students<'_> {
    /// The number in a cell such as `Participant 77`. Empty in a row that is no student's.
    fn id_in<'r>(&self, row: &'r [String]) -> &'r str {
        row[self.id_column].trim_matches(|c: char| !c.is_ascii_digit())
    }

    fn constant_in(&self, column: usize) -> Option<Number> {
        let rows = self.sheet.rows[1..]
            .iter()
            .filter(|row| !self.id_in(row).is_empty());
        let mut numbers = rows.map(|row| Number::read(row.get(column)?));
        let first = numbers.next()??;
        numbers
            .all(|number| number.is_some_and(|number| number.value == first.value))
            .then_some(first)
    }

    fn name_column(&self, grade_column: usize) -> Option<usize> {
        let is_in_a_known_language = self
            .sheet
            .column(|heading| GRADE_HEADINGS.contains(&heading))
            .is_some();
        let by_place = Some(self.id_column + 1)
            .filter(|&column| !is_in_a_known_language && column < grade_column);
        self.sheet
            .column(|heading| NAME_HEADINGS.contains(&heading))
            .or(by_place)
    }

    /// In another language, it is the column between the names and the grades that names most submitters.
    fn group_column(
        &self,
        submitters: &[Submitter<'_>],
        name_column: Option<usize>,
        grade_column: usize,
    ) -> Option<usize> {
        let named_in = |column: usize| {
            let is_named =
                |submitter: &&Submitter<'_>| !self.rows_with(column, submitter.name).is_empty();
            submitters.iter().filter(is_named).count()
        };
        let by_contents =
            || (name_column? + 1..grade_column).max_by_key(|&column| named_in(column));
        self.sheet
            .column(|heading| GROUP_HEADINGS.contains(&heading))
            .or_else(by_contents)
    }

    fn rows_with(&self, column: usize, name: &str) -> Vec<usize> {
        let name = plain(name);
        self.sheet.find_rows(|row| {
            !name.is_empty() && !self.id_in(row).is_empty() && plain(&row[column]) == name
        })
    }

    /// The number in a team's folder is the team's, and may be some other participant's too.
    fn rows_of(
        &self,
        submitter: &Submitter<'_>,
        name_column: Option<usize>,
        group_column: Option<usize>,
    ) -> Result<Vec<usize>, Unmatched> {
        let members = group_column.map(|column| self.rows_with(column, submitter.name));
        if let Some(members) = members.filter(|members| !members.is_empty()) {
            return Ok(members);
        }

        let id = submitter.id.ok_or(Unmatched::NoGroup)?;
        let rows = self.sheet.find_rows(|row| self.id_in(row) == id);
        let row = &self.sheet.rows[*rows
            .first()
            .ok_or_else(|| Unmatched::NoRow(id.to_owned()))?];
        // Under blind marking a folder is named as the identifier is, and the sheet has no names.
        let is_blind = plain(&row[self.id_column]) == plain(&format!("{} {id}", submitter.name));
        match name_column {
            _ if is_blind => Ok(rows),
            Some(column) if !is_same_person(submitter.name, &row[column]) => {
                Err(Unmatched::AnotherName {
                    id: id.to_owned(),
                    name: row[column].clone(),
                })
            }
            None if group_column.is_some() => Err(Unmatched::NoGroup),
            _ => Ok(rows),
        }
    }
}

/// A download that was filtered by group has `Group-` before each name.
fn is_same_person(in_folder: &str, in_sheet: &str) -> bool {
    let in_folder = plain(in_folder);
    let rest = in_folder.strip_suffix(&plain(in_sheet));
    rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('-'))
}

/// A name without what Moodle changes or drops when it makes a folder's name of it.
fn plain(name: &str) -> String {
    let is_kept = |c: &char| !c.is_whitespace() && !r#"_&<>"`|':/\?*"#.contains(*c);
    name.nfc()
        .filter(is_kept)
        .flat_map(char::to_lowercase)
        .collect()
}
