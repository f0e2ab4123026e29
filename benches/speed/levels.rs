//! A pack of levels, and a dataset.

use std::process::Command;

use crate::measure::{Report, median, peak_megabytes_of, timed};
use crate::support::BINARY;

const PACK: &str = "--rows 7 --cols 7 --min-moves 3-22 --count 60 --unique --blue-matters --tidy --distinct maze --graph --json";
pub const DATASET: &str = "--rows 8 --cols 8 --min-moves 1-20 --count 20000 --distinct maze --json";

pub fn generate(binary: &str, flags: &str) -> Command {
    let mut command = Command::new(binary);
    command.arg("generate").args(flags.split(' '));
    command
}

fn seconds(flags: &str) -> f64 {
    median(
        (0..5)
            .map(|_| timed(&mut generate(BINARY, flags)).0)
            .collect(),
    )
}

pub fn packs_and_datasets(report: &mut Report) {
    report.at_most("a pack of 60 levels", seconds(PACK), "s", 1.0);
    report.note("a dataset of 20,000 boards", seconds(DATASET), "s");
    let megabytes = peak_megabytes_of(&generate(BINARY, DATASET));
    report.at_most("its peak memory", megabytes, "MB", 100.0);

    let short = |count| {
        seconds(&format!(
            "--rows 8 --cols 8 --min-moves 1-5 --count {count} --distinct maze --json"
        ))
    };
    report.at_most(
        "200,000 short boards against 20,000",
        short(200_000) / short(20_000),
        "x",
        12.0,
    );
}
