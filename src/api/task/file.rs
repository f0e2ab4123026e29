//! A task file, in TOML. It is a stored format: every later release must read version 1 as this does.

use toml::de::{DeTable, Deserializer};

use super::{FORMAT, TaskError, TaskFields};
use crate::grading::Task;
use crate::judge::Problem;
use crate::text::printable;

/// A new task, with a comment on each key.
pub fn template(problem: Problem, seed: u64) -> String {
    include_str!("template.toml")
        .replace("problem = 13460", &format!("problem = {problem}"))
        .replace("seed = 0", &format!("seed = {seed}"))
}

/// What `flags` give wins over the file. An error names its line and its key.
pub fn read(text: &str, flags: TaskFields) -> Result<Task, String> {
    let on_line = |offset: Option<usize>, cause: &str| {
        let cause = printable(cause, 600);
        match offset.and_then(|offset| text.get(..offset)) {
            Some(before) => format!("line {}: {cause}", before.split('\n').count()),
            None => cause,
        }
    };
    let start = |error: &toml::de::Error| error.span().map(|span| span.start);

    let table = DeTable::parse(text).map_err(|error| {
        let line = start(&error)
            .and_then(|offset| text.get(..offset))
            .map(|before| before.matches('\n').count());
        let line = line
            .and_then(|line| text.lines().nth(line))
            .unwrap_or_default();
        on_line(
            start(&error),
            &format!("{}, in `{}`", error.message(), printable(line.trim(), 60)),
        )
    })?;
    let locate = |error: TaskError| {
        let value = table.get_ref().get(error.key);
        let entry = value.and_then(|value| value.get_ref().get(error.index?));
        on_line(
            entry.or(value).map(|value| value.span().start),
            &error.to_string(),
        )
    };

    // Before the keys, since a later format may have others.
    match table
        .get_ref()
        .get("format")
        .map(|value| value.get_ref().as_integer())
    {
        None => {
            return Err(format!(
                "`format` is required; begin the file with `format = {FORMAT}`"
            ));
        }
        Some(Some(number))
            if number
                .as_str()
                .parse()
                .is_ok_and(|number: u64| number > FORMAT) =>
        {
            let cause = format_args!(
                "is {number}, which needs a newer marble-escape; this one reads {FORMAT}"
            );
            return Err(locate(TaskError::new("format", cause)));
        }
        Some(_) => {}
    }

    let fields: TaskFields = serde_path_to_error::deserialize(Deserializer::from(table.clone()))
        .map_err(|error| {
            on_line(
                start(error.inner()),
                &format!("`{}`: {}", error.path(), error.inner().message()),
            )
        })?;
    flags.or(fields).check_with_cases().map_err(locate)
}
