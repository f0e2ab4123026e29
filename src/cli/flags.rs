//! Flags that several commands share.

use clap::builder::RangedU64ValueParser;

use super::failure::{Failure, complain};
use crate::api::MAX_WHOLE;
use crate::generate::{Case, DEFAULT_CASES, Generator, SuiteSpec};
use crate::judge::Problem;
use crate::locale::Locale;
use crate::solver::Budget;

#[derive(clap::Args)]
pub struct Seed {
    /// The same flags give the same boards on every machine and in every later release
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = whole(0))]
    pub seed: u64,
    /// The generator's version; the suites of 2 catch far more [default: 1]
    #[arg(long, value_name = "VERSION", value_parser = generator)]
    generator: Option<Generator>,
}

impl Seed {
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

#[derive(clap::Args)]
pub struct SuiteFlags {
    /// 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P")]
    pub problem: Problem,
    /// How many cases; a smaller suite is the start of a larger one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES, value_parser = whole(1))]
    pub count: u64,
    #[command(flatten)]
    pub seed: Seed,
}

impl SuiteFlags {
    pub fn spec(&self) -> SuiteSpec {
        SuiteSpec {
            problem: self.problem.into(),
            seed: self.seed.seed,
            generator: self.seed.generator(),
        }
    }

    pub fn mention_stronger_generator(&self) {
        if self.seed.generator.is_none() {
            complain("this is generator 1; --generator 2 makes a stronger suite");
        }
    }

    pub fn cases(&self) -> Result<Vec<Case>, Failure> {
        let cases = self.spec().cases(self.count as usize, &Budget::default());
        cases.map_err(Failure::new)
    }
}

/// The numbers that the HTTP API takes too.
pub fn whole(least: u64) -> RangedU64ValueParser {
    clap::value_parser!(u64).range(least..=MAX_WHOLE)
}
