//! The token, CORS and gzip.

use std::io::Read;

use serde_json::json;

use crate::support::Server;
use crate::support::boards::{SMALL, judge_input};

#[test]
fn the_token_guards_the_api_and_the_metrics_and_is_never_logged() {
    let server = Server::start(&["--token", "s3cret"]);
    let solve = |headers| server.ask("POST /v1/solve", headers, judge_input(&SMALL));
    for headers in [
        &[][..],
        &["Authorization: Bearer s3cre"],
        &["Authorization: Basic s3cret"],
    ] {
        solve(headers).problem(401, "unauthorized", "Bearer");
    }
    let document = include_str!("../../../openapi.yaml");
    let documented = document
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.strip_suffix(':'));
    let operations: Vec<_> = documented.filter(|path| path.starts_with("/v1/")).collect();
    assert!(operations.len() >= 13);
    for path in operations.into_iter().chain(["/metrics", "/v1/nothing"]) {
        server.get(path).problem(401, "unauthorized", "");
        server
            .post(path, &json!({}))
            .problem(401, "unauthorized", "");
    }
    server.get("/nothing").problem(404, "not_found", "");
    assert_eq!(
        ["/healthz", "/readyz", "/openapi.yaml"].map(|path| server.get(path).status),
        [200; 3]
    );
    assert_eq!(
        solve(&["Authorization: bearer s3cret", "X-Request-Id: last"]).status,
        200
    );
    server.await_log("request_id", "last");
    assert!(!json!(server.log()).to_string().contains("s3cre"));
}

#[test]
fn only_listed_origins_are_allowed() {
    let server = Server::start(&[
        "--token",
        "t",
        "--cors-origins",
        "https://a.example, https://b.example",
    ]);
    for (origin, allowed) in [("https://b.example", true), ("https://c.example", false)] {
        let header = format!("Origin: {origin}");
        let preflight = server.ask(
            "OPTIONS /v1/solve",
            &[&header, "Access-Control-Request-Method: POST"],
            "",
        );
        assert_eq!(preflight.status, 200);
        for reply in [preflight, server.ask("POST /v1/solve", &[&header], "")] {
            assert_eq!(
                reply.header("access-control-allow-origin"),
                allowed.then_some(origin)
            );
        }
    }
}

#[test]
fn large_replies_are_gzipped_on_request() {
    let server = Server::start(&[]);
    let batch = json!({"items": vec![json!({"board": SMALL}); 50]}).to_string();
    let ask = |coding| {
        server.ask(
            "POST /v1/solve/batch",
            &[&format!("Accept-Encoding: {coding}")],
            &batch,
        )
    };
    let (plain, zipped) = (ask("gzip;q=0, identity"), ask("br, gzip"));
    assert_eq!(
        [
            plain.header("content-encoding"),
            zipped.header("content-encoding")
        ],
        [None, Some("gzip")]
    );
    let mut unzipped = String::new();
    flate2::read::GzDecoder::new(&zipped.body[..])
        .read_to_string(&mut unzipped)
        .unwrap();
    assert_eq!(unzipped, plain.text());
}
