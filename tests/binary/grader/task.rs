//! Task files and the `task` field. `tests/tools/grader/test_task.py` has the tests that build programs.

use std::fs;

use serde_json::{Value, json};

use crate::support::{BINARY, Ran, Server, fingerprint, run};

const START: &str = "format = 1\nproblem = 13460\nseed = 7\n";

/// Runs a command with `--task` and a file of this text after its name.
fn with_task(text: impl AsRef<[u8]>, command: &str, rest: &[&str], stdin: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("task.toml");
    fs::write(&path, text).unwrap();
    let args = [&[command, "--task", path.to_str().unwrap()], rest].concat();
    run(&args, stdin)
}

#[cfg(unix)]
fn task_as_used(text: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    let rest = [
        flags,
        &["--sandbox", "off", "--report", "json", "--", "true"],
    ]
    .concat();
    let ran = with_task(text, "grade", &rest, "");
    assert_eq!(ran.code, 1, "{ran:?}");
    serde_json::from_str::<Value>(&ran.stdout).unwrap()["task"].take()
}

#[cfg(unix)]
#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let expected = json!({
        "format": 2, "problem": 15644, "seed": 271_828, "generator": 2, "count": 12,
        "boards": ["5 7\n#######\n#B..#.#\n#.#...#\n#R..#O#\n#######\n", "3 5\n#####\n#ROB#\n#####\n"],
        "max_moves": 17, "max_side": 24, "scoring": "all", "points": 20.0,
        "language": "cpp20", "time_limit_ms": 3000, "memory_limit_mb": 256,
    });
    let text = include_str!("../../cases/task-1.toml");
    assert_eq!(task_as_used(text, &[]), expected);
    let from_notepad = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    assert_eq!(task_as_used(from_notepad, &[]), expected);
    let rewritten = with_task(text, "task", &[], "").stdout;
    assert!(rewritten.contains("\nformat = 2\n"));
    assert_eq!(task_as_used(rewritten, &[]), expected);

    let defaults = json!({
        "format": 2, "problem": 13460, "seed": 7, "generator": 2, "count": 100,
        "max_moves": 10, "max_side": 10, "scoring": "balanced",
    });
    assert_eq!(task_as_used(START, &[]), defaults);
}

/// The fingerprints and the scores are those of release 1.2.0.
#[cfg(unix)]
#[test]
fn stored_tasks_keep_their_cases_and_scores() {
    for (text, generator, cases, score) in [
        (
            include_str!("../../cases/task-1-defaults.toml"),
            2,
            "8b43e7e90976b2c2",
            94.72,
        ),
        (
            include_str!("../../cases/task-1-groups.toml"),
            1,
            "371b90abbd945581",
            66.66,
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let ran = with_task(
            text,
            "suite",
            &["--out", folder.path().to_str().unwrap()],
            "",
        );
        assert!(ran.stderr.contains(&format!("uses generator {generator}")));
        let mut paths: Vec<_> = fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        let files: String = paths
            .iter()
            .map(|path| fs::read_to_string(path).unwrap())
            .collect();
        assert_eq!(fingerprint(&files), cases);

        let no_limit = [
            "--sandbox=off",
            "--report=json",
            "--",
            BINARY,
            "solve",
            "--problem=15653",
        ];
        let ran = with_task(text, "grade", &no_limit, "");
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(report["submissions"][0]["score"], score);
    }
}

#[cfg(unix)]
#[test]
fn without_a_task_a_seed_is_drawn_and_told() {
    let grade = |flags: &[&str]| {
        let start = ["grade", "--problem=13459", "--sandbox=off"];
        run(&[&start, flags, &["--", "echo", "1"]].concat(), "")
    };
    let seeds = [(); 2].map(|()| {
        let ran = grade(&["--report=json"]);
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert!(ran.stderr.contains(&format!("--seed {} ", report["seed"])));
        assert_eq!(
            json!([report["generator"], report["submissions"][0]["score"]]),
            json!([3, 0.0])
        );
        report["seed"].clone()
    });
    assert_ne!(seeds[0], seeds[1]);

    for flag in [
        "--resume=kept",
        "--report=canvas",
        "--report=moodle",
        "--report=gradescope",
    ] {
        let ran = grade(&[flag]);
        assert!(
            ran.code == 2 && ran.stderr.contains("needs --task or --seed"),
            "{ran:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_new_task_has_its_own_seed_and_a_flag_wins_over_it() {
    let new = || run(&["task", "--problem", "15653"], "").stdout;
    let flags = ["--count", "3", "--scoring", "cases"];
    let (first, second) = (task_as_used(new(), &flags), task_as_used(new(), &flags));
    assert_ne!(first["seed"], second["seed"]);
    assert_eq!(
        json!([first["problem"], first["count"], first["scoring"]]),
        json!([15653, 3, "cases"])
    );

    let uncommented = new()
        .lines()
        .map(|line| match line.strip_prefix('#') {
            Some(key) if !key.starts_with(' ') => key,
            _ => line,
        })
        .collect::<Vec<_>>()
        .join("\n");
    assert_eq!(task_as_used(uncommented, &flags)["max_side"], 24);
}

#[test]
fn errors_name_the_key_and_the_line() {
    let wide = format!("{0} #ROB{1}# {0}", "#".repeat(11), ".".repeat(6));
    let boards = |second: &str| format!("boards = [\n'##### #ROB# #####',\n'{second}',\n]");
    for (keys, mentions) in [
        ("max_move = 17", ["line 4", "max_move"]),
        (
            "\nmax_moves = 61",
            ["line 5", "`max_moves` must be 1 to 60"],
        ),
        ("max_side = 9", ["line 4", "`max_side` must be 10 to 64"]),
        ("count = -1", ["line 4", "`count`"]),
        ("count = 100001", ["`count`", "at most 100000"]),
        ("count = 0", ["line 4", "unless there are `boards`"]),
        ("max_moves = 17\ncount = 2", ["line 5", "from both sides"]),
        ("scoring = 'fair'", ["line 4", "`scoring`"]),
        ("scoring = all", ["line 4", "scoring = all"]),
        ("points = nan", ["line 4", "`points`"]),
        (
            "language = 'cobol'",
            ["line 4", "`language` must be one of"],
        ),
        ("seed = 8", ["line 4", "duplicate key"]),
        (&boards("##### #RO.# #####"), ["line 6", "`boards[1]`"]),
        (&boards(&wide), ["line 6", "`max_side` is 10"]),
    ] {
        let ran = with_task(format!("{START}{keys}"), "grade", &["--", "true"], "");
        let is_told = mentions.iter().all(|words| ran.stderr.contains(words));
        assert!(ran.code == 2 && is_told, "{keys}: {ran:?}");
    }

    for (text, mention) in [
        ("problem = 13460\nseed = 1", "`format` is required"),
        ("format = 3\nnovelty = 1", "needs a newer marble-escape"),
        (
            "format = 2\nproblem = 13460\nseed = 1",
            "`generator` is required",
        ),
        ("format = 1\nproblem = 13460", "`seed` is required"),
    ] {
        let ran = with_task(text, "grade", &["--", "true"], "");
        assert!(ran.code == 2 && ran.stderr.contains(mention), "{ran:?}");
    }
}

#[test]
fn the_judges_tools_follow_a_variant() {
    let variant = format!("{START}max_moves = 3\nmax_side = 11");
    let wide = format!("3 11\n{0}\n#ROB{1}#\n{0}\n", "#".repeat(11), ".".repeat(6));
    assert_eq!(with_task(&variant, "validate", &[], &wide).code, 0);
    assert_eq!(with_task(START, "validate", &[], &wide).code, 3);

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let needs_four = "5 7\n#######\n#B..#.#\n#.#...#\n#R..#O#\n#######\n";
    fs::write(path("in"), needs_four).unwrap();
    fs::write(path("out"), "-1").unwrap();
    let files = [&*path("in"), &*path("out")];
    assert_eq!(with_task(&variant, "check", &files, "").code, 0);
    assert_eq!(with_task(START, "check", &files, "").code, 1);

    let kattis = ["--format", "kattis", "--out", &path("package")];
    let refused = with_task(&variant, "suite", &kattis, "");
    assert!(refused.code != 0 && refused.stderr.contains("max_moves"));
}

#[test]
fn a_suites_task_grades_that_suite() {
    let server = Server::start(&[]);
    let task = json!({"problem": 13460, "seed": 7, "count": 6, "boards": ["##### #ROB# #####"], "max_moves": 4});
    for task in [json!({"problem": 13460, "seed": 7}), task] {
        let request = json!({"task": task});
        let suite = server.post("/v1/suite", &request).ok();
        let cases = suite["cases"].as_array().unwrap();
        let mut outputs: Vec<_> = cases.iter().map(|case| case["output"].clone()).collect();
        let grade = |outputs: &[Value]| {
            let request = json!({"task": suite["task"], "outputs": outputs, "detail": "cases"});
            server.post("/v1/grade", &request).ok()
        };
        assert_eq!(grade(&outputs)["score"], 100.0);

        outputs[0] = json!({"output": "77"});
        let failed = &grade(&outputs)["cases"][0];
        assert_eq!(failed["input"], cases[0]["input"]);
        assert_eq!(failed["got"], "77");
        assert_eq!(failed["group"] == "own", task["boards"].is_array());
    }
}

#[test]
fn a_requests_task_is_checked_as_a_files_is() {
    let server = Server::start(&[]);
    let with = |key: &str, value: Value| json!({"task": {"problem": 13460, "seed": 1, key: value}});
    for (request, mention) in [
        (
            json!({"task": {"problem": 13460, "seed": 1}, "seed": 1}),
            "unknown field `seed`",
        ),
        (json!({"task": {"problem": 13460}}), "`seed` is required"),
        (json!({"task": [1, 13460, 1]}), "`task`"),
        (with("max_moves", json!(0)), "must be 1 to 60"),
        (with("time_limit_ms", json!(1)), "only in a task file"),
        (with("boards", json!(["###"])), "`boards[0]`"),
        (with("boards", json!(vec![""; 1001])), "over 1000 boards"),
    ] {
        let reply = server.post("/v1/suite", &request);
        reply.problem(422, "invalid_request", mention);
    }
}

#[test]
fn verify_takes_another_move_limit() {
    let server = Server::start(&[]);
    let board = "####### #B..#.# #.#...# #R..#O# #######";
    for (max_moves, verdict) in [(3, "accepted"), (4, "wrong_answer")] {
        let request =
            json!({"board": board, "problem": 13460, "output": "-1", "max_moves": max_moves});
        assert_eq!(server.post("/v1/verify", &request).ok()["verdict"], verdict);
    }
}
