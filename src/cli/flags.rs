//! Flags that several commands share.

use clap::builder::RangedU64ValueParser;

use super::Failure;
use crate::api::MAX_WHOLE;
use crate::generate::{Case, DEFAULT_CASES, GENERATOR, Suite};
use crate::judge::Problem;
use crate::solver::Budget;

#[derive(clap::Args)]
pub struct Seed {
    /// The same flags give the same boards on every machine and in every later release
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = whole(0))]
    pub seed: u64,
    /// The generator's version
    #[arg(long, value_name = "VERSION", default_value_t = GENERATOR, value_parser = clap::value_parser!(u64).range(1..=GENERATOR))]
    pub generator: u64,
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
    pub fn cases(&self) -> Result<Vec<Case>, Failure> {
        let budget = Budget::default();
        let mut suite = Suite::new(self.problem, self.seed.seed, &budget).map_err(Failure::new)?;
        (0..self.count)
            .map(|_| suite.next_case().map_err(Failure::new))
            .collect()
    }
}

/// The numbers that the HTTP API takes too.
pub fn whole(least: u64) -> RangedU64ValueParser {
    clap::value_parser!(u64).range(least..=MAX_WHOLE)
}
