//! Clients that stall, leave or flood, and a log that nobody reads.

use std::process::Command;

use serde_json::json;

use crate::support::boards::{self, SMALL};
use crate::support::{BINARY, Server, command, eventually};

const BUSY: &str = r#"busy_workers{lane="heavy"}"#;

fn assert_serves(server: &Server) {
    assert_eq!(
        server.post("/v1/solve", &json!({"board": SMALL})).ok()["moves"],
        "RURD"
    );
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn silent_and_slow_clients_are_dropped() {
    let server = Server::start(&["--read-timeout-ms", "100"]);
    assert_eq!(server.connect().rest(), b"");
    assert_eq!(
        server
            .connect()
            .write("POST /v1/solve HTTP/1.1\r\nHo")
            .rest(),
        b""
    );
}

#[test]
fn a_stalled_body_gets_408() {
    let server = Server::start(&["--read-timeout-ms", "300"]);
    let stalled = "POST /v1/solve HTTP/1.1\r\nContent-Length: 99\r\n\r\n{";
    eventually(|| server.connect().write(stalled).try_reply()).problem(
        408,
        "request_timeout",
        "read-timeout-ms",
    );
}

fn batch_with_a_large_reply() -> serde_json::Value {
    json!({"items": vec![json!({"board": SMALL, "detail": "boards", "id": "x".repeat(4000)}); 5000]})
}

#[test]
fn a_reply_that_is_never_read_is_given_up() {
    let server = Server::start(&["--read-timeout-ms", "500"]);
    let unread = server.begin("/v1/solve/batch", &batch_with_a_large_reply());
    assert_eq!(server.await_log("route", "/v1/solve/batch")["status"], 200);
    server.await_metric("inflight_bytes", 0);
    assert!(unread.rest().len() < 20_000_000);
}

#[test]
fn a_client_that_sends_everything_before_reading_gets_its_reply() {
    let batch = batch_with_a_large_reply();
    let reply = Server::start(&[]).post("/v1/solve/batch", &batch);
    assert!(reply.status == 200 && reply.body.len() > 20_000_000);
    Server::start(&["--max-body-bytes", "1000"])
        .post("/v1/solve/batch", &batch)
        .problem(413, "body_too_large", "1000");
}

#[test]
fn a_chunked_body_is_capped_too() {
    let server = Server::start(&["--max-body-bytes", "8"]);
    let request = "POST /v1/solve HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n5\r\n#####\r\n5\r\n#ROB#\r\n0\r\n\r\n";
    server
        .connect()
        .write(request)
        .reply()
        .problem(413, "body_too_large", "max-body-bytes");
}

#[test]
fn a_client_that_leaves_stops_its_search_and_frees_its_place() {
    let server = Server::start(&["--workers", "1", "--max-queue", "0"]);
    let endless = boards::endless_request();
    for (path, request) in [
        ("/v1/solve", &endless),
        ("/v1/solve/batch", &json!({"items": [endless]})),
    ] {
        let client = server.begin(path, request);
        server.await_metric(BUSY, 1);
        drop(client);
        assert_eq!(server.await_log("route", path)["status"], 499);
        server.await_metric(BUSY, 0);
    }
    assert_eq!(
        server.metric(r#"outcomes_total{outcome="unsolvable"}"#),
        Some(0)
    );
}

#[test]
fn a_flood_of_heavy_work_is_refused_while_small_work_goes_on() {
    let server = Server::start(&["--workers", "1", "--max-queue", "2"]);
    let endless = boards::endless_request();
    let _accepted = [(); 3].map(|()| server.begin("/v1/solve", &endless));
    server.await_metric(BUSY, 1);
    server.await_metric(r#"queue_depth{lane="heavy"}"#, 2);
    for mut refused in [(); 20].map(|()| server.begin("/v1/solve", &endless)) {
        refused.reply().problem(503, "overloaded", "max-queue");
    }
    server
        .post("/v1/solve/batch", &json!({"items": []}))
        .problem(503, "overloaded", "max-queue");
    assert_serves(&server);
    #[cfg(target_os = "linux")]
    {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.id()))
            .unwrap()
            .count();
        assert!(
            threads <= 7 + std::thread::available_parallelism().unwrap().get(),
            "{threads} threads"
        );
    }
}

#[test]
fn a_burst_of_a_thousand_small_requests_fits() {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    _ = rustix::process::setrlimit(
        rustix::process::Resource::Nofile,
        rustix::process::Rlimit {
            current: limit.maximum,
            ..limit
        },
    );
    let server = Server::start(&["--workers", "1"]);
    for mut client in [(); 1000].map(|()| server.begin("/v1/solve", &json!({"board": SMALL}))) {
        assert_eq!(client.reply().ok()["min_moves"], 4);
    }
}

#[test]
fn requests_in_flight_share_a_memory_bound() {
    let server = Server::start(&["--max-inflight-bytes", "1000000"]);
    let head = "POST /v1/solve/batch HTTP/1.1\r\nContent-Length: 700000\r\n\r\n";
    let holder = server.connect().write(head).write(" ".repeat(600_000));
    server.await_metric("inflight_bytes", 600_000);
    let padded = format!(r#"{{"items": []}}{}"#, " ".repeat(500_000));
    server.ask("POST /v1/solve/batch", &[], &padded).problem(
        503,
        "overloaded",
        "max-inflight-bytes",
    );
    assert_serves(&server);
    drop(holder);
    server.await_metric("inflight_bytes", 0);
    assert_eq!(server.ask("POST /v1/solve/batch", &[], &padded).status, 200);
}

#[test]
fn an_unread_log_drops_lines_and_blocks_nothing() {
    let (mut server, _pipe) =
        Server::with_unread_log(&mut command(&["serve", "--port", "0", "--drain-ms", "300"]));
    let (mut client, id) = (
        server.connect(),
        format!("X-Request-Id: {}", "x".repeat(128)),
    );
    for _ in 0..8000 {
        client = client.send("GET /v1/languages", &[&id], "");
        assert_eq!(client.reply().status, 200);
    }
    assert!(server.metric("dropped_log_lines_total").unwrap() > 0);
    assert_serves(&server);
    server.signal(rustix::process::Signal::TERM);
    assert_eq!(server.await_exit(), Some(0));
}

#[test]
fn probes_are_answered_when_descriptors_run_short() {
    let server = Server::of(Command::new("sh").args([
        "-c",
        r#"ulimit -n 100 && exec "$0" serve --port 0"#,
        BINARY,
    ]));
    let idle = [(); 120].map(|()| server.connect());
    assert_eq!(server.get("/healthz").status, 200);
    server.post("/v1/solve", &json!({"board": SMALL})).problem(
        503,
        "overloaded",
        "max-connections",
    );
    drop(idle);
    eventually(|| (server.post("/v1/solve", &json!({"board": SMALL})).status == 200).then_some(()));
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn under_a_memory_limit_work_is_refused_and_the_service_lives() {
    let script = r#"ulimit -v 262144 && exec "$0" serve --port 0 --workers 2 --deadline-ms 600000"#;
    let server = Server::of(Command::new("sh").args(["-c", script, BINARY]));

    let hard = json!({"board": boards::hard()});
    for _burst in 0..2 {
        for mut client in [(); 4].map(|()| server.begin("/v1/solve", &hard)) {
            let reply = client.reply();
            let is_refusal =
                ["search_too_large", "overloaded"].map(|code| reply.text().contains(code));
            assert!(is_refusal.contains(&true), "{}", reply.text());
        }
    }
    assert_serves(&server);
}
