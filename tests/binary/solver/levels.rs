//! Levels and graphs, from the command and the routes.

use serde_json::{Value, json};

use crate::support::{Server, boards, fingerprint, run, with_query};

const PACK: &str = "generate --rows 7 --cols 7 --min-moves 3-22 --count 60 --unique --blue-matters --tidy --distinct maze";

fn printed(command: &str) -> String {
    let ran = run(&command.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.stdout
}

#[test]
fn the_command_and_both_routes_give_the_same_bytes_with_any_number_of_workers() {
    let lines = printed(&format!("{PACK} --graph --json"));
    let reply = format!(
        r#"{{"seed":0,"generator":1,"boards":[{}]}}"#,
        lines.trim_end().replace('\n', ",")
    );
    let request = json!({
        "rows": 7, "cols": 7, "min_moves": "3-22", "count": 60,
        "unique": true, "blue_matters": true, "tidy": true, "distinct": "maze", "graph": true,
    });
    for workers in ["1", "4"] {
        let server = Server::start(&["--workers", workers]);
        assert_eq!(server.post("/v1/generate", &request).text(), reply);
        let cached = server.get(&with_query("/v1/generate", &request));
        assert_eq!(
            (cached.text(), cached.header("cache-control")),
            (&*reply, Some("max-age=86400"))
        );
    }
}

/// What these seeds give is a promise to users.
#[test]
fn levels_never_change() {
    let commands = [
        PACK,
        "generate --rows 8 --cols 8 --min-moves 1-20 --count 200 --distinct maze",
        "generate --seed 7 --generator 2 --rows 6 --cols 9 --count 30 --unique --distinct symmetry",
        "generate --seed 7 --rows 20 --cols 20 --min-moves 12 --count 3 --tidy --blue-matters",
    ];
    assert_eq!(
        commands.map(|command| fingerprint(&printed(command))),
        [
            "5715b13e2c5a4056",
            "a2482db63e447e63",
            "a3c2b0535104a664",
            "d2522f8ff907752e"
        ]
    );
}

#[test]
fn what_cannot_be_made_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    let request = json!({"min_moves": 1, "blue_matters": true});
    server
        .post("/v1/generate", &request)
        .problem(422, "generation_failed", "blue never matters");
    for range in ["9-3", "3-", "many", "3-4-5"] {
        server
            .post("/v1/generate", &json!({"min_moves": range}))
            .problem(422, "invalid_request", "`min_moves`");
    }

    let ran = run(
        &[
            "generate", "--rows", "3", "--cols", "5", "--count", "9", "--json",
        ],
        "",
    );
    assert_eq!((ran.code, ran.stdout.lines().count()), (1, 2));
    assert!(ran.stderr.contains("only 2 of the 9"), "{ran:?}");
}

#[test]
fn a_graph_is_that_of_the_position_and_stays_within_its_limits() {
    let request = json!({"board": "###### #R..B# #.#O## ######", "after": "R", "graph": true});
    let reply = Server::start(&[]).post("/v1/analyze", &request).ok();
    let start = &reply["graph"][0];
    assert_eq!(
        (&start["red"]["col"], &start["min_moves"]),
        (&json!(3), &json!(1))
    );
    let won =
        json!({"red": null, "blue": {"row": 1, "col": 4}, "min_moves": 0, "next": Value::Null});
    assert_eq!((&start["next"]["D"], &reply["graph"][1]), (&json!(1), &won));

    let hard = json!({"board": boards::hard(), "graph": true});
    Server::start(&[])
        .post("/v1/analyze", &hard)
        .problem(422, "limit_exceeded", "max-batch-items");
    let small = Server::start(&["--max-search-bytes", "1000000"]);
    small
        .post("/v1/analyze", &hard)
        .problem(422, "search_too_large", "max-search-bytes");
}

#[test]
fn a_board_that_was_lost_on_its_way_is_told_by_its_cause() {
    let server = Server::start(&[]);
    for path in [
        "/v1/solve?board=",
        "/v1/analyze?after=R&board=3+5+",
        "/v1/solve.svg?board=",
    ] {
        server.get(path).problem(422, "invalid_board", "%23");
    }
    let form = with_query("", &json!({"max_moves": 3, "board": "##### #ROB# #####"}));
    for target in ["POST /v1/solve", "POST /v1/analyze"] {
        server
            .ask(target, &[], &form[1..])
            .problem(422, "invalid_board", "form field");
    }
}
