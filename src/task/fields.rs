//! Checks a task's fields, whether they come from flags, a file or a request, and fills in the
//! defaults.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::{CaseList, Scoring, Task};
use crate::fields::{BoardField, ProblemField, Whole, boards_schema, problem_schema};
use crate::generate::{CASES_AROUND_THE_LIMIT, DEFAULT_CASES, Generator, SuiteSpec};
use crate::judge::{ProblemSpec, USUAL_MAX_SIDE};
use crate::program::{LANGUAGES, Language};
use crate::puzzle::{Board, BoardError};
use crate::text::printable;

pub const FORMAT: u64 = 2;
const MAX_POINTS: f64 = 1e6;
const MAX_BOARDS: usize = 1000;
const MOVE_LIMITS: RangeInclusive<u64> = 1..=60;
const SIDE_LIMITS: RangeInclusive<u64> = USUAL_MAX_SIDE as u64..=64;
const RESOURCE_LIMITS: RangeInclusive<u64> = 1..=u32::MAX as u64;

/// Everything that decides a score.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
#[schema(as = Task)]
pub struct TaskFields {
    /// The version of this format.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 2)]
    pub format: Option<Whole>,
    #[schema(schema_with = problem_schema, required = true)]
    pub problem: Option<ProblemField>,
    /// The same task gives the same cases on every machine and in every later release.
    #[schema(value_type = u64, maximum = 9007199254740991_u64)]
    pub seed: Option<Whole>,
    /// The version of what a seed generates. The default is 3, and 2 in a task of format 1.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 3)]
    pub generator: Option<Generator>,
    /// Generated cases. It may be 0 if there are `boards`.
    #[schema(value_type = Option<u64>, default = 100, maximum = 9007199254740991_u64)]
    pub count: Option<Whole>,
    #[schema(schema_with = boards_schema, required = false)]
    pub boards: Option<OwnBoards>,
    /// Another move limit than the problem's.
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 60)]
    pub max_moves: Option<Whole>,
    /// The most rows or columns that a case has.
    #[schema(value_type = Option<u64>, default = 10, minimum = 10, maximum = 64)]
    pub max_side: Option<Whole>,
    /// The default is `balanced`.
    pub scoring: Option<Scoring>,

    // A request may not set these.
    #[schema(ignore)]
    pub points: Option<f64>,
    #[schema(ignore)]
    pub language: Option<String>,
    #[schema(ignore, value_type = Option<u64>)]
    pub time_limit_ms: Option<Whole>,
    #[schema(ignore, value_type = Option<u64>)]
    pub memory_limit_mb: Option<Whole>,
}

/// A task that names its generator. Outputs belong to one exact suite, so no default will do for them.
pub struct ExactTask(pub TaskFields);

impl<'a> Deserialize<'a> for ExactTask {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = TaskFields::deserialize(deserializer)?;
        match fields.generator {
            Some(_) => Ok(Self(fields)),
            None => Err(Error::missing_field("generator")),
        }
    }
}

impl PartialSchema for ExactTask {
    fn schema() -> RefOr<Schema> {
        let mut schema = TaskFields::schema();
        if let RefOr::T(Schema::Object(task)) = &mut schema {
            let generator = ObjectBuilder::new()
                .schema_type(Type::Integer)
                .minimum(Some(1))
                .maximum(Some(Generator::NEWEST.number()));
            task.properties.insert("generator".into(), generator.into());
            task.required.push("generator".into());
            task.description = Some("A task that names its generator.".into());
        }
        schema
    }
}

impl ToSchema for ExactTask {}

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
    /// Takes from `other` whatever this leaves out.
    pub fn or(self, other: Self) -> Self {
        Self {
            format: self.format.or(other.format),
            problem: self.problem.or(other.problem),
            seed: self.seed.or(other.seed),
            generator: self.generator.or(other.generator),
            count: self.count.or(other.count),
            boards: self.boards.or(other.boards),
            max_moves: self.max_moves.or(other.max_moves),
            max_side: self.max_side.or(other.max_side),
            scoring: self.scoring.or(other.scoring),
            points: self.points.or(other.points),
            language: self.language.or(other.language),
            time_limit_ms: self.time_limit_ms.or(other.time_limit_ms),
            memory_limit_mb: self.memory_limit_mb.or(other.memory_limit_mb),
        }
    }

    pub fn check(&self) -> Result<Task, TaskError> {
        let default_generator = match within("format", self.format, 1..=FORMAT)? {
            Some(1) => Generator::V2,
            _ => Generator::NEWEST,
        };
        let required = |key| TaskError::new(key, "is required");
        let mut problem = ProblemSpec::from(self.problem.ok_or_else(|| required("problem"))?.0);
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

        let spec = SuiteSpec {
            problem,
            seed: self.seed.ok_or_else(|| required("seed"))?.0,
            generator: self.generator.unwrap_or(default_generator),
        };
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
            language: self.language.as_deref().map(language_id).transpose()?,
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

fn language_id(given: &str) -> Result<&'static str, TaskError> {
    Language::with_id(given)
        .map(|language| language.id)
        .ok_or_else(|| {
            let ids = LANGUAGES.each_ref().map(|language| language.id).join(", ");
            TaskError::new(
                "language",
                format_args!("must be one of {ids}, not \"{}\"", printable(given, 40)),
            )
        })
}

/// Not a plain `Vec`, so that millions of entries are refused before they take memory.
pub struct OwnBoards(Vec<BoardField>);

impl<'a> Deserialize<'a> for OwnBoards {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for OwnBoards {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of boards")
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut boards: S) -> Result<Self, S::Error> {
        while let Some(board) = boards.next_element()? {
            if self.0.len() == MAX_BOARDS {
                return Err(Error::custom(format_args!(
                    "there are over {MAX_BOARDS} boards"
                )));
            }
            self.0.push(board);
        }
        Ok(self)
    }
}
