//! A task as JSON, with its defaults filled in. It reads back as the same task.

use serde::Serialize;

use super::Task;
use super::fields::FORMAT;
use crate::puzzle::Board;

#[derive(Serialize)]
pub struct TaskView {
    format: u64,
    problem: u32,
    seed: u64,
    generator: u64,
    count: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boards: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_moves: Option<u64>,
    max_side: usize,
    scoring: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_limit_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory_limit_mb: Option<u64>,
}

impl From<&Task> for TaskView {
    fn from(task: &Task) -> Self {
        let spec = task.cases.spec;
        Self {
            format: FORMAT,
            problem: spec.problem.base.number(),
            seed: spec.seed,
            generator: spec.generator.number(),
            count: task.cases.count,
            boards: task.cases.boards.iter().map(Board::to_string).collect(),
            max_moves: spec.problem.max_moves,
            max_side: spec.problem.max_side,
            scoring: task.scoring.as_str(),
            points: task.points,
            language: task.language,
            time_limit_ms: task.time_limit_ms,
            memory_limit_mb: task.memory_limit_mb,
        }
    }
}
