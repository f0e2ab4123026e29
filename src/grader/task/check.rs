//! Checks a task's fields, and fills in the defaults.

use std::fmt;
use std::ops::RangeInclusive;

use super::fields::FORMAT;
use super::{CaseList, Scoring, Task, TaskFields};
use crate::fields::{BoardField, Whole};
use crate::generate::Generator;
use crate::grader::program::{LANGUAGES, Language};
use crate::grader::suite::{CASES_AROUND_THE_LIMIT, DEFAULT_CASES, SuiteSpec};
use crate::judge::{ProblemSpec, USUAL_MAX_SIDE};
use crate::puzzle::{Board, BoardError};
use crate::text::printable;

const MAX_POINTS: f64 = 1e6;
const MOVE_LIMITS: RangeInclusive<u64> = 1..=60;
const SIDE_LIMITS: RangeInclusive<u64> = USUAL_MAX_SIDE as u64..=64;
const RESOURCE_LIMITS: RangeInclusive<u64> = 1..=u32::MAX as u64;

/// What is wrong with a task, and where.
#[derive(Debug)]
pub struct TaskError {
    pub key: &'static str,
    /// The place in `boards`, from 0.
    pub index: Option<usize>,
    cause: String,
}

impl TaskError {
    pub fn new(key: &'static str, cause: impl fmt::Display) -> Self {
        Self {
            key,
            index: None,
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for TaskError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, index, cause } = self;
        match index {
            Some(index) => write!(f, "`{key}[{index}]`: {cause}"),
            None => write!(f, "`{key}` {cause}"),
        }
    }
}

impl TaskFields {
    pub fn check(&self) -> Result<Task, TaskError> {
        let default_generator = match within("format", self.format, 1..=FORMAT)? {
            Some(1) => Generator::V2,
            _ => Generator::NEWEST,
        };
        let required = |key| TaskError::new(key, "is required");
        let mut problem = ProblemSpec::from(self.problem.ok_or_else(|| required("problem"))?);
        problem.max_moves = within("max_moves", self.max_moves, MOVE_LIMITS)?.or(problem.max_moves);
        if let Some(side) = within("max_side", self.max_side, SIDE_LIMITS)? {
            problem.max_side = side as usize;
        }

        let count =
            usize::try_from(self.count.map_or(DEFAULT_CASES, u64::from)).unwrap_or(usize::MAX);
        if problem.max_moves != problem.base.max_moves()
            && (1..CASES_AROUND_THE_LIMIT).contains(&count)
        {
            let cause = format!(
                "must be at least {CASES_AROUND_THE_LIMIT}, to test `max_moves` from both sides"
            );
            return Err(TaskError::new("count", cause));
        }
        if self
            .points
            .is_some_and(|points| !(points > 0.0 && points <= MAX_POINTS))
        {
            return Err(TaskError::new(
                "points",
                format_args!("must be above 0 and up to {MAX_POINTS}"),
            ));
        }

        let seed = self.seed.ok_or_else(|| required("seed"))?.0;
        let spec = SuiteSpec::new(problem, self.generator.unwrap_or(default_generator), seed);
        let boards = self.own_boards(problem.max_side)?;
        if count == 0 && boards.is_empty() {
            let cause = "must be at least 1, unless there are `boards`";
            return Err(TaskError::new("count", cause));
        }
        Ok(Task {
            cases: CaseList {
                spec,
                count,
                boards,
            },
            scoring: self.scoring.unwrap_or(Scoring::Balanced),
            points: self.points,
            language: self.language.as_deref().map(language).transpose()?,
            time_limit_ms: within("time_limit_ms", self.time_limit_ms, RESOURCE_LIMITS)?,
            memory_limit_mb: within("memory_limit_mb", self.memory_limit_mb, RESOURCE_LIMITS)?,
        })
    }

    fn own_boards(&self, max_side: usize) -> Result<Vec<Board>, TaskError> {
        let checked = |(index, BoardField(board)): (usize, &BoardField)| {
            let cause = match board {
                Ok(board) if board.rows().max(board.cols()) <= max_side => return Ok(board.clone()),
                Ok(board) => format!(
                    "it is {} by {}, but `max_side` is {max_side}",
                    board.rows(),
                    board.cols()
                ),
                // A fault's own line would count from the board's start, and not the file's.
                Err(BoardError::Invalid { faults, .. }) => faults
                    .iter()
                    .map(|fault| &*fault.message)
                    .collect::<Vec<_>>()
                    .join("; "),
                Err(error) => error.to_string(),
            };
            Err(TaskError {
                key: "boards",
                index: Some(index),
                cause,
            })
        };
        self.boards
            .iter()
            .flat_map(|boards| &boards.0)
            .enumerate()
            .map(checked)
            .collect()
    }
}

fn within(
    key: &'static str,
    value: Option<Whole>,
    range: RangeInclusive<u64>,
) -> Result<Option<u64>, TaskError> {
    let (least, most) = range.clone().into_inner();
    match value.map(u64::from) {
        Some(number) if !range.contains(&number) => Err(TaskError::new(
            key,
            format_args!("must be {least} to {most}, not {number}"),
        )),
        number => Ok(number),
    }
}

fn language(given: &str) -> Result<&'static Language, TaskError> {
    Language::with_id(given).ok_or_else(|| {
        let ids = LANGUAGES.each_ref().map(|language| language.id).join(", ");
        TaskError::new(
            "language",
            format_args!("must be one of {ids}, not \"{}\"", printable(given, 40)),
        )
    })
}
