//! `POST /v1/verify`, its batch, and `POST /v1/replay`.

use serde_json::{Value, json};

use crate::support::Server;
use crate::support::boards::SMALL;

#[test]
fn a_verdict_comes_with_its_reason_and_the_likely_mistakes() {
    let server = Server::start(&[]);
    let reply = server
        .post(
            "/v1/verify",
            &json!({"board": "### #R# #B# #O# ###", "problem": 13460, "output": "1\n"}),
        )
        .ok();
    assert_eq!(
        [&reply["verdict"], &reply["reason"], &reply["expected"]],
        ["wrong_answer", "no_solution_exists", "-1\n"]
    );
    assert_eq!(reply["likely_mistakes"][0]["id"], "both_fall_wins");
    assert_eq!(
        server.metric(r#"outcomes_total{outcome="wrong_answer"}"#),
        Some(1)
    );
    server
        .post(
            "/v1/verify",
            &json!({"board": "#", "problem": 13460, "output": "1"}),
        )
        .problem(422, "invalid_board", "");
    server
        .post("/v1/verify", &json!({"board": SMALL, "output": "1"}))
        .problem(422, "invalid_request", "`problem`");
}

#[test]
fn one_students_junk_cannot_fail_the_batch() {
    let item = |output: &[u8]| {
        [
            format!(
                r#"{{"board": {}, "problem": 15644, "output": ""#,
                json!(SMALL)
            )
            .as_bytes(),
            output,
            b"\"}",
        ]
        .concat()
    };
    let items = [
        &b"4\\nRURD"[..],
        b"",
        b"\\u0000",
        b"\\u00ff\\u00fe",
        b"\\ud800",
        b"\\udc00\\ud800x",
    ]
    .map(item)
    .join(&b',');
    let reply = Server::start(&[])
        .ask(
            "POST /v1/verify/batch",
            &[],
            [&b"{\"items\": ["[..], &items, b"]}"].concat(),
        )
        .ok();
    let results = reply["results"].as_array().unwrap();
    let reasons: Vec<_> = results.iter().map(|result| &result["reason"]).collect();
    assert_eq!(
        reasons,
        [&["correct", "empty_output"][..], &["unexpected_token"; 4]].concat()
    );
    assert!(
        results[5]["message"]
            .as_str()
            .unwrap()
            .contains("\"\u{FFFD}\u{FFFD}x\"")
    );
}

#[test]
fn replay_stops_when_a_marble_falls() {
    let server = Server::start(&[]);
    let replay =
        |board: Value, moves| server.post("/v1/replay", &json!({"board": board, "moves": moves}));
    for (board, moves, expected) in [
        (json!(SMALL), "", json!(["in_play", 0, 0])),
        (json!(SMALL), "r u\nRD ll", json!(["red_escaped", 4, 2])),
        (json!("##### #ROB# #####"), "UL", json!(["blue_fell", 2, 0])),
        (json!("##### #ORB# #####"), "LR", json!(["both_fell", 1, 1])),
    ] {
        let reply = replay(board, moves).ok();
        assert_eq!(
            json!([
                reply["outcome"],
                reply["steps"].as_array().unwrap().len(),
                reply["unused_moves"]
            ]),
            expected
        );
    }
    replay(json!(SMALL), "RUx").problem(422, "invalid_request", "`moves`: character 3");
}

#[test]
fn no_mistake_is_named_where_four_fit() {
    let request = json!({"board": "##### #ORB# #####", "problem": 13460, "output": "1"});
    let reply = Server::start(&[]).post("/v1/verify", &request).ok();
    assert_eq!(reply["likely_mistakes"], json!([]));
}
