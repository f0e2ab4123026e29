//! `/v1/grade`, its batch, and the routes around them. `tests/tools` has those that run code.

use marble_escape::{Board, Options, Problem, solve};
use serde_json::{Value, json};

use crate::support::Server;

/// Right, but it allows 11 moves.
fn off_by_one(input: &Value) -> String {
    let board: Board = input.as_str().unwrap().parse().unwrap();
    let search = solve(&board, &Options::within(Some(11))).unwrap();
    Problem::Minimum.output(search.moves.as_deref())
}

fn task(count: usize) -> Value {
    json!({"problem": 13460, "seed": 0, "generator": 3, "count": count})
}

fn cases(server: &Server, count: usize) -> Vec<Value> {
    let mut suite = server.post("/v1/suite", &json!({"task": task(count)})).ok();
    serde_json::from_value(suite["cases"].take()).unwrap()
}

#[test]
fn rounds_on_any_replica_shrink_the_counterexample_and_leave_the_mark() {
    let replicas = [Server::start(&[]), Server::start(&[])];
    let outputs: Vec<_> = cases(&replicas[0], 100)
        .iter()
        .map(|case| off_by_one(&case["input"]))
        .collect();

    let mut extra = Vec::new();
    let mut replies: Vec<Value> = Vec::new();
    for server in replicas.iter().cycle().take(9) {
        let request = json!({"task": task(100), "outputs": outputs, "extra": extra});
        let reply = server.post("/v1/grade", &request).ok();
        let inputs = reply["next_inputs"].as_array().unwrap();
        assert!(inputs.len() <= 32);
        extra.extend(
            inputs
                .iter()
                .map(|input| json!({"input": input, "output": off_by_one(input)})),
        );
        replies.push(reply);
    }

    let [first, .., last] = &replies[..] else {
        unreachable!()
    };
    assert_eq!(last["next_inputs"], json!([]));
    assert_eq!(last["likely_mistakes"].as_array().unwrap().len(), 1);
    assert_eq!(last["likely_mistakes"][0]["id"], "limit_too_high");
    for field in ["verdict", "passed", "score", "groups"] {
        assert_eq!(first[field], last[field]);
    }
    let size = |reply: &Value| reply["counterexample"]["input"].as_str().unwrap().len();
    assert!(size(last) < size(first));
}

#[test]
fn crashes_and_cases_that_were_not_run_are_not_passed() {
    let server = Server::start(&[]);
    let cases = cases(&server, 2);
    let right = &cases[0]["output"];
    let mut by_cases = task(2);
    by_cases["scoring"] = "cases".into();
    let items = [
        json!([right, cases[1]["output"]]),
        json!([right, {"verdict": "runtime_error", "output": cases[1]["output"]}]),
        json!([right, null]),
        json!([]),
    ]
    .map(|outputs| json!({"task": by_cases, "outputs": outputs}));

    let reply = server
        .post("/v1/grade/batch", &json!({"items": items}))
        .ok();
    let results = reply["results"].as_array().unwrap().iter();
    let summary: Value = results
        .map(|one| json!([one["verdict"], one["score"], one["error"]["code"]]))
        .collect();
    assert_eq!(
        summary,
        json!([
            ["accepted", 100.0, null],
            ["runtime_error", 50.0, null],
            ["incomplete", 50.0, null],
            [null, null, "invalid_request"],
        ])
    );
}

#[test]
fn errors_name_the_entry() {
    let server = Server::start(&[]);
    let wide = format!("{0} #ROB{1}# {0}", "#".repeat(11), ".".repeat(6));
    for (fields, mention) in [
        (json!({"outputs": ["1", 7]}), "`outputs[1]`"),
        (
            json!({"outputs": [{"verdict": "accepted"}]}),
            "`outputs[0]`: `verdict`",
        ),
        (
            json!({"outputs": ["1", "1", "x".repeat((1 << 20) + 1)]}),
            "`outputs[2]`: the output is over",
        ),
        (json!({"outputs": ["1", "1"]}), "has 2 entries"),
        (
            json!({"outputs": ["1"], "extra": [{"input": "###", "output": ""}]}),
            "`extra[0]`: `input`",
        ),
        (
            json!({"outputs": ["1"], "extra": [{"input": wide, "output": ""}]}),
            "3 to 10",
        ),
    ] {
        let mut request = fields;
        request["task"] = task(1);
        server
            .post("/v1/grade", &request)
            .problem(422, "invalid_request", mention);
    }
}

#[test]
fn no_code_is_run_unless_that_is_switched_on() {
    let server = Server::start(&[]);
    let request = json!({"task": task(1), "language": "c11", "source": ""});
    server
        .post("/v1/submit", &request)
        .problem(403, "run_code_disabled", "--run-code");
    assert_eq!(server.get("/v1/languages").ok(), json!({"languages": []}));
    assert_eq!(
        server.get("/v1/mistakes").ok()["mistakes"][0]["id"],
        "limit_too_high"
    );
}

#[test]
fn outputs_are_graded_on_their_own_whole_suite_or_refused() {
    let server = Server::start(&[]);
    let short_task = json!({"problem": 13460, "seed": 5});
    let suite = server.post("/v1/suite", &json!({"task": short_task})).ok();
    let cases = suite["cases"].as_array().unwrap();
    let outputs: Vec<_> = cases.iter().map(|case| &case["output"]).collect();
    let grade = |task: &Value, outputs: &[&Value]| {
        server.post("/v1/grade", &json!({"task": task, "outputs": outputs}))
    };

    assert_eq!(suite["task"]["generator"], 3);
    assert_eq!(grade(&suite["task"], &outputs).ok()["score"], 100.0);
    grade(&suite["task"], &outputs[..3]).problem(422, "invalid_request", "100 cases");
    grade(&short_task, &outputs).problem(422, "invalid_request", "missing field `generator`");
    for path in ["/v1/suite", "/v1/grade"] {
        let reply = server.post(path, &json!({"problem": 13460}));
        reply.problem(422, "invalid_request", "unknown field `problem`");
    }
}
