//! The service with default settings, under more heavy work than it can do.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use marble_escape::{Board, Options, letters, solve};
use serde_json::{Value, json};

use crate::measure::{Report, cpu_seconds, peak_megabytes, status_field};
use crate::support::Server;
use crate::support::boards::{self, SMALL};

const MAX_SEARCH_MEGABYTES: f64 = 268.4;

/// Each search that waits half done has a thread.
const SET_ASIDE: f64 = 32.0;

pub fn flood(report: &mut Report) {
    let mut rng = fastrand::Rng::with_seed(200);
    let mixed = (0..200)
        .map(|n| boards::random(256, [5, 15, 30][n % 3], &mut rng))
        .collect();
    for (name, boards) in [("random", mixed), ("hard", vec![boards::hard(); 200])] {
        println!("  200 {name} boards of 256 by 256 at once");
        flood_with(report, &boards);
    }
}

fn flood_with(report: &mut Report, boards: &[Vec<String>]) {
    let server = Server::start(&[]);
    let mut latencies = Vec::new();
    let mut threads = 0.0_f64;
    let replies: Vec<_> = thread::scope(|scope| {
        let server = &server;
        let ask = |board| {
            scope.spawn(move || {
                (
                    board,
                    server.post("/v1/solve", &json!({"board": board, "detail": "moves"})),
                )
            })
        };
        let clients: Vec<_> = boards.iter().map(ask).collect();
        while !clients.iter().all(|client| client.is_finished()) {
            let began = Instant::now();
            assert_eq!(
                server.post("/v1/solve", &json!({"board": SMALL})).ok()["moves"],
                "RURD"
            );
            latencies.push(1e3 * began.elapsed().as_secs_f64());
            threads = threads.max(status_field(server.id(), "Threads"));
            thread::sleep(Duration::from_millis(5));
        }
        clients
            .into_iter()
            .map(|client| client.join().unwrap())
            .collect()
    });

    let mut endings = BTreeMap::new();
    let mut known = BTreeMap::new();
    for (rows, reply) in replies {
        let body: Value = serde_json::from_slice(&reply.body).unwrap();
        let ending = body["code"].as_str().unwrap_or("right").to_owned();
        if reply.status == 200 {
            let alone = || {
                solve(&Board::from_rows(rows).unwrap(), &Options::default())
                    .unwrap()
                    .moves
            };
            let moves = known.entry(rows).or_insert_with(alone);
            assert_eq!(body["moves"], json!(moves.as_deref().map(letters)));
        } else {
            assert!(
                ["overloaded", "deadline_exceeded", "search_too_large"].contains(&&*ending),
                "{body}"
            );
        }
        *endings.entry(ending).or_insert(0) += 1;
    }
    println!("  replies: {endings:?}");
    latencies.sort_by(f64::total_cmp);
    let workers = server.metric(r#"workers{lane="heavy"}"#).unwrap() as f64;
    report.at_most("threads", threads, "", 3.0 * workers + 3.0 + SET_ASIDE);
    report.at_most(
        "peak memory",
        peak_megabytes(server.id()),
        "MB",
        (workers * MAX_SEARCH_MEGABYTES + 256.0).floor(),
    );
    report.at_most(
        &format!("p99 of {} small solves", latencies.len()),
        latencies[latencies.len() * 99 / 100],
        "ms",
        50.0,
    );
}

pub fn departure(report: &mut Report) {
    let server = Server::start(&[]);
    let after_leaving = |request: Value| {
        let client = server.begin("/v1/solve", &request);
        thread::sleep(Duration::from_millis(50));
        assert_eq!(server.metric(r#"busy_workers{lane="heavy"}"#), Some(1));
        drop(client);
        let left = Instant::now();
        let mut last_busy = Duration::ZERO;
        while left.elapsed() < Duration::from_millis(500) {
            let before = cpu_seconds(server.id());
            thread::sleep(Duration::from_millis(5));
            if cpu_seconds(server.id()) - before > 0.0002 {
                last_busy = left.elapsed();
            }
        }
        1e3 * last_busy.as_secs_f64()
    };
    let slowest = [json!({"board": boards::hard()}), boards::endless_request()]
        .map(after_leaving)
        .into_iter()
        .fold(0.0, f64::max);
    report.at_most(
        "last use of CPU after the client left",
        slowest,
        "ms",
        200.0,
    );
}
