//! A task file, in TOML. It is a stored format: every later release must read versions 1 and 2 as this does.

use toml::de::{DeTable, Deserializer};

use super::fields::FORMAT;
use super::{Task, TaskError, TaskFields};
use crate::generate::Generator;
use crate::judge::USUAL_MAX_SIDE;
use crate::text::printable;

/// The template has a comment on each key. A key that the task leaves out keeps its example, commented out.
pub fn write(task: &Task) -> String {
    let spec = task.cases.spec;
    let problem = spec.problem;
    let shown = |value: Option<u64>| value.map(|value| value.to_string());
    let values = [
        ("problem", Some(problem.base.to_string())),
        ("seed", Some(spec.seed.to_string())),
        ("generator", Some(spec.generator.number().to_string())),
        ("count", Some(task.cases.count.to_string())),
        ("scoring", Some(format!("{:?}", task.scoring.as_str()))),
        ("boards", boards(task)),
        (
            "max_moves",
            shown(
                problem
                    .max_moves
                    .filter(|_| problem.max_moves != problem.base.max_moves()),
            ),
        ),
        (
            "max_side",
            (problem.max_side != USUAL_MAX_SIDE).then(|| problem.max_side.to_string()),
        ),
        ("points", task.points.map(|points| points.to_string())),
        ("language", task.language.map(|id| format!("{id:?}"))),
        ("time_limit_ms", shown(task.time_limit_ms)),
        ("memory_limit_mb", shown(task.memory_limit_mb)),
    ];
    let filled_in = |line: &str| {
        let (key, _) = line.trim_start_matches('#').split_once(" = ")?;
        let (_, value) = values.iter().find(|(known, _)| *known == key)?;
        Some(format!("{key} = {}", value.as_ref()?))
    };
    let lines = include_str!("template.toml").lines();
    lines
        .map(|line| filled_in(line).unwrap_or_else(|| line.to_owned()) + "\n")
        .collect()
}

fn boards(task: &Task) -> Option<String> {
    let boards = task.cases.boards.iter();
    let lines: String = boards
        .map(|board| format!("    {:?},\n", board.draw(board.start())))
        .collect();
    (!lines.is_empty()).then(|| format!("[\n{lines}]"))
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
    // So that a stored task never depends on a default that may change.
    if fields.generator.is_none() && fields.format.is_some_and(|format| format.0 >= 2) {
        return Err(format!(
            "`generator` is required; a new task has `generator = {}`",
            Generator::NEWEST.number()
        ));
    }
    flags.or(fields).check().map_err(locate)
}
