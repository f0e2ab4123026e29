//! `POST /v1/analyze`.

use serde_json::json;

use crate::support::boards::SMALL;
use crate::support::{Server, json_lines};

#[test]
fn hard_boards_have_their_known_counts() {
    let server = Server::start(&[]);
    for case in json_lines(include_str!("../../cases/hard.jsonl")) {
        let reply = server
            .post("/v1/analyze", &json!({"board": case["board"]}))
            .ok();
        assert_eq!(
            [
                &reply["min_moves"],
                &reply["solution_count"],
                &reply["solutions"][0]
            ],
            [&case["min_moves"], &case["solution_count"], &case["moves"]]
        );
        assert_eq!(
            reply["solutions"].as_array().unwrap().len() as u64,
            case["solution_count"].as_u64().unwrap().min(10)
        );
    }
}

#[test]
fn each_tilt_gets_its_outcome_and_what_remains() {
    let server = Server::start(&[]);
    let next = |board| server.post("/v1/analyze", &json!({"board": board})).ok()["next"].take();
    let after =
        |outcome, min_moves: Option<u64>| json!({"outcome": outcome, "min_moves": min_moves});
    let idle = after("in_play", Some(1));
    assert_eq!(
        next("####### #R.O.B# #######"),
        json!({"D": idle, "L": after("blue_fell", None), "R": after("red_escaped", Some(0)), "U": idle})
    );
    let lost = next("###### #O.RB# ######");
    assert_eq!(
        [&lost["L"], &lost["R"]],
        [&after("both_fell", None), &after("in_play", None)]
    );
    let too_many = json!({"board": SMALL, "max_solutions": 1001});
    server
        .post("/v1/analyze", &too_many)
        .problem(422, "invalid_request", "`max_solutions`");
}

/// Rooms down a diagonal, each of which red can go round in two ways.
#[test]
fn the_count_saturates() {
    let server = Server::start(&[]);
    for (rooms, count) in [
        (3, 8),
        (52, 1 << 52),
        (53, (1_u64 << 53) - 1),
        (63, (1 << 53) - 1),
    ] {
        let mut grid = vec![vec!['#'; 2 * rooms + 4]; 4 * rooms + 2];
        for room in 0..rooms {
            for (row, cells) in (4 * room + 1..).zip(["...#", ".#.#", "....", "###."]) {
                grid[row].splice(2 * room + 1..2 * room + 5, cells.chars());
            }
        }
        (
            grid[1][2],
            grid[4 * rooms][2 * rooms + 2],
            grid[1][2 * rooms + 2],
        ) = ('R', 'O', 'B');
        let rows: Vec<_> = grid.iter().map(String::from_iter).collect();
        let reply = server
            .post(
                "/v1/analyze",
                &json!({"board": rows, "max_solutions": 1000}),
            )
            .ok();
        assert_eq!(reply["solution_count"], count, "{rooms} rooms");
        let solutions: Vec<String> = serde_json::from_value(reply["solutions"].clone()).unwrap();
        assert!(
            solutions.len() as u64 == count.min(1000)
                && solutions.is_sorted_by(|one, next| one < next)
        );
    }
}
