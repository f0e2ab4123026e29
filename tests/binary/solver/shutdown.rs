//! SIGTERM and Ctrl-C.

use rustix::process::Signal;
use serde_json::json;

use crate::support::boards::{self, SMALL};
use crate::support::{Server, eventually};

#[test]
fn accepted_requests_finish_while_readiness_fails() {
    for signal in [Signal::TERM, Signal::INT] {
        let mut server = Server::start(&["--drain-ms", "600000"]);
        assert_eq!(server.get("/readyz").status, 200);
        let body = json!({"board": SMALL}).to_string();
        let head = format!(
            "POST /v1/solve HTTP/1.1\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let accepted = server.connect().write(head).write(&body[..10]);
        server.await_metric("inflight_bytes", 10);

        server.signal(signal);
        server.await_log("message", "draining");
        server
            .get("/readyz")
            .problem(503, "overloaded", "shutting down");
        server.post("/v1/solve", &json!({"board": SMALL})).problem(
            503,
            "overloaded",
            "shutting down",
        );
        assert_eq!(accepted.write(&body[10..]).reply().ok()["moves"], "RURD");
        assert_eq!(server.await_exit(), Some(0));
    }
}

#[test]
fn neither_a_half_sent_header_nor_a_long_search_holds_up_the_exit() {
    let reply = eventually(|| {
        let mut server = Server::start(&["--drain-ms", "1000", "--read-timeout-ms", "600000"]);
        let _half_sent = server.connect().write("POST /v1/solve HTTP/1.1\r\nHo");
        let mut searching = server.begin("/v1/solve", &boards::endless_request());
        server.await_metric(r#"busy_workers{lane="heavy"}"#, 1);
        server.signal(Signal::TERM);
        assert_eq!(server.await_exit(), Some(0));
        searching.try_reply()
    });
    reply.problem(503, "overloaded", "shut down");
}
