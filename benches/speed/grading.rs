//! Making boards and suites, and grading, as whole processes on one core.

use std::process::Command;

use crate::measure::{Report, median, pinned, timed};
use crate::support::BINARY;

const SEEDS: u64 = 20;

fn product(args: &str) -> Command {
    let mut command = pinned(0, BINARY);
    command.args(args.split(' '));
    command
}

fn slowest(seconds: impl Iterator<Item = f64>) -> f64 {
    seconds.fold(0.0, f64::max)
}

pub fn suites(report: &mut Report) {
    let targets = [(13459, 1.0), (13460, 1.0), (15644, 1.0), (15653, 3.0)];
    for (generator, (problem, target)) in [1, 2]
        .into_iter()
        .flat_map(|generator| targets.map(|target| (generator, target)))
    {
        let seconds = (0..SEEDS).map(|seed| {
            let folder = tempfile::tempdir().unwrap();
            timed(
                product(&format!(
                    "suite --problem {problem} --generator {generator} --seed {seed} --out"
                ))
                .arg(folder.path()),
            )
            .0
        });
        report.at_most(
            &format!("generator {generator}, {problem}, slowest of {SEEDS} seeds"),
            slowest(seconds),
            "s",
            target,
        );
    }
}

/// Every move limit, with sides spread over the allowed range, and each suite at another seed.
pub fn variants(report: &mut Report) {
    let limits = (1..=60).flat_map(|moves| [(moves, 10), (moves, 11 + moves % 53), (moves, 64)]);
    let seconds = limits.enumerate().map(|(seed, (moves, side))| {
        let folder = tempfile::tempdir().unwrap();
        let task = format!(
            "format = 1\nproblem = 15644\nseed = {seed}\nmax_moves = {moves}\nmax_side = {side}"
        );
        std::fs::write(folder.path().join("task.toml"), task).unwrap();
        timed(product("suite --task task.toml --out tests").current_dir(&folder)).0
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
    timed(product("suite --problem 15644 --format kattis --out .").current_dir(&folder));
    timed(
        Command::new("c++")
            .args(["-O2", "-o", "right", "submissions/accepted/bfs.cpp"])
            .current_dir(&folder),
    );
    let seconds =
        (0..5).map(|_| timed(product("grade --problem 15644 right").current_dir(&folder)).0);
    report.at_most(
        "a compiled C++ submission, making the suite included",
        median(seconds.collect()),
        "s",
        1.0,
    );
}
