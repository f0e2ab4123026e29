//! How long a learner waits for a grade on two cores, with this build and with the last release.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::measure::{Report, median, megabytes_of_tree};
use crate::released::both;
use crate::support::Server;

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
        ("right C", "c", vec![C.to_owned()], 1.0),
        ("right Python", "py", vec![PYTHON.to_owned()], 1.7),
        ("right Java", "java", vec![JAVA.to_owned()], 1.7),
        ("wrong Python", "py", vec![allowing_11_moves(PYTHON)], 2.5),
        ("wrong Java", "java", vec![allowing_11_moves(JAVA)], 2.5),
        ("an endless loop in C", "c", vec![ENDLESS_C.to_owned()], 1.5),
        (
            "an endless loop in Python",
            "py",
            vec![ENDLESS_PYTHON.to_owned()],
            1.5,
        ),
        (
            "24 in C++, all right",
            "cpp",
            vec![right_student; STUDENTS],
            1.8,
        ),
        ("24 in C++, a third wrong", "cpp", mixed_class, 1.8),
    ];

    for (what, extension, sources, target) in rows {
        let folder = tempfile::tempdir().unwrap();
        for (number, source) in sources.iter().enumerate() {
            fs::write(folder.path().join(format!("{number}.{extension}")), source).unwrap();
        }
        // The long rows are sums of many runs already.
        let is_long = sources.len() > 1 || what.contains("endless");
        let rounds: Vec<_> = (0..if is_long { 1 } else { ROUNDS })
            .map(|_| both().map(|binary| grade(&binary, folder.path())))
            .collect();
        for [before, now] in &rounds {
            assert_eq!(before.grades, now.grades, "{what}");
        }

        let typical = |figure: fn(&[Graded; 2]) -> f64| median(rounds.iter().map(figure).collect());
        let speed_up = typical(|[before, now]| before.seconds / now.seconds);
        report.at_least(&format!("{what}, speed-up"), speed_up, "x", target);
        report.note("  the wait", typical(|[_, now]| now.seconds), "s");
        report.note(
            "  peak memory of all its processes",
            typical(|[_, now]| now.megabytes),
            "MB",
        );
        report.note(
            "  the release's",
            typical(|[before, _]| before.megabytes),
            "MB",
        );
    }
}

struct Graded {
    seconds: f64,
    megabytes: f64,
    /// Each submission's verdict, passed cases and mistakes.
    grades: Vec<Value>,
}

fn grade(binary: &Path, folder: &Path) -> Graded {
    let output = tempfile::NamedTempFile::new().unwrap();
    let began = Instant::now();
    let mut grader = Command::new(binary)
        .args("grade --problem 13460 --generator 2 --jobs 2 --report json".split(' '))
        .arg(folder)
        .stdout(output.reopen().unwrap())
        .spawn()
        .unwrap();
    let process = grader.id();
    let (seconds, megabytes) = thread::scope(|scope| {
        let waiting = scope.spawn(|| grader.wait().map(|_| began.elapsed().as_secs_f64()));
        let mut megabytes = 0.0;
        while !waiting.is_finished() {
            megabytes = megabytes_of_tree(process).max(megabytes);
            thread::sleep(Duration::from_millis(100));
        }
        (waiting.join().unwrap().unwrap(), megabytes)
    });

    let report: Value = serde_json::from_reader(output).unwrap();
    let essence = |one: &Value| json!([one["verdict"], one["passed"], one["likely_mistakes"]]);
    Graded {
        seconds,
        megabytes,
        grades: report["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .map(essence)
            .collect(),
    }
}

pub fn for_the_verdict(report: &mut Report) {
    let server = Server::start(&["--run-code", "--no-token"]);
    for (language, source) in [("python3", PYTHON), ("java", JAVA)] {
        let source = allowing_11_moves(source);
        let request = json!({"problem": 13460, "language": language, "source": source});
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
