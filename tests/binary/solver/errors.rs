//! Every refusal is a problem document that names its cause.

use serde_json::json;

use crate::support::boards::{self, SMALL, judge_input};
use crate::support::{Server, command, finish, json_lines, run};

#[test]
fn a_limit_never_vanishes_in_silence() {
    let server = Server::start(&[]);
    let board = json!(SMALL);
    for (fields, cause) in [
        (
            r#""maxMoves": 3"#,
            "unknown field `maxMoves`, expected one of `board`, `after`, `max_moves`",
        ),
        (
            r#""max_moves": 3, "max_moves": 9"#,
            "duplicate field `max_moves`",
        ),
        (
            r#""max_moves": -1"#,
            "`max_moves`: invalid type: integer `-1`, expected a whole number",
        ),
        (
            r#""max_moves": 2.5"#,
            "`max_moves`: invalid value: floating point `2.5`",
        ),
        (r#""max_moves": "3""#, "`max_moves`: invalid type: string"),
        (
            r#""max_moves": 9007199254740992"#,
            "`max_moves`: invalid value",
        ),
        (r#""after": "RX""#, "`after`: character 2 is 'X'"),
        (
            r#""problem": 1000"#,
            "`problem`: invalid value: integer `1000`, expected 13459",
        ),
        (r#""detail": "all""#, "`detail`: unknown variant `all`"),
        (r#""algorithm": "exhaustive""#, "at most 16"),
    ] {
        let body = format!(r#"{{"board": {board}, {fields}}}"#);
        server
            .ask("POST /v1/solve", &[], body)
            .problem(422, "invalid_request", cause);
    }
    server
        .post("/v1/solve?max_moves=3", &json!({"board": board}))
        .problem(422, "invalid_request", "`max_moves`");
    for query in [
        "limit=3",
        "max_moves=3&max_moves=4",
        "max_moves=",
        "board=x",
    ] {
        let name = query.split('=').next().unwrap();
        server
            .ask(&format!("POST /v1/solve?{query}"), &[], judge_input(&SMALL))
            .problem(422, "invalid_request", name);
    }
}

#[test]
fn the_frameworks_own_rejections_are_problems_too() {
    let server = Server::start(&[]);
    server.get("/nowhere").problem(404, "not_found", "");
    let wrong_method = server.get("/v1/verify");
    wrong_method.problem(405, "method_not_allowed", "");
    assert_eq!(wrong_method.header("allow"), Some("POST"));
    server
        .post("/v1/solve", &json!([SMALL]))
        .problem(422, "invalid_request", "an object");
    server
        .post("/v1/solve", &json!({}))
        .problem(422, "invalid_request", "missing field `board`");
    server
        .ask(
            "POST /v1/solve",
            &[],
            format!(r#""board": {}}}"#, json!(SMALL)),
        )
        .problem(400, "invalid_json", "");
    let broken = server
        .ask("POST /v1/solve", &[], "{\n  \"board\": ,}")
        .problem(400, "invalid_json", "line 2");
    assert_eq!([&broken["line"], &broken["column"]], [2, 12]);
}

#[test]
fn every_fault_of_a_board_is_located() {
    let reply = Server::start(&[]).post("/v1/solve", &json!({"board": "3 5\n#####\n#RxO.\n#####"}));
    let body = reply.problem(422, "invalid_board", "line 3");
    let faults = body["errors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|f| json!([f["code"], f["row"], f["col"], f["line"]]));
    let expected = json!([
        ["unknown_cell", 1, 2, 3],
        ["open_border", 1, 4, 3],
        ["missing_blue", null, null, 2]
    ]);
    assert_eq!(faults.collect::<serde_json::Value>(), expected);
}

#[test]
fn each_limit_names_its_setting() {
    let (small, batch) = (
        json!({"board": SMALL}),
        json!({"items": [{"board": SMALL}, {"board": SMALL}]}),
    );
    let (hard, endless) = (json!({"board": boards::hard()}), boards::endless_request());
    for (setting, value, path, request, status, code) in [
        ("max-side", "6", "/v1/solve", &small, 422, "limit_exceeded"),
        (
            "max-body-bytes",
            "50",
            "/v1/solve",
            &small,
            413,
            "body_too_large",
        ),
        (
            "max-reply-bytes",
            "100",
            "/v1/solve",
            &small,
            422,
            "limit_exceeded",
        ),
        (
            "max-reply-bytes",
            "600",
            "/v1/solve/batch",
            &batch,
            422,
            "limit_exceeded",
        ),
        (
            "max-inflight-bytes",
            "100",
            "/v1/solve",
            &small,
            422,
            "limit_exceeded",
        ),
        (
            "max-batch-items",
            "1",
            "/v1/solve/batch",
            &batch,
            422,
            "limit_exceeded",
        ),
        (
            "max-search-bytes",
            "2000000",
            "/v1/solve",
            &hard,
            422,
            "search_too_large",
        ),
        (
            "deadline-ms",
            "30",
            "/v1/solve",
            &endless,
            503,
            "deadline_exceeded",
        ),
        (
            "deadline-ms",
            "30",
            "/v1/solve/batch",
            &json!({"items": [small, endless]}),
            503,
            "deadline_exceeded",
        ),
    ] {
        let variable = format!("MARBLE_{}", setting.to_uppercase().replace('-', "_"));
        let by_variable = Server::of(command(&["serve"]).env("PORT", "0").env(variable, value));
        for server in [
            Server::start(&[&format!("--{setting}"), value]),
            by_variable,
        ] {
            server.post(path, request).problem(status, code, setting);
        }
    }
}

#[test]
fn a_bad_setting_stops_start_up() {
    for [flag, value] in [
        ["--max-side", "257"],
        ["--workers", "0"],
        ["--cors-origins", "example.com"],
        ["--token", ""],
    ] {
        let ran = run(&["serve", "--port", "0", flag, value], "");
        assert!(ran.code == 2 && ran.stderr.contains(flag), "{ran:?}");
    }
    let ran = finish(command(&["serve"]).env("PORT", "http"), "");
    assert!(ran.code == 2 && ran.stderr.contains("PORT"), "{ran:?}");

    let server = Server::start(&[]);
    let ran = run(
        &[
            "serve",
            "--port",
            server.address.rsplit(':').next().unwrap(),
        ],
        "",
    );
    assert!(
        ran.code == 1 && ran.stderr.contains("cannot listen"),
        "{ran:?}"
    );
}

#[test]
fn json_that_is_not_text_is_refused_with_its_place() {
    let server = Server::start(&[]);
    let item = b"{\"board\": \"##### #ROB# #####\", \"id\": \"\xB1\xB8\xBD\xBD\"}";
    let batch = [&b"{\"items\": [\n"[..], item, b"]}"].concat();
    let single = [b"\n", &item[..]].concat();
    for (target, body) in [("POST /v1/solve/batch", batch), ("POST /v1/solve", single)] {
        let problem = server
            .ask(target, &[], body)
            .problem(400, "invalid_json", "not UTF-8");
        assert_eq!(
            (&problem["line"], &problem["column"]),
            (&json!(2), &json!(39))
        );
    }

    let lines = [&b"{\"board\": \"##### #ROB# #####\"}\n"[..], item].concat();
    let replies = json_lines(&run(&["solve", "--json"], lines).stdout);
    assert_eq!(replies[0]["min_moves"], 1);
    assert_eq!(
        replies[1]["error"]["detail"],
        "the body is not valid JSON: a byte that is not UTF-8 at line 2 column 39"
    );

    let titled = b"\xB1\xB8\xBD\xBD\n3 5\n#####\n#ROB#\n#####\n";
    assert_eq!(
        server.ask("POST /v1/solve", &[], titled).ok()["min_moves"],
        1
    );
}
