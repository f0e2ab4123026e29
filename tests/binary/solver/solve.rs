//! `POST /v1/solve`.

use serde_json::json;

use crate::support::Server;
use crate::support::boards::{self, SMALL, judge_input};

#[test]
fn gives_the_count_the_moves_and_every_state() {
    let at = |row, col| json!({"row": row, "col": col});
    let expected = json!({
        "status": "solved", "min_moves": 4, "moves": "RURD", "max_moves": 10,
        "start": {"red": at(3, 1), "blue": at(1, 1), "hole": at(3, 5)},
        "steps": [
            {"move": "R", "red": at(3, 3), "blue": at(1, 3)},
            {"move": "U", "red": at(2, 3), "blue": at(1, 3)},
            {"move": "R", "red": at(2, 5), "blue": at(1, 3)},
            {"move": "D", "red": null, "blue": at(3, 3)},
        ],
    });
    let server = Server::start(&[]);
    for algorithm in [json!(null), json!("bfs"), json!("exhaustive")] {
        let reply = server.post(
            "/v1/solve",
            &json!({"board": SMALL, "max_moves": 10, "algorithm": algorithm}),
        );
        assert_eq!(reply.text(), expected.to_string());
    }
}

#[test]
fn tells_a_limit_from_no_solution() {
    let server = Server::start(&[]);
    let solve = |request| server.post("/v1/solve", &request).ok();
    assert_eq!(
        solve(json!({"board": SMALL, "max_moves": 4}))["status"],
        "solved"
    );
    assert_eq!(
        solve(json!({"board": SMALL, "max_moves": (1_u64 << 53) - 1}))["status"],
        "solved"
    );
    assert_eq!(
        solve(json!({"board": SMALL, "max_moves": 3, "detail": "moves"})),
        json!({"status": "not_within_limit", "min_moves": null, "moves": null, "max_moves": 3})
    );
    let stuck = solve(json!({"board": "##### #RBO# #####", "problem": "15653"}));
    assert_eq!(
        [&stuck["status"], &stuck["steps"], &stuck["output"]],
        [&json!("unsolvable"), &json!([]), &json!("-1\n")]
    );
}

#[test]
fn draws_the_boards_on_request() {
    let reply = Server::start(&[])
        .post("/v1/solve", &json!({"board": SMALL, "detail": "boards"}))
        .ok();
    assert_eq!(reply["start"]["board"], json!(SMALL));
    assert_eq!(
        reply["steps"][3]["board"],
        json!(["#######", "#...#.#", "#.#...#", "#..B#O#", "#######"])
    );
}

#[test]
fn takes_files_and_json_however_they_are_labelled() {
    let server = Server::start(&[]);
    let utf16 = |text: &str| {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let (file, request) = (
        judge_input(&SMALL),
        json!({"board": SMALL, "problem": 15644}).to_string(),
    );
    for (query, body) in [
        ("?problem=15644", file.clone().into_bytes()),
        ("?max_moves=10&problem=15644", utf16(&file)),
        ("", format!("\u{FEFF} \r\n{request}").into_bytes()),
        ("", utf16(&request)),
    ] {
        let reply = server.ask(
            &format!("POST /v1/solve{query}"),
            &["Content-Type: application/x-www-form-urlencoded"],
            body,
        );
        assert_eq!(reply.ok()["output"], "4\nRURD\n");
    }
}

#[test]
fn serves_its_own_description() {
    assert_eq!(
        Server::start(&[]).get("/openapi.yaml").text(),
        include_str!("../../../openapi.yaml")
    );
}

#[test]
fn a_step_is_the_same_with_its_drawing_and_without() {
    let server = Server::start(&[]);
    let mut rng = fastrand::Rng::with_seed(4);
    for side in [5, 10, 40, 256] {
        let board = boards::random(side, 10, &mut rng);
        let steps = |detail| {
            let request = json!({"board": board, "moves": "RDLURDLU", "detail": detail});
            server.post("/v1/replay", &request).ok()["steps"].take()
        };
        let mut drawn = steps("boards");
        for step in drawn.as_array_mut().unwrap() {
            step.as_object_mut().unwrap().remove("board").unwrap();
        }
        assert_eq!(drawn, steps("states"));
    }
}
