//! What clients and proxies do around a request: encodings, half-closes, idling and odd settings.

use std::io::Write;
use std::time::Duration;

use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use crate::support::boards::{self, SMALL, judge_input};
use crate::support::{Server, command, eventually, finish};

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_gzipped_body_is_read_within_the_limit_and_other_encodings_are_refused() {
    let server = Server::start(&["--max-body-bytes", "100000"]);
    let solve = |coding: &str, body: &[u8]| {
        server.ask(
            "POST /v1/solve",
            &[&format!("Content-Encoding: {coding}")],
            body,
        )
    };
    let board = gzipped(&judge_input(&SMALL));

    assert_eq!(solve("GZip", &board).ok()["moves"], "RURD");
    solve("gzip", &gzipped(&" ".repeat(100_001))).problem(413, "body_too_large", "100000");
    solve("gzip", &board[..board.len() - 5]).problem(400, "invalid_body", "gzip");
    solve("br", &board).problem(415, "unsupported_media_type", "gzip");
}

#[test]
fn a_small_gzipped_solve_needs_no_place_in_the_heavy_pool() {
    let server = Server::start(&["--workers", "1", "--max-queue", "0"]);
    let _endless = server.begin("/v1/solve", &boards::endless_request());
    server.await_metric(r#"busy_workers{lane="heavy"}"#, 1);
    let solve =
        |text: &str| server.ask("POST /v1/solve", &["Content-Encoding: gzip"], gzipped(text));

    assert_eq!(solve(&judge_input(&SMALL)).ok()["moves"], "RURD");
    solve(&" ".repeat(1 << 20)).problem(503, "overloaded", "max-queue");
}

#[test]
fn unpacking_counts_against_the_deadline() {
    let server = Server::start(&["--deadline-ms", "1", "--max-body-bytes", "100000000"]);
    // Were it unpacked to its end, it would be too large.
    let body = gzipped(&" ".repeat(1 << 20)).repeat(100);
    server
        .ask("POST /v1/solve", &["Content-Encoding: gzip"], body)
        .problem(503, "deadline_exceeded", "deadline-ms");
}

#[test]
fn a_broken_chunk_is_the_clients_fault_and_no_time_out() {
    let server = Server::start(&[]);
    let request = "POST /v1/solve HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n";
    server
        .connect()
        .write(request)
        .reply()
        .problem(400, "invalid_body", "chunk");
}

#[test]
fn a_client_that_half_closes_gets_its_quick_reply() {
    let server = Server::start(&[]);
    let ask = |_| {
        server
            .begin("/v1/solve", &json!({"board": SMALL}))
            .finish_sending()
            .try_reply()
    };
    let twenty_in_a_row: Vec<_> = eventually(|| (0..20).map(ask).collect());
    for reply in twenty_in_a_row {
        assert_eq!(reply.ok()["moves"], "RURD");
    }
}

#[test]
fn idling_has_a_limit_of_its_own() {
    let patient = Server::start(&["--read-timeout-ms", "1000"]);
    let client = eventually(|| {
        let mut client = patient.connect().send("GET /healthz", &[], "");
        client.try_reply()?.ok();
        Some(client)
    });
    std::thread::sleep(Duration::from_millis(1500));
    let mut client = client.send("GET /healthz", &[], "");
    client.reply().ok();
    assert_eq!(client.write("GET /heal").rest(), b"");

    let hasty = Server::start(&["--idle-timeout-ms", "200", "--read-timeout-ms", "600000"]);
    let mut client = hasty.begin("/v1/solve", &json!({"board": SMALL}));
    client.reply().ok();
    assert_eq!(client.rest(), b"");
}

#[test]
fn an_origin_may_be_written_with_its_default_port() {
    let server = Server::start(&[
        "--cors-origins",
        "https://a.example:443,http://b.example:80,http://c.example:443",
    ]);
    for origin in [
        "https://a.example",
        "http://b.example",
        "http://c.example:443",
    ] {
        let reply = server.ask("GET /healthz", &[&format!("Origin: {origin}")], "");
        assert_eq!(reply.header("access-control-allow-origin"), Some(origin));
    }
}

#[test]
fn an_empty_variable_is_unset_but_an_empty_token_is_refused() {
    let mut serve = command(&["serve", "--port", "0"]);
    for name in [
        "HOST",
        "PORT",
        "WORKERS",
        "MAX_SIDE",
        "RUN_CODE",
        "CORS_ORIGINS",
    ] {
        serve.env(format!("MARBLE_{name}"), "");
    }
    Server::of(serve.env("PORT", "")).get("/healthz").ok();

    let ran = finish(serve.env("MARBLE_TOKEN", ""), "");
    assert!(
        ran.code == 2 && ran.stderr.contains("MARBLE_TOKEN"),
        "{ran:?}"
    );
}

#[test]
fn a_request_that_crosses_the_sigterm_gets_its_reply() {
    let reply = eventually(|| {
        let server = Server::start(&[]);
        let mut client = server.connect().send("GET /healthz", &[], "");
        client.reply().ok();
        server.signal(rustix::process::Signal::TERM);
        server.await_log("message", "draining");
        client
            .send("POST /v1/solve", &[], judge_input(&SMALL))
            .try_reply()
    });
    assert_eq!(reply.ok()["moves"], "RURD");
    assert_eq!(reply.header("connection"), Some("close"));
}

#[test]
fn short_heavy_work_finishes_beside_endless_work() {
    let server = Server::start(&["--workers", "2"]);
    let endless = boards::endless_request();
    let _batch = server.begin("/v1/solve/batch", &json!({"items": vec![&endless; 20]}));
    let _singles = [(); 3].map(|()| server.begin("/v1/solve", &endless));
    server.await_metric(r#"busy_workers{lane="heavy"}"#, 2);

    server
        .post("/v1/solve/batch", &json!({"items": [{"board": SMALL}]}))
        .ok();
    server.post("/v1/generate", &json!({})).ok();
    assert_eq!(server.metric(r#"busy_workers{lane="heavy"}"#), Some(2));
}

#[test]
fn a_reply_that_can_never_fit_is_not_worth_a_retry() {
    let server = Server::start(&["--max-inflight-bytes", "4000000"]);
    let request = json!({"board": boards::endless_request()["board"], "moves": "LR".repeat(100_000), "detail": "boards"});
    server
        .post("/v1/replay", &request)
        .problem(422, "limit_exceeded", "max-reply-bytes");
}

#[test]
fn invalid_utf8_is_counted_before_it_is_decoded() {
    let server = Server::start(&["--max-inflight-bytes", "3500000"]);
    server
        .ask("POST /v1/solve", &[], vec![0xFF; 1_000_000])
        .problem(422, "limit_exceeded", "max-inflight-bytes");
}
