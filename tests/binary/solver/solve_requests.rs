//! `marble-escape solve` on JSON.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::boards::{self, SMALL};
use crate::support::{Server, command, json_lines, run};

fn lines_of(requests: &[Value]) -> String {
    requests
        .iter()
        .map(|request| format!("{request}\n"))
        .collect()
}

#[test]
fn a_requests_own_limit_holds_however_it_is_saved() {
    let request = json!({"board": SMALL, "max_moves": 3});
    let indented = format!("{request:#}");
    let utf16 = |text: &str| {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    for input in [
        request.to_string().into_bytes(),
        format!("\u{FEFF}\r\n {request}\r\n\r\n").into_bytes(),
        indented.replace('\n', "\r\n\r\n").into_bytes(),
        indented.replace('\n', "\r").into_bytes(),
        utf16(&indented),
        indented.into_bytes(),
    ] {
        let ran = run(&["solve", "--max-moves", "9"], input);
        assert_eq!(
            (ran.code, &*ran.stdout),
            (0, "no solution within 3 moves\n"),
            "{ran:?}"
        );
    }

    for wrapped in [format!("[{request}]"), format!("curl -d '{request}'")] {
        let ran = run(&["solve"], wrapped);
        assert!(ran.code == 1 && ran.stdout.is_empty() && ran.stderr.contains("the request alone"));
    }
}

#[test]
fn lines_may_end_in_any_way() {
    let lines = lines_of(&[
        json!({"board": SMALL}),
        json!({}),
        json!({"board": SMALL, "after": "R"}),
    ]);
    for ending in ["\n", "\r\n", "\r"] {
        let ran = run(&["solve"], lines.replace('\n', ending));
        assert_eq!(
            ran.stdout, "4 moves: RURD\nerror\n3 moves: URD\n",
            "{ending:?}"
        );
        assert!(ran.stderr.contains("line 2: missing field"), "{ran:?}");
    }
}

#[test]
fn flags_fill_in_what_a_request_leaves_out() {
    let requests = [
        json!({"board": SMALL}),
        json!({"board": SMALL, "after": "R"}),
        json!({"board": SMALL, "problem": 15644, "max_moves": 4}),
    ];
    let ran = run(
        &["solve", "--problem", "13460", "--max-moves", "3"],
        lines_of(&requests),
    );
    assert_eq!(ran.stdout, "-1\n3\n4\nRURD\n");
}

#[test]
fn lines_get_the_results_of_a_batch_in_order() {
    let mut rng = fastrand::Rng::with_seed(600);
    let request = |id: usize| match id % 100 {
        7 => json!({"id": id, "board": "##### #RO.# #####"}),
        8 => json!({"id": id.to_string(), "board": SMALL, "limit": 3}),
        9 => json!({"board": boards::random(40, 20, &mut rng)}),
        _ => json!({"id": id, "board": boards::random(10, 20, &mut rng), "max_moves": 10}),
    };
    let requests: Vec<_> = (0..3000).map(request).collect();

    let ran = run(&["solve", "--json"], lines_of(&requests));
    let batch = Server::start(&[]).post("/v1/solve/batch", &json!({"items": requests}));
    assert_eq!(json!(json_lines(&ran.stdout)), batch.ok()["results"]);
    assert!(
        ran.code == 1
            && ran
                .stderr
                .contains("stdin, line 2909: unknown field `limit`"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_broken_line_keeps_its_place_and_spoils_no_other() {
    let good = json!({"board": SMALL});
    let too_long = format!(r#"{{"board": "{}"}}"#, " ".repeat(32 << 20));
    let input = format!("{{\"board\": [\n\n{good}\nnonsense\n{too_long}\n{good}");
    let ran = run(&["solve"], input);
    assert_eq!(
        (ran.code, &*ran.stdout),
        (1, "error\n4 moves: RURD\nerror\nerror\n4 moves: RURD\n")
    );
    for cause in [
        "line 1: not valid JSON",
        "at line 4 column 2",
        "line 5: the request is over the limit",
    ] {
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn each_request_is_answered_before_the_next_is_sent() {
    let mut child = command(&["solve"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (after, answer) in [("", "4 moves: RURD"), ("R", "3 moves: URD")] {
        writeln!(input, "{}", json!({"board": SMALL, "after": after})).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }

    // It stops when its reader has left, though its input is still open.
    drop(answers);
    writeln!(input, "{}", json!({"board": SMALL})).unwrap();
    assert!(child.wait().unwrap().success());
}
