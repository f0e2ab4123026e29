//! What both batch routes share.

use serde_json::{Value, json};

use crate::support::Server;
use crate::support::boards::{self, SMALL};

#[test]
fn results_are_the_single_replies_in_order() {
    let server = Server::start(&["--workers", "3"]);
    let mut rng = fastrand::Rng::with_seed(3);
    let requests: Vec<_> = (0..300)
        .map(|n| json!({"board": boards::random(5 + n % 20, 25, &mut rng)}))
        .collect();
    let with_id = |(id, mut value): (usize, Value)| {
        value["id"] = id.into();
        value
    };
    let items: Value = requests.iter().cloned().enumerate().map(with_id).collect();
    let singles: Value = requests
        .iter()
        .map(|request| server.post("/v1/solve", request).ok())
        .enumerate()
        .map(with_id)
        .collect();
    assert_eq!(
        server
            .post("/v1/solve/batch", &json!({"items": items}))
            .ok()["results"],
        singles
    );
    assert_eq!(
        server.post("/v1/solve/batch", &json!({"items": []})).text(),
        r#"{"results":[]}"#
    );
}

#[test]
fn a_bad_item_spoils_no_other() {
    let items = json!([
        {"id": "a", "board": "##### #RO.# #####"},
        {"id": "a", "board": SMALL, "limit": 3},
        17,
        {"id": [], "board": SMALL},
        {"id": -5, "board": boards::hard()},
        {"board": SMALL},
    ]);
    let reply = Server::start(&["--max-search-bytes", "2000000"])
        .post("/v1/solve/batch", &json!({"items": items}))
        .ok();
    let summary = reply["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|r| json!([r["id"], r["error"]["code"], r["moves"]]));
    let expected = json!([
        ["a", "invalid_board", null],
        ["a", "invalid_request", null],
        [null, "invalid_request", null],
        [null, "invalid_request", null],
        [-5, "search_too_large", null],
        [null, null, "RURD"],
    ]);
    assert_eq!(summary.collect::<Value>(), expected);
    assert_eq!(reply["results"][0]["error"].get("request_id"), None);
}

#[test]
fn an_item_keeps_its_id_whatever_else_is_wrong() {
    let body = r#"{"items": [{"limit": 3, "id": 12345678901234567890}, {"id": 1, "id": 2}]}"#;
    let reply = Server::start(&[])
        .ask("POST /v1/solve/batch", &[], body)
        .ok();
    assert_eq!(reply["results"][0]["id"], 12345678901234567890_u64);
    assert_eq!(reply["results"][1]["id"], 2);
}

#[test]
fn an_items_error_names_its_field() {
    let items = json!({"items": [{"id": 1, "max_moves": -1}]});
    let reply = Server::start(&[]).post("/v1/solve/batch", &items).ok();
    let detail = reply["results"][0]["error"]["detail"].as_str().unwrap();
    assert!(detail.starts_with("`max_moves`: "), "{detail}");
}
