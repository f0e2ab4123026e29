//! A task file, in TOML. It is a stored format: every later release must read versions 1 and 2 as this does.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, Deserializer};

use super::fields::FORMAT;
use super::{Task, TaskError, TaskFields};
use crate::generate::Generator;
use crate::judge::USUAL_MAX_SIDE;
use crate::text::{Region, decode, printable, printable_path, read_within};

/// Room for a thousand of the largest boards.
const MAX_BYTES: u64 = 16 << 20;

/// The template has a comment on each key. A key that the task leaves out keeps its example, commented out.
pub fn write(task: &Task) -> String {
    let problem = task.cases.spec.problem;
    let mut fields = TaskFields::from(task);
    fields
        .max_moves
        .take_if(|_| problem.max_moves == problem.base.max_moves());
    fields
        .max_side
        .take_if(|_| problem.max_side == USUAL_MAX_SIDE);

    // Each of these values is spelt in TOML as it is in JSON.
    let values = serde_json::json!(fields);
    let filled_in = |line: &str| {
        let (key, _) = line.trim_start_matches('#').split_once(" = ")?;
        let value = values.get(key).filter(|value| !value.is_null())?;
        Some(format!("{key} = {value:#}"))
    };
    let lines = include_str!("template.toml").lines();
    lines
        .map(|line| filled_in(line).unwrap_or_else(|| line.to_owned()) + "\n")
        .collect()
}

#[derive(Debug, thiserror::Error)]
pub enum TaskFileError {
    #[error("cannot read {}: {cause}", printable_path(path))]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}, {fault}", printable_path(path))]
    Invalid { path: PathBuf, fault: SyntaxFault },
}

/// What is wrong with a file's text.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", line.map(|line| format!("line {line}: ")).unwrap_or_default(), printable(cause, 600))]
pub struct SyntaxFault {
    line: Option<usize>,
    cause: String,
}

/// What `flags` give wins over the file.
pub fn open(path: &Path, flags: TaskFields) -> Result<Task, TaskFileError> {
    let path = path.to_owned();
    match read_within(&path, MAX_BYTES) {
        Err(cause) => Err(TaskFileError::Unreadable { path, cause }),
        Ok(bytes) => read(&decode(&bytes, Region::Korea), flags)
            .map_err(|fault| TaskFileError::Invalid { path, fault }),
    }
}

fn read(text: &str, flags: TaskFields) -> Result<Task, SyntaxFault> {
    let line_of = |span: Option<Range<usize>>| Some(text.get(..span?.start)?.split('\n').count());
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_of(error.span());
        let shown = line
            .and_then(|line| text.lines().nth(line - 1))
            .unwrap_or_default();
        let cause = format!("{}, in `{}`", error.message(), printable(shown.trim(), 60));
        SyntaxFault { line, cause }
    })?;
    let located = |error: TaskError| {
        let value = table.get_ref().get(error.key);
        let entry = value.and_then(|value| value.get_ref().get(error.index?));
        SyntaxFault {
            line: line_of(entry.or(value).map(|value| value.span())),
            cause: error.to_string(),
        }
    };

    // Before the keys, since a later format may have others.
    let Some(format) = table.get_ref().get("format") else {
        let cause = format_args!("is required; begin the file with `format = {FORMAT}`");
        return Err(located(TaskError::new("format", cause)));
    };
    let format = format
        .get_ref()
        .as_integer()
        .and_then(|number| number.as_str().parse::<u64>().ok());
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        let cause =
            format_args!("is {format}, which needs a newer marble-escape; this one reads {FORMAT}");
        return Err(located(TaskError::new("format", cause)));
    }

    let fields: TaskFields = serde_path_to_error::deserialize(Deserializer::from(table.clone()))
        .map_err(|error| SyntaxFault {
            line: line_of(error.inner().span()),
            cause: format!("`{}`: {}", error.path(), error.inner().message()),
        })?;
    // So that a stored task never depends on a default that may change.
    if fields.generator.is_none() && fields.format.is_some_and(|format| format.0 >= 2) {
        let newest = Generator::NEWEST.number();
        let cause = format_args!("is required; a new task has `generator = {newest}`");
        return Err(located(TaskError::new("generator", cause)));
    }
    flags.or(fields).check().map_err(located)
}
