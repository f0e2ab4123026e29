//! Known boards, over HTTP and on the command line.

use marble_escape::{Board, Direction, Outcome};
use serde_json::{Value, json};

use crate::support::{Server, json_lines, run};

/// The reply over HTTP. If the board is text, the command line must give the same.
fn solve_both_ways(server: &Server, board: &Value) -> Value {
    let mut reply: Value =
        serde_json::from_slice(&server.post("/v1/solve", &json!({"board": board})).body).unwrap();
    reply.as_object_mut().unwrap().remove("request_id");
    if let Some(text) = board
        .as_str()
        .filter(|_| reply["errors"][0]["code"] != "multiple_boards")
    {
        assert_eq!(
            json_lines(&run(&["solve", "--json"], text).stdout),
            [reply.clone()]
        );
    }
    reply
}

#[test]
fn every_form_reads_as_the_clean_board_or_gets_its_fault() {
    let server = Server::start(&[]);
    for case in json_lines(include_str!("../../cases/forms.jsonl")) {
        let reply = solve_both_ways(&server, &case["board"]);
        if case["fault"].is_null() {
            let drawn = server
                .post(
                    "/v1/solve",
                    &json!({"board": case["board"], "detail": "boards"}),
                )
                .ok();
            assert_eq!(drawn["start"]["board"], case["same_as"], "{}", case["id"]);
        } else {
            assert!(
                reply["errors"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|fault| fault["code"] == case["fault"]),
                "{case}"
            );
        }
    }
}

#[test]
fn hard_boards_get_their_known_answers() {
    let server = Server::start(&[]);
    for case in json_lines(include_str!("../../cases/hard.jsonl")) {
        let rows: Vec<String> = serde_json::from_value(case["board"].clone()).unwrap();
        let reply = solve_both_ways(&server, &rows.join("\n").into());
        assert_eq!(
            [&reply["min_moves"], &reply["moves"]],
            [&case["min_moves"], &case["moves"]],
            "{}",
            case["id"]
        );
    }
}

#[test]
#[ignore = "reads other people's cases from the folder that PUBLIC_CASES names"]
fn public_cases_get_their_stated_answers() {
    let (server, folder) = (Server::start(&[]), std::env::var("PUBLIC_CASES").unwrap());
    for name in ["official", "public"] {
        let cases = json_lines(&std::fs::read_to_string(format!("{folder}/{name}.jsonl")).unwrap());
        assert!(!cases.is_empty());
        for case in &cases {
            let (input, problem) = (
                case["input"].as_str().unwrap(),
                case["problem"].to_string().replace('"', ""),
            );
            let ours = run(&["solve", "--problem", &problem], input).stdout;
            assert_eq!(
                server
                    .post("/v1/solve", &json!({"board": input, "problem": problem}))
                    .ok()["output"],
                ours
            );

            // A stated sequence may be another shortest one, so ours is replayed and not compared.
            let stated = case["output"].as_str().unwrap();
            assert_eq!(
                ours.lines().next(),
                stated.split_whitespace().next(),
                "{}",
                case["id"]
            );
            if let [count, letters] = ours.lines().collect::<Vec<_>>()[..] {
                let moves: Vec<_> = letters.chars().filter_map(Direction::from_letter).collect();
                let (_, end) = input
                    .parse::<Board>()
                    .unwrap()
                    .replay(&moves)
                    .last()
                    .unwrap();
                assert_eq!(
                    (end.outcome(), moves.len()),
                    (Outcome::RedEscaped, count.parse().unwrap())
                );
            }
        }
        println!("{} {name} cases are right", cases.len());
    }
}
