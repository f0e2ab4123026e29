//! Making boards and suites, and grading, as whole processes on one core.

use std::process::Command;

use crate::measure::{Report, median, pinned, slowest, timed};
use crate::support::BINARY;

const SEEDS: u64 = 20;

fn product(args: &str) -> Command {
    let mut command = pinned(0, BINARY);
    command.args(args.split(' '));
    command
}

pub fn suites(report: &mut Report) {
    for (problem, target) in [(13459, 1.0), (13460, 1.0), (15644, 1.0), (15653, 3.0)] {
        let of_seed = |seed| {
            [2, 3].map(|generator| {
                let folder = tempfile::tempdir().unwrap();
                let args = format!(
                    "suite --problem {problem} --generator {generator} --seed {seed} --out"
                );
                timed(product(&args).arg(folder.path())).0
            })
        };
        let (second, third): (Vec<_>, Vec<_>) =
            (0..SEEDS).map(|seed| <(_, _)>::from(of_seed(seed))).unzip();
        let ratio = third.iter().sum::<f64>() / second.iter().sum::<f64>();
        let what = format!("{problem}, slowest of {SEEDS} seeds");
        report.at_most(&what, slowest(third), "s", target);
        report.at_most("  generator 3 against generator 2", ratio, "x", 1.5);
    }
}

/// Every move limit, with sides spread over the allowed range, and each suite at another seed.
pub fn variants(report: &mut Report) {
    let limits = (1..=60).flat_map(|moves| [(moves, 10), (moves, 11 + moves % 53), (moves, 64)]);
    let seconds = limits.enumerate().map(|(seed, (moves, side))| {
        let folder = tempfile::tempdir().unwrap();
        let args = format!(
            "suite --problem 15644 --seed {seed} --max-moves {moves} --max-side {side} --out tests"
        );
        timed(product(&args).current_dir(&folder)).0
    });
    report.at_most("the slowest of 180 variants", slowest(seconds), "s", 3.0);
}

pub fn boards(report: &mut Report) {
    let generate = |seed, moves| product(&format!("generate --seed {seed} --min-moves {moves}"));
    let all = (0..SEEDS).flat_map(|seed| (1..=60).map(move |moves| (seed, moves)));
    let seconds = all.map(|(seed, moves)| timed(&mut generate(seed, moves)).0);
    report.at_most(
        &format!("1 to 60 moves, slowest of {SEEDS} seeds each"),
        slowest(seconds),
        "s",
        2.0,
    );

    // A seed's climb is the same for every deep target, so it reaches all up to its record and none beyond.
    let targets: Vec<_> = (61..200).collect();
    let record = |seed| {
        60 + targets
            .partition_point(|&moves| generate(seed, moves).output().unwrap().status.success())
    };
    let records: Vec<_> = (0..SEEDS).map(|seed| record(seed) as f64).collect();
    report.note(
        "deepest board, worst seed",
        records.iter().copied().fold(f64::MAX, f64::min),
        "moves",
    );
    report.note(
        "deepest board, best seed",
        records.iter().copied().fold(0.0, f64::max),
        "moves",
    );
    report.note("deepest board, median seed", median(records), "moves");
}

pub fn submission(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    timed(product("suite --problem 15644 --seed 0 --format kattis --out .").current_dir(&folder));
    timed(
        Command::new("c++")
            .args(["-O2", "-o", "right", "submissions/accepted/bfs.cpp"])
            .current_dir(&folder),
    );
    let seconds = (0..5)
        .map(|_| timed(product("grade --problem 15644 --seed 0 right").current_dir(&folder)).0);
    report.at_most(
        "a compiled C++ submission, making the suite included",
        median(seconds.collect()),
        "s",
        1.0,
    );
}
