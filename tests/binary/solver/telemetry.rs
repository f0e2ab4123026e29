//! Request ids, the log, the metrics and the health probe.

use crate::support::boards::{SMALL, judge_input};
use crate::support::{Server, command, finish, run};

#[test]
fn one_line_tells_the_whole_request() {
    let server = Server::start(&[]);
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    let headers = [
        r#"X-Request-Id: a"b\c"#,
        &format!("traceparent: 00-{trace}-00f067aa0ba902b7-01"),
    ];
    let reply = server.ask("POST /v1/solve", &headers, judge_input(&SMALL));
    assert_eq!(reply.header("x-request-id"), Some(r#"a"b\c"#));
    assert!(
        reply
            .header("server-timing")
            .unwrap()
            .contains("search;dur=")
    );
    let line = server.await_log("request_id", r#"a"b\c"#);
    assert_eq!([&line["route"], &line["trace_id"]], ["/v1/solve", trace]);
    assert_eq!(line["status"], 200);
    for field in ["duration_ms", "queue_ms", "search_ms", "states_explored"] {
        assert!(line[field].as_f64().unwrap() > 0.0, "{line}");
    }
}

#[test]
fn a_batchs_failed_items_are_logged_and_counted() {
    let server = Server::start(&[]);
    let items = serde_json::json!({"items": [{}, {"board": SMALL}, {"board": "#"}, 7]});
    server.post("/v1/solve/batch", &items).ok();
    assert_eq!(
        server.await_log("route", "/v1/solve/batch")["failed_items"],
        3
    );
    let count = |code| server.metric(&format!("batch_item_errors_total{{code=\"{code}\"}}"));
    assert_eq!(
        ["invalid_request", "invalid_board"].map(count),
        [Some(2), Some(1)]
    );
}

#[test]
fn unusable_ids_are_replaced() {
    let server = Server::start(&[]);
    for id in ["two words", "é", &"x".repeat(129)] {
        let headers = [
            &format!("X-Request-Id: {id}"),
            "traceparent: 00-00000000000000000000000000000000-00f067aa0ba902b7-01",
        ];
        let reply = server.ask("GET /v1/mistakes", &headers, "");
        let new_id = reply.header("x-request-id").unwrap();
        assert_eq!(new_id.len(), 32);
        assert_eq!(server.await_log("request_id", new_id).get("trace_id"), None);
    }
}

#[test]
fn rust_log_filters() {
    let filter = "warn,marble_escape::server::listener=info";
    let server = Server::of(command(&["serve", "--port", "0"]).env("RUST_LOG", filter));
    let _keeps_it_alive = server.connect().write("GET");
    server.get("/v1/mistakes");
    server.signal(rustix::process::Signal::TERM);
    server.await_log("message", "draining");
    assert_eq!(server.log().len(), 1);
}

#[test]
fn no_metric_has_a_label_of_the_callers() {
    let server = Server::start(&[]);
    server.ask("POST /v1/solve?max_moves=2", &[], judge_input(&SMALL));
    server.ask("MINE /mine", &[], "");
    assert_eq!(
        server.metric(r#"requests_total{route="/v1/solve",status="200"}"#),
        Some(1)
    );
    assert_eq!(
        server.metric(r#"requests_total{route="other",status="404"}"#),
        Some(1)
    );
    assert_eq!(
        server.metric(r#"outcomes_total{outcome="not_within_limit"}"#),
        Some(1)
    );
    assert!(
        !server
            .get("/metrics")
            .text()
            .to_lowercase()
            .contains("mine")
    );
}

#[test]
fn healthcheck_reads_the_same_address_settings() {
    let mut server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap().to_owned();
    assert_eq!(run(&["healthcheck", "--port", &port], "").code, 0);
    assert_eq!(
        finish(
            command(&["healthcheck"])
                .env("PORT", &port)
                .env("MARBLE_HOST", "0.0.0.0"),
            ""
        )
        .code,
        0
    );
    assert_eq!(
        finish(
            command(&["healthcheck"])
                .env("PORT", "x")
                .env("MARBLE_PORT", &port),
            ""
        )
        .code,
        0
    );

    // A stopped server keeps its port, so the probe cannot reach anything else.
    server.freeze();
    let ran = run(&["healthcheck", "--port", &port], "");
    assert!(
        ran.code == 1 && ran.stderr.contains("not healthy"),
        "{ran:?}"
    );
    server.signal(rustix::process::Signal::KILL);
    server.await_exit();
}

#[test]
fn a_probe_that_succeeds_is_logged_only_at_debug_level() {
    for (filter, lines) in [("info", 0), ("debug", 2)] {
        let server = Server::of(command(&["serve", "--port", "0"]).env("RUST_LOG", filter));
        for path in ["/healthz", "/readyz", "/v1/mistakes"] {
            server.get(path).ok();
        }
        server.await_log("route", "/v1/mistakes");
        let probes = server
            .log()
            .into_iter()
            .filter(|line| line["route"] == "/healthz" || line["route"] == "/readyz");
        assert_eq!(probes.count(), lines);
    }
}

#[test]
fn error_counts_start_at_zero_and_the_buckets_reach_the_deadline() {
    let server = Server::start(&["--deadline-ms", "100000"]);
    for code in [
        "internal",
        "overloaded",
        "deadline_exceeded",
        "unauthorized",
    ] {
        assert_eq!(
            server.metric(&format!(r#"errors_total{{code="{code}"}}"#)),
            Some(0)
        );
    }
    assert!(server.get("/metrics").text().contains(r#"le="160""#));
}
