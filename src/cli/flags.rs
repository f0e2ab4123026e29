//! Flags that several commands share.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;

use super::failure::{Failure, complain};
use crate::api::task::{self, TaskFields};
use crate::api::{MAX_WHOLE, ProblemField, Whole};
use crate::generate::Generator;
use crate::grading::{Scoring, Task};
use crate::judge::Problem;
use crate::locale::Locale;
use crate::text::{Region, decode, printable_path};

#[derive(clap::Args)]
pub struct Seed {
    /// The same flags give the same boards on every machine and in every later release [default: 0]
    #[arg(long, value_name = "S", value_parser = whole(0))]
    seed: Option<u64>,
    /// The generator's version; the suites of 2 catch far more [default: 1]
    #[arg(long, value_name = "VERSION", value_parser = generator)]
    generator: Option<Generator>,
}

impl Seed {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub fn generator(&self) -> Generator {
        self.generator.unwrap_or(Generator::V1)
    }
}

fn generator(text: &str) -> Result<Generator, &'static str> {
    let number = text.parse().ok();
    number
        .and_then(Generator::numbered)
        .ok_or("expected 1 or 2")
}

#[derive(clap::Args)]
pub struct Lang {
    /// The language of verdicts and faults [default: by LC_ALL, LC_MESSAGES or LANG]
    #[arg(long, value_enum)]
    lang: Option<Locale>,
}

impl Lang {
    pub fn locale(&self) -> Locale {
        self.lang.or_else(system_locale).unwrap_or_default()
    }
}

/// As POSIX has it, the first of these that is set decides.
fn system_locale() -> Option<Locale> {
    let mut values = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .flat_map(std::env::var);
    Locale::of_tag(&values.find(|value| !value.is_empty())?)
}

/// The cases to make: a task file, flags, or both.
#[derive(clap::Args)]
pub struct SuiteFlags {
    /// A task file, as `marble-escape task` prints one; a flag beside it wins
    #[arg(long, value_name = "FILE")]
    task: Option<PathBuf>,
    /// 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P", required_unless_present = "task")]
    problem: Option<Problem>,
    /// How many cases to generate; a smaller suite is the start of a larger one [default: 100]
    #[arg(long, value_name = "N", value_parser = whole(0))]
    count: Option<u64>,
    #[command(flatten)]
    seed: Seed,
}

impl SuiteFlags {
    /// `others` are the task's keys that the command has further flags for.
    pub fn task(&self, others: TaskFields) -> Result<Task, Failure> {
        let flags = TaskFields {
            problem: self.problem.map(ProblemField),
            seed: self.seed.seed.map(Whole),
            generator: self.seed.generator,
            count: self.count.map(Whole),
            ..others
        };
        if let Some(path) = &self.task {
            return read_task(path, flags).map_err(Failure::usage);
        }
        let defaults = TaskFields::released_defaults(Generator::V1, Scoring::Cases);
        flags
            .or(defaults)
            .check_with_cases()
            .map_err(Failure::usage)
    }

    pub fn mention_stronger_generator(&self) {
        if self.task.is_none() && self.seed.generator.is_none() {
            complain("this is generator 1; a --task, or --generator 2, makes a stronger suite");
        }
    }
}

pub fn read_task(path: &Path, flags: TaskFields) -> Result<Task, String> {
    // Room for a thousand of the largest boards.
    const MAX_BYTES: u64 = 16 << 20;

    let name = printable_path(path);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!(
            "{name} is over the limit of 16 MiB for a task file"
        ));
    }
    task::file::read(&decode(&bytes, Region::Korea), flags)
        .map_err(|cause| format!("{name}, {cause}"))
}

/// The numbers that the HTTP API takes too.
pub fn whole(least: u64) -> RangedU64ValueParser {
    clap::value_parser!(u64).range(least..=MAX_WHOLE)
}
