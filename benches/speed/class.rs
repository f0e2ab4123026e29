//! Grading many programs: on the command line, by their outputs, and by their sources.

use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use marble_escape::{Board, Options, Problem, solve};
use serde_json::{Value, json};

use crate::measure::{Report, cpu_seconds, median, p99, peak_megabytes, pinned, timed};
use crate::support::boards::SMALL;
use crate::support::{BINARY, Server};

const RIGHT_C: &str = include_str!("../../tests/submissions/languages/right.c");
const RIGHT_CPP: &str = include_str!("../../tests/submissions/languages/right.cpp");

fn grade(flags: &str, path: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(["grade", "--problem", "13460"])
        .args(flags.split(' '))
        .arg(path);
    command
}

pub fn task(seed: usize) -> Value {
    json!({"problem": 13460, "seed": seed, "generator": 3})
}

pub fn sandbox(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("right.c"), RIGHT_C).unwrap();
    timed(
        pinned(0, "cc")
            .args(["-O2", "-o", "right", "right.c"])
            .current_dir(&folder),
    );

    // A folder, since with no sandbox the cases of a named executable run one at a time.
    std::fs::remove_file(folder.path().join("right.c")).unwrap();
    let program = folder.path();
    let runs = ["off", "require"];
    let round = |_| {
        runs.map(|sandbox| {
            let flags = format!("--seed 0 --count 500 --sandbox {sandbox}");
            timed(&mut grade(&flags, program)).0 * 1e3 / 500.0
        })
    };
    let rounds: Vec<_> = (0..5).map(round).collect();
    let typical = |figure: fn(&[f64; 2]) -> f64| median(rounds.iter().map(figure).collect());
    report.note("a case with no sandbox", typical(|[off, _]| *off), "ms");
    report.at_most(
        "what the sandbox adds",
        typical(|[off, on]| on - off),
        "ms",
        2.0,
    );
}

pub fn class_sizes(report: &mut Report) {
    let [small, large] = [30, 300].map(|students| {
        let folder = tempfile::tempdir().unwrap();
        for student in 0..students {
            let source = if student % 3 == 0 {
                RIGHT_C.replace("= 10", "= 11")
            } else {
                RIGHT_C.to_owned()
            };
            std::fs::write(folder.path().join(format!("{student}.c")), source).unwrap();
        }

        let began = Instant::now();
        let mut command = grade("--seed 0 --count 20 --report json", folder.path());
        let mut grader = command.stdout(Stdio::null()).spawn().unwrap();
        let mut peak = 0.0;
        while grader.try_wait().unwrap().is_none() {
            peak = peak_megabytes(grader.id()).max(peak);
            thread::sleep(Duration::from_millis(5));
        }
        assert_eq!(grader.wait().unwrap().code(), Some(1));
        (began.elapsed().as_secs_f64(), peak)
    });
    report.note(
        "30 sources in C, a third of them wrong, 20 cases",
        small.0,
        "s",
    );
    report.at_most("ten times as many", large.0 / small.0, "x", 11.0);
    report.at_most("the grader's own peak memory", large.1, "MB", 100.0);
}

/// A batch of 300 students' outputs. A third are right. The rest have a wrong limit, or lose one
/// answer in every few.
fn batch_of_outputs(seeds: usize) -> Value {
    let server = Server::start(&[]);
    let boards_of = |seed| -> Vec<Board> {
        let request = json!({"task": task(seed)});
        let suite = server.post("/v1/suite", &request).ok();
        let cases = suite["cases"].as_array().unwrap().iter();
        cases
            .map(|case| case["input"].as_str().unwrap().parse().unwrap())
            .collect()
    };
    let suites: Vec<_> = (0..seeds).map(boards_of).collect();

    let student = |number: usize| {
        let kind = number / seeds % 6;
        let limit = [10, 11, 10, 9, 10, 10][kind];
        let output = |(case, board): (usize, &Board)| {
            let moves = solve(board, &Options::within(Some(limit))).unwrap().moves;
            let is_lost = kind >= 4 && (case + number).is_multiple_of(3 + number % 17);
            Problem::Minimum.output(moves.as_deref().filter(|_| !is_lost))
        };
        let seed = number % seeds;
        let outputs: Value = suites[seed].iter().enumerate().map(output).collect();
        json!({"task": task(seed), "outputs": outputs})
    };
    json!({"items": (0..300).map(student).collect::<Value>()})
}

/// On a new server, which is given back with the seconds that it took.
fn grade_batch(batch: &Value) -> (Server, f64) {
    let server = Server::start(&[]);
    let began = Instant::now();
    let reply = server.post("/v1/grade/batch", batch);
    let seconds = began.elapsed().as_secs_f64();
    let reply = reply.ok();
    let results = reply["results"].as_array().unwrap();
    assert!(results.iter().all(|result| result["verdict"].is_string()));
    (server, seconds)
}

pub fn outputs(report: &mut Report) {
    let (server, _) = grade_batch(&batch_of_outputs(1));
    report.at_most(
        "CPU for 300 students, on a new server",
        cpu_seconds(server.id()),
        "s",
        3.0,
    );
    report.at_most("peak memory", peak_megabytes(server.id()), "MB", 100.0);
}

pub fn outputs_on_many_seeds(report: &mut Report) {
    let (server, seconds) = grade_batch(&batch_of_outputs(20));
    report.at_most(
        "300 students on 20 seeds, on a new server",
        seconds,
        "s",
        3.0,
    );
    report.note("CPU", cpu_seconds(server.id()), "s");
    report.at_most("peak memory", peak_megabytes(server.id()), "MB", 100.0);
}

pub fn submissions(report: &mut Report) {
    // The queue is short so that the last of a crowd is answered before its client gives up.
    let server = Server::start(&["--run-code", "--no-token", "--submit-queue", "8"]);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("right.cpp");
    std::fs::write(&file, RIGHT_CPP).unwrap();

    // A new seed each time, so that the service makes its suite too.
    let round = |seed| {
        let (by_command, _) = timed(&mut grade(&format!("--seed {seed}"), &file));
        let began = Instant::now();
        let request = json!({"task": task(seed), "language": "cpp17", "source": RIGHT_CPP});
        assert_eq!(
            server.post("/v1/submit", &request).ok()["verdict"],
            "accepted"
        );
        began.elapsed().as_secs_f64() / by_command
    };
    report.at_most(
        "a C++ source over HTTP, against the command",
        median((0..5).map(round).collect()),
        "x",
        1.2,
    );
    crowd(report, &server);
}

/// Each runaway ends by itself, so it is harmless even if no limit holds.
fn crowd(report: &mut Report, server: &Server) {
    let main = |body: &str| {
        format!("#include <pthread.h>\nvoid *nap(void *p) {{ sleep(3); }}\nint main() {{ {body} }}")
    };
    let kinds = [
        (RIGHT_C.to_owned(), "accepted"),
        (
            main("for (volatile long n = 0; n < 20000000000L; n++);"),
            "time_limit",
        ),
        (
            main(
                "volatile char *all = __builtin_malloc(1 << 30); for (int n = 0; n < 1 << 30; n += 4096) all[n] = 1;",
            ),
            "memory_limit",
        ),
        (
            main(
                "pthread_t t; for (int n = 0; n < 2000; n++) pthread_create(&t, 0, nap, 0); sleep(3);",
            ),
            "runtime_error",
        ),
        (
            main("for (int n = 0; n < 100000000; n++) puts(\"flood\");"),
            "output_limit",
        ),
    ];

    let mut latencies = Vec::new();
    let overloaded = thread::scope(|scope| {
        let submit = |number: usize| {
            let (source, verdict) = &kinds[number % kinds.len()];
            scope.spawn(move || {
                let request =
                    json!({"task": {"problem": 13460, "seed": 0, "count": 2}, "language": "c11", "source": source});
                let reply: Value =
                    serde_json::from_slice(&server.post("/v1/submit", &request).body).unwrap();
                assert!(
                    reply["verdict"] == *verdict || reply["code"] == "overloaded",
                    "{reply}"
                );
                reply["code"] == "overloaded"
            })
        };
        let clients: Vec<_> = (0..50).map(submit).collect();
        while !clients.iter().all(|client| client.is_finished()) {
            let began = Instant::now();
            server.post("/v1/solve", &json!({"board": SMALL})).ok();
            latencies.push(1e3 * began.elapsed().as_secs_f64());
            thread::sleep(Duration::from_millis(5));
        }
        clients
            .into_iter()
            .map(|client| f64::from(client.join().unwrap()))
            .sum()
    });
    report.note(
        "of 50 at once, overloaded; the rest true verdicts",
        overloaded,
        "",
    );
    report.at_most("p99 of small solves meanwhile", p99(latencies), "ms", 50.0);
}
