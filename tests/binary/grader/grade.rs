//! `marble-escape grade`, with shell scripts for submissions. `tests/tools` has those that need compilers.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{BINARY, Ran, command, eventually, finish};

/// The scripts call the binary and write to the tests' own files, which a sandbox would refuse.
const GRADE: [&str; 7] = [
    "grade",
    "--problem=13460",
    "--count=12",
    "--seed=0",
    "--generator=1",
    "--scoring=cases",
    "--sandbox=off",
];

fn grade_in(folder: impl AsRef<Path>, args: &[&str]) -> Ran {
    finish(command(&GRADE).args(args).current_dir(folder), "")
}

fn submissions(ran: &Ran) -> Vec<Value> {
    let mut report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    serde_json::from_value(report["submissions"].take()).unwrap()
}

fn grade_script(flags: &[&str], script: &str) -> Value {
    submissions(&grade_in(
        ".",
        &[&["--report", "json"], flags, &["--", "sh", "-c", script]].concat(),
    ))
    .remove(0)
}

/// A shell writes the scripts: if we did, a process that another test forks could still hold them open.
fn class(scripts: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, script) in scripts {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        finish(
            std::process::Command::new("sh")
                .args(["-c", "cat > \"$0\""])
                .arg(&path),
            format!("#!/bin/sh\n{script}\n"),
        );
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

fn right() -> String {
    format!("exec '{BINARY}' solve --problem 13460")
}

#[test]
fn a_folder_is_graded_by_relative_path_with_counterexamples() {
    let no_limit = format!("exec '{BINARY}' solve --problem 15653");
    let folder = class(&[
        ("a/right", &right()),
        ("b", &no_limit),
        (".hidden/c", "exit 1"),
    ]);
    let ran = grade_in(&folder, &["--report", "json", "."]);
    let [right, wrong] = &submissions(&ran)[..] else {
        panic!("{ran:?}")
    };
    let note =
        "marble-escape: this task uses generator 1; generator 3 catches more wrong programs\n";
    assert_eq!((ran.code, &*ran.stderr), (1, note));
    assert_eq!(
        json!([
            right["name"],
            right["verdict"],
            right["passed"],
            right["counterexample"]
        ]),
        json!(["a/right", "accepted", 12, null])
    );
    let example = &wrong["counterexample"];
    assert_eq!(
        json!([wrong["verdict"], example["expected"], example["got"]]),
        json!(["wrong_answer", "-1\n", "11\n"])
    );
    assert!(
        wrong["likely_mistakes"]
            .as_array()
            .unwrap()
            .iter()
            .any(|mistake| mistake["id"] == "limit_ignored")
    );
    assert_eq!(grade_in(&folder, &["a/right"]).code, 0);
    assert_eq!(grade_in(&folder, &["--", "sh", "a/right"]).code, 0);
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    for (flags, script, verdict, cause) in [
        (&[][..], "true", "malformed_output", "empty"),
        (&[], "echo 77", "wrong_answer", "77"),
        (
            &[],
            "echo 1; echo oops >&2; exit 4",
            "runtime_error",
            "oops",
        ),
        (&[], "kill -KILL $$", "runtime_error", "SIGKILL"),
        (
            &["--output-limit-bytes", "1000"],
            "yes",
            "output_limit",
            "1000 bytes",
        ),
        (
            &["--time-limit-ms", "30"],
            "while :; do :; done",
            "time_limit",
            "30 ms",
        ),
        (
            &["--time-limit-ms", "30"],
            "exec sleep 1000 >&- 2>&-",
            "time_limit",
            "90 ms",
        ),
        (&["--time-limit-ms", "30"], "yes >&2", "time_limit", "30 ms"),
    ] {
        let graded = grade_script(flags, script);
        assert!(
            graded["verdict"] == verdict && graded["message"].as_str().unwrap().contains(cause),
            "{graded}"
        );
        assert_eq!(
            json!([graded["passed"], graded["total"], graded["likely_mistakes"]]),
            json!([0, 12, []])
        );
    }
}

#[test]
fn a_program_that_hangs_on_everything_is_given_up_early() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("runs");
    let graded = grade_script(
        &["--time-limit-ms", "300"],
        &format!("echo >> '{}'; sleep 1000", log.display()),
    );
    // Two with the whole limit, and six with a short one.
    assert_eq!(fs::read(log).unwrap().len(), 8);
    assert_eq!(graded["hints"][0]["id"], "endless_loop");
    assert_eq!(
        json!([graded["verdict"], graded["passed"], graded["not_run"]]),
        json!(["time_limit", 0, 10])
    );
}

#[test]
fn our_faults_get_no_score_and_stop_nobody_else() {
    let folder = class(&[("main.cpp", ""), ("right", &right())]);
    fs::write(folder.path().join("main.swift"), "").unwrap();
    std::os::unix::fs::symlink("nowhere", folder.path().join("link")).unwrap();
    let ran = finish(
        command(&GRADE)
            .args(["--report", "json"])
            .arg(folder.path())
            .env("PATH", folder.path()),
        "",
    );
    let summary: Value = submissions(&ran)
        .iter()
        .map(|graded| json!([graded["verdict"], graded["passed"]]))
        .collect();
    let ours = json!(["judge_error", null]);
    assert_eq!(
        (ran.code, summary),
        (3, json!([ours, ours, ours, ["accepted", 12]]))
    );
    assert!(ran.stdout.contains("cannot run c++"), "{ran:?}");

    assert_eq!(grade_in(&folder, &["--", "./no-such-program"]).code, 3);
    for wrong_usage in [
        &[][..],
        &["no-such-path"],
        &["right", "--", "true"],
        &["--jobs", "0", "right"],
    ] {
        assert_eq!(grade_in(&folder, wrong_usage).code, 2, "{wrong_usage:?}");
    }
}

#[test]
fn names_and_output_stay_text_in_every_report() {
    let folder = class(&[(
        "=1+1 <b>\u{1b}[2J\u{9b}",
        r"printf '@SUM(1)]]><b>\033[2J\377\0'",
    )]);
    let report = |format| {
        let text = grade_in(&folder, &["--report", format, "."]).stdout;
        assert!(
            text.contains("malformed_output")
                && !text.contains(|c: char| c.is_control() && c != '\n'),
            "{text}"
        );
        text
    };
    assert!(report("text").starts_with(r"=1+1 <b>\u{1b}[2J\u{9b}: malformed_output, 0/12"));
    assert!(!report("junit").contains("<b>"));
    let table = report("csv");
    assert!(
        table.contains("\n\"'=1+1") && table.contains(",\"'@SUM"),
        "{table}"
    );
    let [plain, gradescope] = ["json", "gradescope"]
        .map(|format| serde_json::from_str::<Value>(&report(format)).unwrap());
    assert_eq!(
        plain["submissions"][0]["counterexample"]["got"],
        "@SUM(1)]]><b>\u{1b}[2J\u{FFFD}\0"
    );
    let test = &gradescope["tests"][0];
    assert_eq!(
        json!([
            test["score"],
            test["max_score"],
            test["status"],
            test["output_format"]
        ]),
        json!([0, 100, "failed", "text"])
    );
}

fn processes_in(list: &Path) -> Vec<Pid> {
    let text = fs::read_to_string(list).unwrap_or_default();
    text.lines()
        .map(|id| Pid::from_raw(id.parse().unwrap()).unwrap())
        .collect()
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_or_scratch_file_is_left_behind() {
    let (folder, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let list = folder.path().join("ids");
    let script = format!(
        "touch litter; for start in '' setsid; do $start sleep 60 & echo $! >> '{}'; done; {}",
        list.display(),
        right()
    );
    assert_eq!(
        finish(
            command(&GRADE)
                .args(["--", "sh", "-c", &script])
                .env("TMPDIR", scratch.path()),
            ""
        )
        .code,
        0
    );
    let started = processes_in(&list);
    assert!(
        started.len() == 24
            && started
                .into_iter()
                .all(|process| test_kill_process(process).is_err())
    );
    assert_eq!(fs::read_dir(scratch).unwrap().count(), 0);
}

#[test]
fn ctrl_c_ends_the_submissions_too() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("ids");
    let script = format!("echo $$ >> '{}'; exec sleep 60", list.display());
    let mut grader = command(&GRADE);
    grader
        .args(["--time-limit-ms", "60000", "--", "sh", "-c", &script])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let grader = grader.spawn().unwrap();
    let submission = eventually(|| processes_in(&list).pop());
    kill_process(Pid::from_child(&grader), Signal::INT).unwrap();
    let output = grader.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0));
    assert!(test_kill_process(submission).is_err());
}

#[test]
#[cfg(target_os = "linux")]
fn under_nohup_a_hang_up_changes_nothing() {
    let script = format!("kill -HUP $PPID; {}", right());
    let mut nohup = std::process::Command::new("nohup");
    assert_eq!(
        finish(
            nohup
                .arg(BINARY)
                .args(GRADE)
                .args(["--", "sh", "-c", &script]),
            ""
        )
        .code,
        0
    );
}
