//! The flags that say which task is meant: a file, the task's keys, or both.

use std::path::PathBuf;

use crate::cli::failure::{Failure, warn};
use crate::fields::{MAX_WHOLE, Whole};
use crate::generate::Generator;
use crate::grader::task::{Task, TaskFields, file};

/// A suite is held in memory. This is a thousand times the usual one.
const MAX_COUNT: usize = 100_000;

#[derive(clap::Args)]
#[command(next_help_heading = "The task")]
pub struct TaskFlags {
    /// A task file, as `marble-escape task` prints one; a flag beside it wins. With neither it nor --seed, a seed is drawn
    #[arg(long = "task", id = "task", value_name = "FILE")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    keys: TaskFields,
}

impl TaskFlags {
    /// Whether the same command gives the same cases again.
    pub fn has_seed(&self) -> bool {
        self.file.is_some() || self.keys.seed.is_some()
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
        let mut flags = self.keys.clone();
        if let Some(path) = &self.file {
            return file::open(path, flags).map_err(Failure::usage);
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
