//! `marble-escape solve`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::boards::{SMALL, judge_input};
use crate::support::{Server, command, finish, json_lines, run};

#[test]
fn prints_exactly_the_judges_text() {
    let boards = judge_input(&SMALL) + "3 5\n#####\n#RBO#\n#####\n";
    for (flags, expected) in [
        (&["--problem", "13459"][..], "1\n0\n"),
        (
            &["--problem", "13460", "--algorithm", "exhaustive"],
            "4\n-1\n",
        ),
        (&["--problem", "15644"], "4\nRURD\n-1\n"),
        (&["--problem", "15653", "-"], "4\n-1\n"),
        (&["--problem", "13460", "--max-moves", "3"], "-1\n-1\n"),
        (&[], "4 moves: RURD\nno solution\n"),
        (
            &["--max-moves", "1"],
            "no solution within 1 move\nno solution within 1 move\n",
        ),
    ] {
        let ran = run(&[&["solve"], flags].concat(), &boards);
        assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, expected, ""));
    }
}

#[test]
fn a_bad_board_keeps_its_place_and_spoils_no_other() {
    let boards = format!("{0}3 5\n#####\n#RxO#\n#####\n{0}", judge_input(&SMALL));
    let ran = run(&["solve", "--problem", "13460"], &boards);
    assert_eq!((ran.code, &*ran.stdout), (1, "4\nerror\n4\n"));
    assert!(
        ran.stderr.contains("stdin, line 9: at row 1, column 2"),
        "{ran:?}"
    );

    let lines = json_lines(&run(&["solve", "--json"], &boards).stdout);
    assert_eq!(
        lines[0],
        Server::start(&[])
            .post("/v1/solve", &json!({"board": SMALL}))
            .ok()
    );
    assert_eq!(lines[1]["errors"][0]["code"], "unknown_cell");
    assert_eq!(
        json_lines(&run(&["solve", "--json"], "").stdout)[0]["errors"][0]["code"],
        "empty_board"
    );
}

#[test]
fn wrong_usage_is_exit_2_and_a_missing_file_exit_1() {
    for flags in [
        &["--problem", "1"][..],
        &["--svg", "--json"],
        &["--algorithm", "exhaustive"],
    ] {
        assert_eq!(
            run(&[&["solve"], flags].concat(), judge_input(&SMALL)).code,
            2
        );
    }
    let ran = run(&["solve", "no such file"], "");
    assert!(
        ran.code == 1 && ran.stderr.contains("no such file"),
        "{ran:?}"
    );
}

#[test]
fn steps_are_coloured_only_where_wanted() {
    let draw = |variables: &[(&str, &str)]| {
        finish(
            command(&["solve", "--steps"]).envs(variables.to_vec()),
            "##### #ROB# #####",
        )
        .stdout
    };
    let plain =
        "start\n#####\n#ROB#\n#####\n\nmove 1: R, red escapes\n#####\n#.OB#\n#####\n\n1 move: R\n";
    assert_eq!(draw(&[]), plain);
    assert!(draw(&[("CLICOLOR_FORCE", "1")]).contains("\x1b[91mR"));
    assert_eq!(draw(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), plain);
}

#[test]
fn streams_and_stops_quietly_when_its_reader_leaves() {
    let mut child = command(&["solve"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    input
        .write_all(judge_input(&SMALL).repeat(2).as_bytes())
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(first, "4 moves: RURD");
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[test]
fn a_closed_pipe_does_not_hide_a_bad_board() {
    for (board, exit_code) in [("##### #ROB# #####", 0), ("##### #RO.# #####", 1)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, board).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);

        let mut solve = crate::support::command(&["solve"]);
        let output = solve.arg(file.path()).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(exit_code));
        assert_eq!(output.stderr.is_empty(), exit_code == 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_that_the_system_denies_memory_is_told_with_its_line_and_the_next_is_solved() {
    use crate::support::{BINARY, boards};

    let input = judge_input(&SMALL) + &judge_input(&boards::hard()) + &judge_input(&SMALL);
    let line = SMALL.len() + 2;
    for kilobytes in [80_000, 100_000, 150_000, 250_000] {
        for (flag, answer) in [("", "4 moves: RURD"), ("--json", r#""moves":"RURD""#)] {
            let script = format!(r#"ulimit -v {kilobytes} && exec "$0" solve {flag}"#);
            let mut shell = std::process::Command::new("sh");
            let ran = finish(shell.args(["-c", &script, BINARY]), &input);

            let message =
                format!("stdin, line {line}: the search needs more memory than it may use");
            assert_eq!(ran.stderr, format!("marble-escape: {message}\n"));
            let is_answer: Vec<_> = ran
                .stdout
                .lines()
                .map(|line| line.contains(answer))
                .collect();
            assert_eq!((ran.code, is_answer), (1, vec![true, false, true]));
        }
    }
}
