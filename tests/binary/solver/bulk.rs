//! `analyze` and `replay` are the equals of `solve`, and a batch is read exactly however it is written.

use serde_json::{Value, json};

use crate::support::boards::{self, SMALL, judge_input};
use crate::support::{Server, json_lines, run};

#[test]
fn a_line_gets_what_its_item_gets_and_a_bad_one_costs_only_itself() {
    let server = Server::start(&[]);
    let mut rng = fastrand::Rng::with_seed(38);
    for (name, field) in [("analyze", "after"), ("replay", "moves")] {
        let item = |id: usize| match id % 50 {
            7 => json!({"id": id, "board": SMALL, field: "sideways"}),
            8 => json!({"id": id}),
            _ => {
                json!({"id": id, "board": boards::random(5 + id / 20, 25, &mut rng), field: ["up", "→"]})
            }
        };
        let items: Vec<_> = (0..300).map(item).collect();
        let reply = server
            .post(&format!("/v1/{name}/batch"), &json!({"items": items}))
            .ok();
        let lines: String = items.iter().map(|item| format!("{item}\n")).collect();
        let ran = run(&[name, "--json"], lines);
        assert_eq!(
            (ran.code, Value::from(json_lines(&ran.stdout))),
            (1, reply["results"].clone())
        );
        assert!(
            ran.stderr
                .contains(&format!("line 8: `{field}`: character 1")),
            "{}",
            ran.stderr
        );
        assert!(ran.stderr.lines().count() < 100);
    }
}

#[test]
fn compare_tells_the_minimum_and_what_is_left() {
    let server = Server::start(&[]);
    for (board, moves, expected) in [
        (json!(SMALL), "right, up, right, down", json!([4, 0])),
        (json!(SMALL), "RURDLL", json!([4, 0])),
        (json!(SMALL), "우상", json!([4, 2])),
        (json!(SMALL), "", json!([4, 4])),
        (json!("####### #R.O.B# #######"), "L", json!([1, null])),
        (json!("###### #O.RB# ######"), "R", json!([null, null])),
    ] {
        let reply = server
            .post(
                "/v1/replay",
                &json!({"board": board, "moves": moves, "compare": true}),
            )
            .ok();
        let fields = reply.as_object().unwrap();
        assert_eq!(
            json!([fields["min_moves"], fields["moves_left"]]),
            expected,
            "{moves}"
        );
    }
    let plain = server
        .post("/v1/replay", &json!({"board": SMALL, "moves": "R"}))
        .ok();
    assert!(plain.get("min_moves").is_none() && plain.get("moves_left").is_none());
}

#[test]
fn flags_fill_in_what_a_request_leaves_out() {
    let file = judge_input(&SMALL);
    let requests = format!(
        "{}\n{}\n",
        json!({"board": SMALL}),
        json!({"board": SMALL, "moves": "RURDU"})
    );
    let replay = ["replay", "--moves", "right up", "--compare"];
    let halfway = "in_play after 2 moves; the minimum is 4, and 2 more would win\n";
    assert_eq!(run(&replay, &file).stdout, halfway);
    assert_eq!(
        run(&replay, requests).stdout,
        format!("{halfway}red_escaped after 4 moves, 1 unused; the minimum is 4\n")
    );
    assert_eq!(
        run(&["analyze", "--after", "RU"], &file).stdout,
        "2 moves in 1 way: RD\n"
    );
    assert_eq!(run(&["replay"], &file).code, 2);

    let in_an_array = json!([{"board": SMALL, "moves": "L"}]).to_string();
    assert!(
        run(&replay, in_an_array)
            .stderr
            .contains("inside other text")
    );
}

#[test]
fn a_fault_anywhere_in_a_batchs_json_is_found() {
    let server = Server::start(&["--workers", "3", "--max-batch-items", "500"]);
    let item = json!({"board": SMALL, "detail": "moves"}).to_string();
    let items = vec![&*item; 499].join(",");
    let ask = |end: &str| {
        server.ask(
            "POST /v1/solve/batch",
            &[],
            format!(r#"{{"items":[{items}{end}"#),
        )
    };

    for end in [
        "]",
        ",]}",
        "]} x",
        " {}]}",
        ",{\"board\": \"#####\n#ROB#\n#####\"}]}",
        ",\u{C}{}]}",
        ",nul]}",
    ] {
        ask(end).problem(400, "invalid_json", "line");
    }
    ask(r#"], "more": 1}"#).problem(422, "invalid_request", "more");
    ask(&format!(",{item},{item}]}}")).problem(422, "limit_exceeded", "max-batch-items");

    let compact = ask(&format!(",{item}]}}")).ok();
    assert_eq!(compact["results"].as_array().unwrap().len(), 500);
    let indented = format!(
        "{:#}",
        json!({"items": vec![json!({"board": SMALL, "detail": "moves"}); 500]})
    );
    for body in [indented.clone(), indented.replace("items", "\\u0069tems")] {
        assert_eq!(server.ask("POST /v1/solve/batch", &[], body).ok(), compact);
    }
}
