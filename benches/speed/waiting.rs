//! How long a learner waits for a grade on two cores.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::class::task;
use crate::measure::{Report, median, megabytes_of_tree};
use crate::support::{BINARY, Server};

const C: &str = include_str!("../../tests/submissions/languages/right.c");
const CPP: &str = include_str!("../../tests/submissions/languages/right.cpp");
const PYTHON: &str = include_str!("../../tests/submissions/languages/right.py");
const JAVA: &str = include_str!("../../tests/submissions/languages/Right.java");

/// Each ends by itself, so it is harmless even if no limit holds.
const ENDLESS_C: &str = "int main() { for (volatile long n = 0; n < 20000000000L; n++); }";
const ENDLESS_PYTHON: &str = "import time\nend = time.time() + 60\nwhile time.time() < end: pass";

const ROUNDS: usize = 3;
const STUDENTS: usize = 24;

fn allowing_11_moves(source: &str) -> String {
    source.replacen("= 10", "= 11", 1)
}

pub fn for_a_grade(report: &mut Report) {
    let right_student = format!("#include <bits/stdc++.h>\n{CPP}");
    let mut mixed_class = vec![right_student.clone(); STUDENTS];
    for source in mixed_class.iter_mut().step_by(3) {
        *source = allowing_11_moves(source);
    }
    let rows = [
        ("right C", "c", vec![C.to_owned()]),
        ("right Python", "py", vec![PYTHON.to_owned()]),
        ("right Java", "java", vec![JAVA.to_owned()]),
        ("wrong Python", "py", vec![allowing_11_moves(PYTHON)]),
        ("wrong Java", "java", vec![allowing_11_moves(JAVA)]),
        ("an endless loop in C", "c", vec![ENDLESS_C.to_owned()]),
        (
            "an endless loop in Python",
            "py",
            vec![ENDLESS_PYTHON.to_owned()],
        ),
        ("24 in C++, all right", "cpp", vec![right_student; STUDENTS]),
        ("24 in C++, a third wrong", "cpp", mixed_class),
    ];

    for (what, extension, sources) in rows {
        let folder = tempfile::tempdir().unwrap();
        for (number, source) in sources.iter().enumerate() {
            fs::write(folder.path().join(format!("{number}.{extension}")), source).unwrap();
        }
        // The long rows are sums of many runs already.
        let is_long = sources.len() > 1 || what.contains("endless");
        let rounds = if is_long { 1 } else { ROUNDS };
        let (seconds, megabytes) = (0..rounds).map(|_| grade(folder.path())).unzip();
        report.note(what, median(seconds), "s");
        report.note(
            "  peak memory of all its processes",
            median(megabytes),
            "MB",
        );
    }
}

/// The seconds that it takes, and its peak megabytes.
fn grade(folder: &Path) -> (f64, f64) {
    let began = Instant::now();
    let mut grader = Command::new(BINARY)
        .args("grade --problem 13460 --seed 0 --jobs 2".split(' '))
        .arg(folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let process = grader.id();
    thread::scope(|scope| {
        let waiting = scope.spawn(|| {
            let status = grader.wait().unwrap();
            assert!(matches!(status.code(), Some(0 | 1)), "it was not graded");
            began.elapsed().as_secs_f64()
        });
        let mut megabytes = 0.0;
        while !waiting.is_finished() {
            megabytes = megabytes_of_tree(process).max(megabytes);
            thread::sleep(Duration::from_millis(100));
        }
        (waiting.join().unwrap(), megabytes)
    })
}

pub fn for_the_verdict(report: &mut Report) {
    let server = Server::start(&["--run-code", "--no-token"]);
    for (language, source) in [("python3", PYTHON), ("java", JAVA)] {
        let source = allowing_11_moves(source);
        let request = json!({"task": task(0), "language": language, "source": source});
        let began = Instant::now();
        let mut curl = Command::new("curl")
            .args([
                "--silent",
                "--no-buffer",
                "-H",
                "Accept: text/event-stream",
                "--json",
            ])
            .arg(request.to_string())
            .arg(format!("http://{}/v1/submit", server.address))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();

        let mut lines = BufReader::new(curl.stdout.take().unwrap()).lines();
        for event in ["failure", "result"] {
            let wanted = format!("event: {event}");
            assert!(lines.any(|line| line.unwrap() == wanted), "no {event}");
            let what = format!("wrong {language}, until `{event}`");
            report.note(&what, began.elapsed().as_secs_f64(), "s");
        }
        lines.for_each(drop);
        curl.wait().unwrap();
    }
}
