//! `marble-escape check` and `validate`.

use std::fs;

use crate::support::boards::judge_input;
use crate::support::{Ran, command, finish, run};

/// Solved by DR and by RD.
const BOARD: [&str; 5] = ["#####", "#R..#", "#.#.#", "#..O#", "#####"];

struct Checked {
    ran: Ran,
    folder: tempfile::TempDir,
}

impl Checked {
    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

fn test_input() -> String {
    judge_input(&BOARD.map(|row| format!("{row}{}#", if row == BOARD[1] { 'B' } else { '#' })))
}

fn check(protocol: &str, input: &str, answer: &str, output: &[u8]) -> Checked {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [
        ("in", input.as_bytes()),
        ("ans", answer.as_bytes()),
        ("out", output),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let files = match protocol {
        "testlib" => "in out ans report",
        "kattis" => "in ans .",
        "cms" => "in ans out batch",
        _ => "in out ans",
    };
    let mut checker = command(&["check", "--problem", "15644", "--protocol", protocol]);
    Checked {
        ran: finish(checker.args(files.split(' ')).current_dir(&folder), output),
        folder,
    }
}

#[test]
fn each_protocol_gets_its_own_codes_and_channels() {
    let outputs: [(&[u8], _); 3] = [
        (b"2\nRD\n", "correct"),
        (b"-1\n", "missed_solution"),
        (b"\0\xff\x1b", "unexpected_token"),
    ];
    for (protocol, codes) in [
        ("testlib", [0, 1, 2]),
        ("kattis", [42, 43, 43]),
        ("cms", [0, 0, 0]),
        ("dmoj", [0, 1, 1]),
    ] {
        for ((output, reason), code) in outputs.into_iter().zip(codes) {
            let checked = check(protocol, &test_input(), "2\nDR\n", output);
            let Ran { stdout, stderr, .. } = &checked.ran;
            assert_eq!(checked.ran.code, code, "{protocol} {reason}");
            let message = match protocol {
                "testlib" => Some(checked.file("report")).filter(|report| report == stderr),
                "kattis" => Some(checked.file("judgemessage.txt"))
                    .filter(|_| !checked.file("teammessage.txt").contains('2')),
                "cms" => Some(stderr.clone()).filter(|_| {
                    stdout
                        == if reason == "correct" {
                            "1.0\n"
                        } else {
                            "0.0\n"
                        }
                }),
                _ => Some(stdout.clone()).filter(|_| stderr.is_empty()),
            };
            let message = message.unwrap_or_else(|| panic!("{protocol} {:?}", checked.ran));
            let is_for_jury = ["testlib", "kattis"].contains(&protocol);
            assert!(!message.trim_end().contains(char::is_control), "{message}");
            assert_eq!(
                message.starts_with(reason),
                is_for_jury || reason == "correct",
                "{message}"
            );
            assert_eq!(
                message.contains("2 moves"),
                is_for_jury && reason == "missed_solution"
            );
        }
    }
}

#[test]
fn our_faults_are_never_the_students() {
    for protocol in ["testlib", "kattis", "cms", "dmoj"] {
        for (input, answer, cause) in [
            ("3 3", "2 DR", "not a board"),
            (&test_input(), "3 DDR", "answer file is wrong"),
        ] {
            let ran = check(protocol, input, answer, b"2 DR").ran;
            assert!(
                ran.code == 3 && ran.stderr.contains(cause),
                "{protocol} {ran:?}"
            );
        }
    }
    for args in [
        "check",
        "check --problem 1 a b",
        "check --problem 13460 a",
        "check --problem 13460 no such",
        "check --nonsense",
    ] {
        assert_eq!(
            run(&args.split(' ').collect::<Vec<_>>(), "").code,
            3,
            "{args}"
        );
    }
}

#[test]
fn validate_is_strict_in_both_protocols() {
    for (flags, codes) in [(&[][..], [0, 3]), (&["--protocol", "kattis"], [42, 43])] {
        let ran = [test_input(), test_input().replace('\n', "\r\n")]
            .map(|input| run(&[&["validate"], flags].concat(), input));
        assert_eq!([ran[0].code, ran[1].code], codes);
        assert!(ran[1].stderr.contains("line 1"), "{:?}", ran[1]);
    }
}

fn check_with(words: &str, output: &str) -> Checked {
    let Checked { folder, .. } = check("dmoj", &test_input(), "2\nDR\n", output.as_bytes());
    let mut checker = command(&["check", "--problem", "15644"]);
    let ran = finish(checker.args(words.split(' ')).current_dir(&folder), "");
    Checked { ran, folder }
}

#[test]
fn contestants_see_the_answer_only_on_request() {
    let ran = check_with("--protocol dmoj --reveal-answer in out ans", "-1").ran;
    assert!(ran.stdout.contains("2 moves"), "{ran:?}");
}

#[test]
fn cms_gets_no_character_that_fails_its_evaluation() {
    let ran = check_with("--protocol cms in ans out", "±°\u{7F}é").ran;
    assert!(ran.stderr.contains(r"\u{b1}\u{b0}\u{7f}é"), "{ran:?}");
}

#[test]
fn testlib_callers_get_their_flags_and_exit_codes() {
    let checked = check_with("--testset tests --group 2 in out ans report -appes", "<b>");
    let report = checked.file("report");
    assert!(
        report.contains(r#"<result outcome = "presentation-error">"#)
            && report.contains("&lt;b&gt;")
    );
    assert_eq!(check_with("in missing ans", "").ran.code, 2);
}
