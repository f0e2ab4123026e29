//! Request rates and costs, with the server on one core and its client on the other.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::measure::{Report, cpu_seconds, median, peak_megabytes, pinned, this_program, timed};
use crate::support::{BINARY, Server, boards};

/// Needs 10 moves, so its reply is a little longer than the floor's 700 bytes.
const BOARD: &str = "########## #...##..## #.......## ##.....#.# #........# #R..#..#.# ##.##...## #.B.#...O# #.#..#...# ##########";
/// Many short rounds, each with its own ratios, so that a machine whose speed drifts treats all alike.
const ROUNDS: usize = 21;

fn serving() -> Server {
    logging(pinned(0, BINARY).args(["serve", "--port", "0"]))
}

/// The log goes to a real reader, on the client's core.
pub fn logging(command: &mut Command) -> Server {
    let (server, log) = Server::with_unread_log(command);
    let mut reader: Command = pinned(1, "cat");
    reader
        .stdin(log.into_inner())
        .stdout(std::process::Stdio::null());
    std::thread::spawn(move || reader.status());
    server
}

/// Requests per second, and the server's CPU seconds for each.
pub fn wrk(server: &Server, path: &str, body: &Value) -> (f64, f64) {
    let script = NamedTempFile::new().unwrap();
    let lua = format!(
        "wrk.method = 'POST'\nwrk.headers['Content-Type'] = 'application/json'\nwrk.body = [==[{body}]==]"
    );
    std::fs::write(&script, lua).unwrap();
    let before = cpu_seconds(server.id());
    let url = format!("http://{}{path}", server.address);
    let (_, output) = timed(
        pinned(1, "wrk")
            .args(["-t1", "-c64", "-d1s", &url, "-s"])
            .arg(script.path()),
    );
    assert!(
        !output.contains("Non-2xx") && !output.contains("Socket errors"),
        "{output}"
    );
    let word_of = |marker, index| -> f64 {
        output
            .lines()
            .find(|line| line.contains(marker))
            .unwrap()
            .split_whitespace()
            .nth(index)
            .unwrap()
            .parse()
            .unwrap()
    };
    (
        word_of("Requests/sec", 1),
        (cpu_seconds(server.id()) - before) / word_of("requests in", 0),
    )
}

pub fn rows() -> Vec<&'static str> {
    BOARD.split(' ').collect()
}

pub fn single_requests(report: &mut Report) {
    let floor = Server::of(pinned(0, this_program()).arg("floor"));
    let server = serving();
    let solve = json!({"board": rows(), "max_moves": 10});
    let reply = server.post("/v1/solve", &solve);
    assert_eq!(reply.ok()["status"], "solved");
    let plain = logging(pinned(0, this_program()).arg("plain"));
    assert_eq!(
        plain.post("/v1/solve", &solve).ok()["moves"],
        reply.ok()["moves"]
    );
    report.note("reply", reply.body.len() as f64, "bytes");
    let output = format!(
        "{}\n{}\n",
        reply.ok()["min_moves"],
        reply.ok()["moves"].as_str().unwrap()
    );
    let verify = json!({"board": rows(), "problem": 15644, "output": output});
    assert_eq!(
        server.post("/v1/verify", &verify).ok()["verdict"],
        "accepted"
    );
    let runs = [
        (&floor, "/v1/solve", &solve),
        (&server, "/v1/solve", &solve),
        (&server, "/v1/verify", &verify),
        (&plain, "/v1/solve", &solve),
    ];
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| runs.map(|(server, path, body)| wrk(server, path, body).0))
        .collect();
    let typical = |figure: fn(&[f64; 4]) -> f64| median(rounds.iter().map(figure).collect());
    report.note("bare axum", typical(|[floor, ..]| *floor), "/s");
    report.note("POST /v1/solve", typical(|[_, solve, ..]| *solve), "/s");
    report.note("the plain build", typical(|[.., plain]| *plain), "/s");
    report.note(
        "against the plain build",
        typical(|[_, solve, _, plain]| solve / plain),
        "x",
    );
    report.at_least(
        "share of bare axum",
        typical(|[floor, solve, ..]| solve / floor),
        "",
        0.4,
    );
    report.at_least(
        "POST /v1/verify, as a share of that",
        typical(|[_, solve, verify, _]| verify / solve),
        "",
        0.8,
    );
    report.at_most("peak memory", peak_megabytes(server.id()), "MB", 30.0);
    assert_eq!(server.metric("dropped_log_lines_total"), Some(0));
}

pub fn batches(report: &mut Report) {
    let item = json!({"board": rows(), "detail": "moves"});
    let server = serving();
    let single = median((0..7).map(|_| wrk(&server, "/v1/solve", &item).1).collect());
    let [batched, _] = batch_costs(&vec![item; 10_000]);
    report.note("CPU for a single request", 1e6 * single, "us");
    report.note(
        "CPU for the same board in a batch of 10,000",
        1e6 * batched / 1e4,
        "us",
    );
    report.at_least("saving", single / (batched / 1e4), "x", 6.0);

    let mut rng = fastrand::Rng::with_seed(10);
    let [small, large] = [10_000, 100_000].map(|count| {
        let item =
            |_| json!({"board": boards::random(10, rng.u8(10..=40), &mut rng), "detail": "moves"});
        batch_costs(&(0..count).map(item).collect::<Vec<_>>())
    });
    report.note("CPU for 10,000 random boards", 1e3 * small[0], "ms");
    report.at_most("CPU for ten times as many", large[0] / small[0], "x", 11.0);
    report.note("peak memory with 10,000", small[1], "MB");
    report.at_most(
        "peak memory with ten times as many",
        large[1] / small[1],
        "x",
        11.0,
    );
}

/// A new server's CPU seconds for one such batch, and its peak megabytes.
fn batch_costs(items: &[Value]) -> [f64; 2] {
    let server = serving();
    let body = json!({"items": items}).to_string();
    let cost = |_| {
        let before = cpu_seconds(server.id());
        let reply = server.ask("POST /v1/solve/batch", &[], &body);
        assert!(reply.status == 200 && !reply.text().contains("error"));
        cpu_seconds(server.id()) - before
    };
    [
        median((0..11).map(cost).collect()),
        peak_megabytes(server.id()),
    ]
}
