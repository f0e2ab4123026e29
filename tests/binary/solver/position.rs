//! `after`, and the `GET` forms of solve and analyze.

use marble_escape::{Board, Direction, letters};
use serde_json::{Value, json};

use crate::support::boards::{self, SMALL};
use crate::support::{Server, with_query};

#[test]
fn after_gives_the_reply_for_the_redrawn_board_and_get_gives_that_of_post() {
    let server = Server::start(&[]);
    let mut rng = fastrand::Rng::with_seed(30);
    let (mut in_play, mut over) = (0, 0);
    for _ in 0..200 {
        let rows = boards::random(rng.usize(5..=20), 20, &mut rng);
        let board = Board::from_rows(&rows).unwrap();
        let moves: Vec<_> = (0..rng.usize(..8))
            .map(|_| Direction::ALL[rng.usize(..4)])
            .collect();
        let states: Vec<_> = board.replay(&moves).map(|(_, marbles)| marbles).collect();
        let end = states.last().copied().unwrap_or(board.start());

        for (path, mut request) in [
            (
                "/v1/solve",
                json!({"max_moves": rng.u8(..12), "problem": 15644, "detail": "boards"}),
            ),
            ("/v1/solve", json!({})),
            ("/v1/analyze", json!({"max_solutions": rng.u8(..20)})),
        ] {
            let mut redrawn = request.clone();
            redrawn["board"] = json!(board.draw(end));
            request["board"] = json!(rows.join("\n"));
            request["after"] = json!(letters(&moves));
            let replies = [
                server.post(path, &request),
                server.get(&with_query(path, &request)),
            ];

            if end.red.is_some() && end.blue.is_some() {
                in_play += 1;
                let expected = server.post(path, &redrawn).ok();
                assert_eq!(
                    replies.map(|reply| reply.ok()),
                    [expected.clone(), expected]
                );
            } else {
                over += 1;
                let cause = format!(
                    "`after`: move {}, {}, ends",
                    states.len(),
                    moves[states.len() - 1]
                );
                for reply in replies {
                    reply.problem(422, "invalid_request", &cause);
                }
            }
        }
    }
    assert!(in_play > 300 && over > 30, "{in_play}, {over}");
}

#[test]
fn a_late_move_that_ends_the_game_has_its_own_number() {
    let request = json!({"board": SMALL, "after": "LR".repeat(5000) + "urd"});
    Server::start(&[]).post("/v1/solve", &request).problem(
        422,
        "invalid_request",
        "move 10003, D, ends the game: red escapes",
    );
}

#[test]
fn max_moves_beside_a_problem_is_a_variant() {
    let server = Server::start(&[]);
    for (problem, max_moves, output) in [(13460, 3, "-1\n"), (13459, 14, "1\n"), (15653, 3, "-1\n")]
    {
        let request = json!({"board": SMALL, "problem": problem, "max_moves": max_moves});
        let reply = server.post("/v1/solve", &request).ok();
        assert_eq!(
            [&reply["output"], &reply["max_moves"]],
            [&json!(output), &json!(max_moves)]
        );
    }
}

#[test]
fn a_get_is_cached_unless_it_failed_and_only_privately_under_a_token() {
    let request = json!({"board": SMALL.join(" ")});
    for (flags, policy) in [
        (&[][..], "max-age=86400"),
        (&["--token", "t"], "private, max-age=86400"),
    ] {
        let server = Server::start(flags);
        let ask = |target: &str, body: &str| server.ask(target, &["Authorization: Bearer t"], body);
        for path in [
            "/v1/solve",
            "/v1/analyze",
            "/v1/solve.svg",
            "/v1/replay.svg",
        ] {
            let target = with_query(&format!("GET {path}"), &request);
            assert_eq!(ask(&target, "").header("cache-control"), Some(policy));
            assert_eq!(
                server.ask(&target, &[], "").status == 401,
                !flags.is_empty()
            );

            let refused = ask(&format!("{target}&limit=3"), "");
            refused.problem(422, "invalid_request", "unknown field `limit`");
            assert_eq!(refused.header("cache-control"), Some("no-store"));
            ask(&target, r#"{"max_moves": 3}"#).problem(422, "invalid_request", "with POST");
        }
        assert_eq!(
            ask("POST /v1/solve", &request.to_string()).header("cache-control"),
            None
        );
    }
}

#[test]
fn a_url_that_is_too_long_points_to_post() {
    let server = Server::start(&[]);
    let of_side = |side| {
        let rows = boards::random(side, 20, &mut fastrand::Rng::with_seed(1));
        server.get(&with_query(
            "/v1/solve",
            &json!({"board": rows.join(" "), "max_moves": 1}),
        ))
    };
    assert_eq!(of_side(128).status, 200);
    // Past 64 KiB, hyper refuses the request before it has a route.
    assert!([414, 431].contains(&of_side(256).status));
    for side in [160, 200] {
        let reply = of_side(side);
        let problem: Value = serde_json::from_slice(&reply.body).unwrap();
        assert_eq!(
            (reply.status, &problem["code"]),
            (414, &json!("url_too_long"))
        );
        assert!(problem["detail"].as_str().unwrap().contains("POST"));
    }
}
