//! No request keeps a worker busy for long after it has ended.

use serde_json::{Value, json};

use crate::support::{Server, boards};

/// Regular walls, cut into rooms. Every search of it, and of what is left when a line is cut out, is slow.
fn rooms() -> Vec<&'static str> {
    include_str!("../../cases/rooms.txt").lines().collect()
}

fn grade_request(boards: &[Value], output: impl Fn(usize) -> String) -> Value {
    let task = json!({"problem": 15653, "seed": 0, "generator": 3, "count": 0, "max_side": 64, "boards": boards});
    json!({"task": task, "outputs": (0..boards.len()).map(output).collect::<Value>()})
}

#[test]
fn an_explanation_that_runs_out_of_work_leaves_the_grade_and_repeats() {
    let server = Server::start(&[]);
    let request = grade_request(&[json!(rooms()), json!("##### #ROB# #####")], |_| {
        "1".to_owned()
    });
    let [first, second] = [(); 2].map(|()| server.post("/v1/grade", &request).ok());
    assert_eq!(first["verdict"], "wrong_answer");
    assert_eq!(first, second);
}

/// Each would take many seconds, or minutes, if nothing stopped it.
#[test]
fn every_route_stops_its_work_at_the_deadline() {
    let mut rng = fastrand::Rng::with_seed(16);
    let open: Vec<_> = (0..1000)
        .map(|_| json!(boards::random(16, 12, &mut rng)))
        .collect();
    let hard = json!({"board": boards::hard()});
    let verify = json!({"board": boards::hard(), "problem": 15653, "output": "1"});
    let large_suite =
        json!({"problem": 13460, "seed": 0, "max_moves": 60, "max_side": 64, "count": 20_000});
    let large_grade = grade_request(&vec![json!(rooms()); 1000], |_| "1".to_owned());
    let puzzling_grade = grade_request(&open, |case| ["-1", "1", "7"][case % 3].to_owned());

    let server = Server::start(&["--deadline-ms", "300"]);
    for (path, request) in [
        ("/v1/solve", boards::endless_request()),
        ("/v1/solve/batch", json!({"items": vec![&hard; 100]})),
        ("/v1/analyze", hard.clone()),
        (
            "/v1/replay",
            json!({"board": boards::endless_request()["board"], "moves": "LR".repeat(5_000_000), "detail": "moves"}),
        ),
        ("/v1/verify", verify.clone()),
        ("/v1/verify/batch", json!({"items": vec![&verify; 100]})),
        (
            "/v1/generate",
            json!({"rows": 256, "cols": 256, "min_moves": 100_000}),
        ),
        ("/v1/suite", json!({"task": large_suite})),
        ("/v1/grade", large_grade),
        (
            "/v1/grade/batch",
            json!({"items": vec![&puzzling_grade; 20]}),
        ),
    ] {
        server
            .post(path, &request)
            .problem(503, "deadline_exceeded", "300 ms");
        server.await_metric(r#"busy_workers{lane="heavy"}"#, 0);
    }
}
