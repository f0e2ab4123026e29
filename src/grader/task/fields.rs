//! The keys of a task, which requests, task files and flags all share.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::{CaseList, Scoring, Task};
use crate::fields::{BoardField, Whole, boards_schema, problem_schema};
use crate::generate::Generator;
use crate::grader::program::LANGUAGES;
use crate::judge::Problem;

pub const FORMAT: u64 = 2;
const MAX_BOARDS: usize = 1000;

/// A task as it is written: in a request, in a file, or as flags.
#[derive(Clone, Default, Deserialize, Serialize, ToSchema, clap::Args)]
#[serde(deny_unknown_fields, expecting = "an object")]
#[schema(as = Task, description = "Everything that decides a score.")]
pub struct TaskFields {
    /// The version of this format.
    #[arg(skip)]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 2)]
    pub format: Option<Whole>,

    /// 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P", required_unless_present = "task")]
    #[schema(schema_with = problem_schema, required = true)]
    pub problem: Option<Problem>,

    /// It decides the generated cases, on every machine and in every later release
    #[arg(long, value_name = "S")]
    #[schema(value_type = u64, maximum = 9007199254740991_u64)]
    pub seed: Option<Whole>,

    /// The version of what a seed generates [default: 3, and 2 in a task of format 1]
    #[arg(long, value_name = "VERSION")]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 3)]
    pub generator: Option<Generator>,

    /// How many cases to generate; a smaller suite is the start of a larger one [default: 100]
    #[arg(long, value_name = "N")]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991_u64)]
    pub count: Option<Whole>,

    #[arg(skip)]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = boards_schema, required = false)]
    pub boards: Option<OwnBoards>,

    /// Another move limit than the problem's, from 1 to 60
    #[arg(long, value_name = "N")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 60)]
    pub max_moves: Option<Whole>,

    /// The most rows or columns that a case has, from 10 to 64 [default: 10]
    #[arg(long, value_name = "N")]
    #[schema(value_type = Option<u64>, minimum = 10, maximum = 64)]
    pub max_side: Option<Whole>,

    /// How a score is made [default: balanced]
    #[arg(long, value_enum)]
    pub scoring: Option<Scoring>,

    // A request may not set the rest.
    /// What a score of 100 is worth [default: the worksheet's maximum, else 100]
    #[arg(long, value_name = "N")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub points: Option<f64>,

    /// For the sources that it fits, in place of what the extension suggests
    #[arg(long, value_name = "ID", value_parser = LANGUAGES.each_ref().map(|language| language.id))]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub language: Option<String>,

    /// CPU time for one case, in every language [default: Baekjoon's for each]
    #[arg(long, value_name = "MS")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore, value_type = Option<u64>)]
    pub time_limit_ms: Option<Whole>,

    /// Peak resident memory, in every language [default: Baekjoon's for each]
    #[arg(long, value_name = "MB")]
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore, value_type = Option<u64>)]
    pub memory_limit_mb: Option<Whole>,
}

/// With every default filled in, so that it means the same task in any later release.
impl From<&Task> for TaskFields {
    fn from(task: &Task) -> Self {
        let CaseList {
            spec,
            count,
            boards,
        } = &task.cases;
        let boards: Vec<_> = boards.iter().cloned().map(Ok).map(BoardField).collect();
        Self {
            format: Some(Whole(FORMAT)),
            problem: Some(spec.problem.base),
            seed: Some(Whole(spec.seed)),
            generator: Some(spec.generator),
            count: Some(Whole(*count as u64)),
            boards: (!boards.is_empty()).then_some(OwnBoards(boards)),
            max_moves: spec.problem.max_moves.map(Whole),
            max_side: Some(Whole(spec.problem.max_side as u64)),
            scoring: Some(task.scoring),
            points: task.points,
            language: task.language.map(|language| language.id.to_owned()),
            time_limit_ms: task.time_limit_ms.map(Whole),
            memory_limit_mb: task.memory_limit_mb.map(Whole),
        }
    }
}

/// A task that names its generator. Outputs belong to one exact suite, so no default will do for them.
#[derive(Serialize)]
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
}

/// Not a plain `Vec`, so that millions of entries are refused before they take memory.
#[derive(Clone, Serialize)]
pub struct OwnBoards(pub(super) Vec<BoardField>);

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
