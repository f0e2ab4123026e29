//! This build against an earlier release, whose binary `RELEASED_BINARY` names. The two take turns, and each
//! figure is the release's cost over ours.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::json;

use crate::command_line::{lines_file, small_file};
use crate::http::{logging, rows, wrk};
use crate::levels::{DATASET, generate};
use crate::measure::{Report, cpu_seconds, median, peak_megabytes, pinned, timed};
use crate::support::{BINARY, Server, boards};

/// Two runs of one binary differ by about this much.
const NO_SLOWER: f64 = 0.97;

fn ratio<T>(rounds: usize, [released, ours]: &[T; 2], cost: impl Fn(&T) -> f64) -> f64 {
    median((0..rounds).map(|_| cost(released) / cost(ours)).collect())
}

pub fn against_a_release(report: &mut Report) {
    let Ok(released) = std::env::var("RELEASED_BINARY") else {
        return println!("  SKIPPED: set RELEASED_BINARY to the binary of an earlier release");
    };
    let binaries = [&*released, BINARY];
    commands(report, binaries);
    requests(report, binaries);
}

fn commands(report: &mut Report, binaries: [&str; 2]) {
    let file = small_file();
    let small = ratio(41, &binaries, |binary| {
        timed(
            pinned(0, binary)
                .args(["solve", "--problem", "15653"])
                .arg(file.path()),
        )
        .0
    });
    report.at_least("small", small, "x", NO_SLOWER);

    let file = lines_file();
    let lines = ratio(7, &binaries, |binary| {
        let mut solve = Command::new(binary);
        timed(
            solve
                .args(["solve", "--json"])
                .arg(file.path())
                .stdout(Stdio::null()),
        )
        .0
    });
    report.at_least("lines", lines, "x", NO_SLOWER);

    let plain = |moves| format!("--rows 8 --cols 8 --min-moves {moves} --count 1000");
    let dataset = (0..3).map(|_| {
        let theirs: f64 = (1..=20)
            .map(|moves| timed(&mut generate(binaries[0], &plain(moves))).0)
            .sum();
        theirs / timed(&mut generate(binaries[1], DATASET)).0
    });
    report.at_least(
        "a dataset, against its plain generate",
        median(dataset.collect()),
        "x",
        0.5,
    );
}

fn requests(report: &mut Report, binaries: [&str; 2]) {
    let serve = ["serve", "--port", "0"];
    let on_one_core = binaries.map(|binary| logging(pinned(0, binary).args(serve)));
    let solve = json!({"board": rows(), "max_moves": 10});
    let http = ratio(21, &on_one_core, |server| {
        1.0 / wrk(server, "/v1/solve", &solve).0
    });
    report.at_least("http", http, "x", NO_SLOWER);

    let on_two = binaries.map(|binary| logging(Command::new(binary).args(serve)));
    let mut rng = fastrand::Rng::with_seed(10);
    let random =
        |_| json!({"board": boards::random(10, rng.u8(10..=40), &mut rng), "detail": "moves"});
    for (name, items) in [
        (
            "ten-move",
            vec![json!({"board": rows(), "detail": "moves"}); 10_000],
        ),
        ("random", (0..10_000).map(random).collect()),
    ] {
        let body = json!({"items": items}).to_string();
        let costs = |server: &Server| {
            let (began, cpu) = (Instant::now(), cpu_seconds(server.id()));
            assert_eq!(server.ask("POST /v1/solve/batch", &[], &body).status, 200);
            [
                began.elapsed().as_secs_f64(),
                cpu_seconds(server.id()) - cpu,
            ]
        };
        let cpu = ratio(101, &on_one_core, |server| costs(server)[1]);
        report.at_least(
            &format!("batch of 10,000 {name} boards: CPU"),
            cpu,
            "x",
            1.2,
        );
        report.at_least(
            "  the wait on two cores",
            ratio(101, &on_two, |server| costs(server)[0]),
            "x",
            NO_SLOWER,
        );
    }
    report.note(
        "peak memory after those",
        ratio(1, &on_two, |server| peak_megabytes(server.id())),
        "x",
    );
}
