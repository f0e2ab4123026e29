//! `GET /v1/solve.svg`, `GET /v1/replay.svg` and `solve --svg`.

use serde_json::{Value, json};

use crate::support::boards::SMALL;
use crate::support::{Server, run, with_query};

fn picture(server: &Server, path: &str, mut fields: Value) -> String {
    fields["board"] = SMALL.join(" ").into();
    let reply = server.get(&with_query(path, &fields));
    assert_eq!(
        reply.header("content-type"),
        Some("image/svg+xml"),
        "{}",
        reply.text()
    );
    reply.text().to_owned()
}

#[test]
fn a_solution_plays_and_the_command_prints_the_same() {
    let server = Server::start(&[]);
    let solved = picture(&server, "/v1/solve.svg", json!({}));
    let reds_way = r#"values="1 3;1 3;1 3;3 3;3 2;5 2;5 3;5 3;5 3""#;
    assert!(
        solved.contains(reds_way) && solved.contains("4 moves: RURD"),
        "{solved}"
    );
    assert_eq!(
        solved,
        picture(&server, "/v1/replay.svg", json!({"moves": "rurdLL"}))
    );
    assert_eq!(solved, run(&["solve", "--svg"], SMALL.join("\n")).stdout);
    let in_readme = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/solution.svg");
    assert_eq!(solved, std::fs::read_to_string(in_readme).unwrap());

    let later = picture(
        &server,
        "/v1/solve.svg",
        json!({"after": "RU", "max_moves": 2}),
    );
    assert!(later.contains("2 moves: RD"), "{later}");
}

#[test]
fn with_nothing_to_play_it_is_still() {
    let server = Server::start(&[]);
    let unsolved = picture(&server, "/v1/solve.svg", json!({"max_moves": 3}));
    assert!(unsolved.contains("no solution within 3 moves") && !unsolved.contains("<animate"));
    assert!(!picture(&server, "/v1/replay.svg", json!({})).contains("<animate"));
}

#[test]
fn a_move_takes_a_few_bytes() {
    let long = picture(
        &Server::start(&[]),
        "/v1/replay.svg",
        json!({"moves": "RL".repeat(500)}),
    );
    assert!(
        long.contains("1000 moves: RLRL") && long.len() < 12_000,
        "{}",
        long.len()
    );
}
