//! `marble-escape statement`.

use marble_escape::{Board, Options, min_moves};
use serde_json::json;

use crate::support::boards::SMALL;
use crate::support::{Server, run};

fn statement(task: &str, flags: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("format = 2\ngenerator = 3\n{task}")).unwrap();
    let ran = run(
        &[
            &["statement", "--task", file.path().to_str().unwrap()],
            flags,
        ]
        .concat(),
        "",
    );
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.stdout
}

/// Each sample's board, and its output.
fn samples(page: &str) -> Vec<(Board, &str)> {
    let blocks: Vec<_> = page
        .split("<pre>")
        .skip(1)
        .flat_map(|rest| rest.split("</pre>").next())
        .collect();
    blocks
        .chunks(2)
        .map(|pair| (pair[0].parse().unwrap(), pair[1]))
        .collect()
}

#[test]
fn a_variant_has_its_limits_its_link_and_samples_that_only_it_allows() {
    let task = "problem = 13460\nseed = 1\nmax_moves = 14\nmax_side = 20\ntime_limit_ms = 1500";
    let page = statement(task, &["--practice-url", "https://example.edu/judge/"]);
    for words in [
        "from 3 to 20.",
        "in 14 or fewer tilts.",
        "1.5 s",
        "https://example.edu/judge/#v=4&amp;view=practice&amp;problem=13460&amp;max_moves=14&amp;max_side=20",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("<script") && !page.contains("src="));

    let samples = samples(&page);
    assert!(samples.iter().any(|(_, output)| *output == "14\n"));
    assert!(samples.iter().any(|(board, _)| board.cols() == 20));
    for (board, output) in samples {
        let found = min_moves(&board, &Options::within(Some(14))).unwrap();
        assert_eq!(
            output.trim(),
            found.map_or("-1".to_owned(), |moves| moves.to_string())
        );
    }

    let korean = statement(task, &["--lang", "ko"]);
    assert!(
        korean.contains("14번 이하로") && !korean.contains("handout-") && !korean.contains("href")
    );
}

#[test]
fn no_statement_holds_the_seed_a_case_or_an_own_board() {
    let server = Server::start(&[]);
    let seed = 8_675_309_123_u64;
    for (problem, max_moves, max_side) in [
        (13459, 10, 10),
        (13460, 3, 10),
        (15644, 14, 12),
        (15653, 12, 10),
    ] {
        let keys = format!(
            "problem = {problem}\nseed = {seed}\nmax_moves = {max_moves}\nmax_side = {max_side}\n"
        );
        // The teacher's own boards are those that the statement would otherwise show.
        let mut own: Vec<_> = samples(&statement(&keys, &[]))
            .iter()
            .map(|(board, _)| board.to_string())
            .collect();
        own.push(SMALL.join(" "));
        let page = statement(&format!("{keys}boards = {}", json!(own)), &[]);
        assert!(!page.contains(&seed.to_string()));

        let task = json!({"problem": problem, "seed": seed, "max_moves": max_moves, "max_side": max_side, "boards": own});
        let suite = server.post("/v1/suite", &json!({"task": task})).ok();
        let shown = samples(&page);
        assert_eq!(shown.len() + 1, own.len());
        for case in suite["cases"].as_array().unwrap() {
            let secret: Board = case["input"].as_str().unwrap().parse().unwrap();
            assert!(shown.iter().all(|(board, _)| *board != secret), "{secret}");
        }
    }
}

#[test]
fn a_practice_url_is_a_web_address_with_no_token() {
    for url in [
        "javascript:alert(1)",
        "example.edu",
        "http://localhost:8080/#token=1",
    ] {
        assert_eq!(
            run(
                &["statement", "--problem", "13460", "--practice-url", url],
                ""
            )
            .code,
            2,
            "{url}"
        );
    }
}

#[test]
fn the_samples_show_a_win_and_a_failure() {
    for max_moves in 1..=4 {
        let page = statement(
            &format!("problem = 13459\nseed = 1\nmax_moves = {max_moves}"),
            &[],
        );
        let outputs: Vec<_> = samples(&page)
            .into_iter()
            .map(|(_, output)| output.trim())
            .collect();
        assert!(
            outputs.contains(&"0") && outputs.contains(&"1"),
            "{outputs:?}"
        );
    }
}

#[test]
fn it_states_the_languages_the_points_and_the_languages_own_limits() {
    let practice = ["--practice-url", "https://judge.example.edu"];
    let java = statement(
        "problem = 13460\nseed = 1\nlanguage = 'java'\npoints = 12.5",
        &practice,
    );
    for words in [
        "in Java",
        "5 s of CPU time.",
        "every case: 12.5.",
        "its usual time and memory",
    ] {
        assert!(java.contains(words), "{words}: {java}");
    }
    let any = statement("problem = 13460\nseed = 1", &[]);
    for words in [
        "Kotlin",
        "2 s of CPU time in C or C++",
        "512 MB",
        "every case: 100.",
    ] {
        assert!(any.contains(words), "{words}: {any}");
    }

    let refused = run(
        &[
            "statement",
            "--problem",
            "13460",
            "--practice-url",
            "judge.example.edu",
        ],
        "",
    );
    assert!(refused.stderr.contains("starts with http"), "{refused:?}");
}
