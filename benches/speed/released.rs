//! This build against the last release, taking turns, so that a change that slows it is noticed.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::json;

use crate::command_line::{easy_file, large_file, small_file};
use crate::http::{batch_costs, rows, serving, wrk};
use crate::measure::{Report, median, pinned, timed};
use crate::support::BINARY;

const COMMIT: &str = "4d137f5";
/// Two runs of one build differ by up to this much.
const WITHIN_NOISE: f64 = 0.9;

/// `RELEASED_BINARY`, or else a build of that commit under `target/`.
pub static RELEASED: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(binary) = std::env::var_os("RELEASED_BINARY") {
        return binary.into();
    }
    let script = format!(
        "mkdir -p target/released && git archive {COMMIT} | tar -xC target/released \
         && cd target/released && cargo build --quiet --release --locked --target-dir target"
    );
    timed(
        Command::new("sh")
            .args(["-c", &script])
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    );
    concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/target/released/target/release/marble-escape"
    )
    .into()
});

/// The released binary, then ours.
pub fn both() -> [PathBuf; 2] {
    [RELEASED.clone(), BINARY.into()]
}

pub fn solving(report: &mut Report) {
    for (what, file, target) in [
        ("100,000 boards of 10 by 10, speed-up", small_file(), 0.95),
        (
            "60 boards of 100 by 100, speed-up",
            large_file(),
            WITHIN_NOISE,
        ),
        (
            "an easy 256 by 256 board, speed-up",
            easy_file(),
            WITHIN_NOISE,
        ),
    ] {
        let round = |_| {
            let [(before, expected), (now, answers)] = both().map(|binary| {
                timed(
                    pinned(0, binary)
                        .args(["solve", "--problem", "15653"])
                        .arg(file.path()),
                )
            });
            assert!(answers == expected, "the answers differ");
            before / now
        };
        report.at_least(what, median((0..41).map(round).collect()), "x", target);
    }
}

pub fn requests(report: &mut Report) {
    let servers = both().map(serving);
    let solve = json!({"board": rows(), "max_moves": 10});
    let round = |_| {
        let [before, now] = servers
            .each_ref()
            .map(|server| wrk(server, "/v1/solve", &solve).0);
        now / before
    };
    report.at_least(
        "single requests, rate",
        median((0..11).map(round).collect()),
        "x",
        0.8,
    );

    let items = vec![json!({"board": rows(), "detail": "moves"}); 10_000];
    let round = |_| {
        let [before, now] = both().map(|binary| batch_costs(binary, &items)[0]);
        before / now
    };
    report.at_least(
        "CPU for a board in a batch, speed-up",
        median((0..5).map(round).collect()),
        "x",
        0.8,
    );
}
