//! The flags that say which task is meant: a file, the task's keys, or both.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use super::failure::{Failure, warn};
use super::flags::whole;
use crate::fields::{MAX_WHOLE, ProblemField, Whole};
use crate::generate::Generator;
use crate::judge::Problem;
use crate::program::LANGUAGES;
use crate::task::{Scoring, Task, TaskFields, file};
use crate::text::{Region, decode, printable_path};

/// Room for a thousand of the largest boards.
const MAX_FILE_BYTES: u64 = 16 << 20;
/// A suite is held in memory. This is a thousand times the usual one.
const MAX_COUNT: usize = 100_000;

#[derive(clap::Args)]
#[command(next_help_heading = "The task")]
pub struct TaskFlags {
    /// A task file, as `marble-escape task` prints one; a flag beside it wins
    #[arg(long = "task", id = "task", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P", required_unless_present = "task")]
    problem: Option<Problem>,
    /// It decides the generated cases, on every machine and in every later release [default: a random one]
    #[arg(long, value_name = "S", value_parser = whole(0))]
    seed: Option<u64>,
    /// The version of what a seed generates [default: 3]
    #[arg(long, value_name = "VERSION", value_parser = generator)]
    generator: Option<Generator>,
    /// How many cases to generate, up to 100,000; a smaller suite is the start of a larger one [default: 100]
    #[arg(long, value_name = "N", value_parser = whole(0))]
    count: Option<u64>,
    /// Another move limit than the problem's, from 1 to 60
    #[arg(long, value_name = "N")]
    max_moves: Option<u64>,
    /// The most rows or columns that a case has, from 10 to 64 [default: 10]
    #[arg(long, value_name = "N")]
    max_side: Option<u64>,
    /// How a score is made [default: balanced]
    #[arg(long, value_enum)]
    scoring: Option<Scoring>,
    /// What a score of 100 is worth [default: the worksheet's maximum, else 100]
    #[arg(long, value_name = "N")]
    points: Option<f64>,
    /// For the sources that it fits, in place of what the extension suggests
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(LANGUAGES.iter().map(|language| language.id)))]
    language: Option<String>,
    /// CPU time for one case, in every language [default: Baekjoon's for each]
    #[arg(long, value_name = "MS")]
    time_limit_ms: Option<u64>,
    /// Peak resident memory, in every language [default: Baekjoon's for each]
    #[arg(long, value_name = "MB")]
    memory_limit_mb: Option<u64>,
}

impl TaskFlags {
    /// Whether the same command gives the same cases again.
    pub fn has_seed(&self) -> bool {
        self.file.is_some() || self.seed.is_some()
    }

    pub fn task(&self) -> Result<Task, Failure> {
        let task = self.read()?;
        match task.cases.count {
            ..=MAX_COUNT => Ok(task),
            count => Err(Failure::usage(format_args!(
                "`count` must be at most {MAX_COUNT}, not {count}"
            ))),
        }
    }

    fn read(&self) -> Result<Task, Failure> {
        let mut flags = TaskFields {
            format: None,
            problem: self.problem.map(ProblemField),
            seed: self.seed.map(Whole),
            generator: self.generator,
            count: self.count.map(Whole),
            boards: None,
            max_moves: self.max_moves.map(Whole),
            max_side: self.max_side.map(Whole),
            scoring: self.scoring,
            points: self.points,
            language: self.language.clone(),
            time_limit_ms: self.time_limit_ms.map(Whole),
            memory_limit_mb: self.memory_limit_mb.map(Whole),
        };
        if let Some(path) = &self.file {
            return read_task(path, flags).map_err(Failure::usage);
        }
        if flags.seed.is_none() {
            flags.seed = Some(Whole(random_seed()?));
        }
        flags.check().map_err(Failure::usage)
    }

    /// Says on stderr what someone who is about to use the task's cases should know of them.
    pub fn announce(&self, task: &Task) {
        let spec = task.cases.spec;
        if !self.has_seed() {
            warn(format_args!(
                "drew a seed; --seed {} gives these cases again",
                spec.seed
            ));
        }
        if spec.generator < Generator::NEWEST && task.cases.count > 0 {
            warn(format_args!(
                "this task uses generator {}; generator {} catches more wrong programs",
                spec.generator.number(),
                Generator::NEWEST.number()
            ));
        }
    }
}

fn random_seed() -> Result<u64, Failure> {
    let bits = getrandom::u64()
        .map_err(|error| Failure::new(format_args!("cannot make a seed: {error}")))?;
    Ok(bits & MAX_WHOLE)
}

fn generator(text: &str) -> Result<Generator, &'static str> {
    let number = text.parse().ok();
    number
        .and_then(Generator::numbered)
        .ok_or("expected 1, 2 or 3")
}

pub fn read_task(path: &Path, flags: TaskFields) -> Result<Task, String> {
    let name = printable_path(path);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!(
            "{name} is over the limit of 16 MiB for a task file"
        ));
    }
    file::read(&decode(&bytes, Region::Korea), flags).map_err(|cause| format!("{name}, {cause}"))
}
