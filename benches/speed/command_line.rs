//! `solve` as a whole process: against the textbook solution on one core, and on JSON Lines.

use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::NamedTempFile;

use crate::measure::{Report, median, peak_megabytes_of, pinned, this_program, timed};
use crate::support::BINARY;
use crate::support::boards::{self, judge_input};

pub fn small_file() -> NamedTempFile {
    let mut rng = fastrand::Rng::with_seed(10);
    file_of((0..100_000).map(|_| boards::random(10, rng.u8(10..=40), &mut rng)))
}

fn large_file() -> NamedTempFile {
    let mut rng = fastrand::Rng::with_seed(100);
    let wall_percents = [5, 15, 30].repeat(20).into_iter();
    file_of(wall_percents.map(|walls| boards::random(100, walls, &mut rng)))
}

pub fn small_boards(report: &mut Report) {
    compare(report, &small_file(), 21, [3.0, 20.0]);
}

pub fn large_boards(report: &mut Report) {
    compare(report, &large_file(), 3, [20.0, 80.0]);
}

pub fn lines_file() -> NamedTempFile {
    let mut rng = fastrand::Rng::with_seed(600);
    let request = |id| {
        let board = boards::random(10, rng.u8(10..=40), &mut rng);
        format!("{}\n", json!({"id": id, "board": board, "max_moves": 10}))
    };
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, (0..600_000).map(request).collect::<String>()).unwrap();
    file
}

pub fn json_lines(report: &mut Report) {
    let file = lines_file();
    let on_cores = |cores| {
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", cores, BINARY, "solve", "--json"]);
        command.arg(file.path()).stdout(Stdio::null());
        command
    };

    let rounds: Vec<_> = (0..7)
        .map(|_| ["0", "0,1"].map(|cores| timed(&mut on_cores(cores)).0))
        .collect();
    let typical = |figure: fn(&[f64; 2]) -> f64| median(rounds.iter().map(figure).collect());
    report.note(
        "600,000 requests on one core",
        typical(|[one, _]| *one),
        "s",
    );
    report.at_least("speed-up on two", typical(|[one, two]| one / two), "x", 1.6);
    report.at_most(
        "peak memory",
        peak_megabytes_of(&on_cores("0,1")),
        "MB",
        50.0,
    );
}

fn easy_file() -> NamedTempFile {
    let mut rows = boards::random(256, 15, &mut fastrand::Rng::with_seed(256));
    rows.iter_mut()
        .for_each(|row| *row = row.replace(['R', 'O'], "."));
    for (row, cells) in [
        (100, "R..#"),
        (101, "##.."),
        (102, "#..#"),
        (103, "#O##"),
        (104, "####"),
    ] {
        rows[row].replace_range(100..104, cells);
    }
    file_of([rows].into_iter())
}

pub fn easy_largest_board(report: &mut Report) {
    let file = easy_file();
    assert_eq!(timed(&mut product(&file)).1, "4\n");
    report.at_most(
        "whole process, 4 moves",
        1e3 * median((0..21).map(|_| timed(&mut product(&file)).0).collect()),
        "ms",
        10.0,
    );
    report.at_most(
        "peak memory",
        peak_megabytes_of(&product(&file)),
        "MB",
        10.0,
    );
}

fn file_of(boards: impl Iterator<Item = Vec<String>>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        boards.map(|rows| judge_input(&rows)).collect::<String>(),
    )
    .unwrap();
    file
}

fn product(file: &NamedTempFile) -> Command {
    let mut command = pinned(0, BINARY);
    command
        .args(["solve", "--problem", "15653"])
        .arg(file.path());
    command
}

fn compare(
    report: &mut Report,
    file: &NamedTempFile,
    rounds: usize,
    [speed_up, megabytes]: [f64; 2],
) {
    let round = |_| {
        let (theirs, expected) = timed(pinned(0, this_program()).arg("textbook").arg(file.path()));
        let (ours, answers) = timed(&mut product(file));
        assert!(
            answers == expected,
            "the answers differ from the textbook's"
        );
        (theirs, ours)
    };
    let (theirs, ours): (Vec<_>, Vec<_>) = (0..rounds).map(round).unzip();
    let theirs = median(theirs);
    let ours = median(ours);
    report.note("textbook", 1e3 * theirs, "ms");
    report.note("marble-escape", 1e3 * ours, "ms");
    report.at_least("speed-up", theirs / ours, "x", speed_up);
    report.at_most(
        "peak memory",
        peak_megabytes_of(&product(file)),
        "MB",
        megabytes,
    );
}
