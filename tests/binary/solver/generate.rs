//! `generate` and `suite`, over HTTP and on the command line.

use std::fs;

use serde_json::{Value, json};

use crate::support::boards::judge_input;
use crate::support::{Server, fingerprint, run};

fn list<'a>(reply: &'a Value, name: &str) -> &'a [Value] {
    reply[name].as_array().unwrap()
}

/// Users regrade with old seeds, so a fingerprint in this file may never change.
#[test]
fn a_seed_gives_what_it_always_gave() {
    let server = Server::start(&[]);
    for line in include_str!("../../cases/golden.txt")
        .lines()
        .filter(|line| !line.starts_with("//"))
    {
        let [expected, path, request] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let reply = server
            .post(path, &serde_json::from_str(request).unwrap())
            .ok();
        let promised = match path {
            "/v1/suite" => list(&reply, "cases")
                .iter()
                .map(|case| json!([case["name"], case["input"], case["output"]]))
                .collect(),
            _ => list(&reply, "boards")
                .iter()
                .map(|board| board["board"].clone())
                .collect::<Value>(),
        };
        assert_eq!(
            fingerprint(&promised.to_string()),
            expected,
            "{path} {request}"
        );
    }
}

#[test]
fn generate_gives_the_same_boards_both_ways() {
    let server = Server::start(&[]);
    let reply = server
        .post(
            "/v1/generate",
            &json!({"seed": 5, "rows": 7, "cols": 9, "min_moves": 14, "count": 3}),
        )
        .ok();
    assert_eq!(
        (
            &reply["seed"],
            &reply["generator"],
            list(&reply, "boards").len()
        ),
        (&json!(5), &json!(1), 3)
    );
    let mut text = String::new();
    for board in list(&reply, "boards") {
        let solved = server
            .post("/v1/solve", &json!({"board": board["board"]}))
            .ok();
        assert_eq!(
            [&solved["min_moves"], &board["min_moves"], &solved["moves"]],
            [&json!(14), &json!(14), &board["moves"]]
        );
        text +=
            &judge_input(&serde_json::from_value::<Vec<String>>(board["board"].clone()).unwrap());
    }
    let flags = "generate --seed 5 --generator 1 --rows 7 --cols 9 --min-moves 14 --count 3";
    assert_eq!(run(&flags.split(' ').collect::<Vec<_>>(), "").stdout, text);
}

#[test]
fn what_cannot_be_generated_is_refused_with_its_cause() {
    let server = Server::start(&["--max-side", "100", "--max-reply-bytes", "1000000"]);
    for (request, code, cause) in [
        (json!({"rows": 3, "cols": 4}), "generation_failed", "3 by 4"),
        (
            json!({"min_moves": 0}),
            "generation_failed",
            "exactly 0 moves",
        ),
        (json!({"rows": 2}), "invalid_request", "`rows`"),
        (
            json!({"generator": 3}),
            "invalid_request",
            "`generator`: invalid value: integer `3`, expected 1",
        ),
        (json!({"cols": 101}), "limit_exceeded", "max-side"),
        (
            json!({"count": 100_001}),
            "limit_exceeded",
            "max-batch-items",
        ),
        (
            json!({"count": 100_000}),
            "limit_exceeded",
            "max-reply-bytes",
        ),
    ] {
        server
            .post("/v1/generate", &request)
            .problem(422, code, cause);
    }
    server
        .post("/v1/suite", &json!({}))
        .problem(422, "invalid_request", "`task`");
    let ran = run(&["generate", "--rows", "3", "--cols", "4"], "");
    assert!(
        ran.code == 1 && ran.stdout.is_empty() && ran.stderr.contains("3 by 4"),
        "{ran:?}"
    );
    for flag in ["--generator=3", "--count=1000001"] {
        assert_eq!(run(&["generate", flag], "").code, 2);
    }
}

#[test]
fn suite_writes_the_routes_cases_and_overwrites_nothing() {
    let reply = Server::start(&[])
        .post("/v1/suite", &json!({"task": {"problem": 15644, "seed": 3}}))
        .ok();
    let cases = list(&reply, "cases");
    assert!(cases.len() == 100 && cases.iter().any(|case| list(case, "catches").len() > 5));

    let folder = tempfile::tempdir().unwrap();
    let args = [
        "suite",
        "--problem",
        "15644",
        "--seed",
        "3",
        "--count",
        "12",
        "--out",
        folder.path().to_str().unwrap(),
    ];
    assert_eq!(run(&args, "").code, 0);
    for case in &cases[..12] {
        for (extension, field) in [("in", "input"), ("out", "output")] {
            let path = folder
                .path()
                .join(case["name"].as_str().unwrap())
                .with_extension(extension);
            assert_eq!(fs::read_to_string(path).unwrap(), case[field]);
        }
    }
    for format in ["oj", "kattis"] {
        let again = run(&[&args[..], &["--format", format]].concat(), "");
        assert!(
            again.code == 1 && again.stderr.contains("not empty"),
            "{again:?}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 24);
}
