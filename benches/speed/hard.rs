//! Boards with hundreds of millions of states: those in the file `HARD_BOARDS`, or else one of our own.

use std::time::{Duration, Instant};

use marble_escape::{BoardReader, Options, min_moves};
use serde_json::json;

use crate::flat;
use crate::measure::{Report, cpu_seconds, p99, peak_megabytes, slowest};
use crate::support::Server;
use crate::support::boards::{self, SMALL};

fn hard_boards() -> Vec<Vec<String>> {
    let Some(path) = std::env::var_os("HARD_BOARDS") else {
        println!("  one board of our own, since HARD_BOARDS is not set");
        return vec![boards::hard()];
    };
    let boards =
        BoardReader::new(std::fs::File::open(path).unwrap()).map(|board| board.unwrap().unwrap());
    boards.map(|board| board.draw(board.start())).collect()
}

pub fn served(report: &mut Report) {
    let server = Server::start(&["--workers", "2", "--deadline-ms", "60000"]);
    let boards = hard_boards();
    let [solves, analyses] = ["/v1/solve", "/v1/analyze"].map(|path| {
        let seconds = |rows: &Vec<String>| {
            let began = Instant::now();
            server.post(path, &json!({"board": rows})).ok();
            began.elapsed().as_secs_f64()
        };
        boards.iter().map(seconds).collect::<Vec<_>>()
    });

    report.note("in total", solves.iter().sum(), "s");
    report.at_most("the slowest board", slowest(solves), "s", 1.0);
    report.at_most("the slowest analysis", slowest(analyses), "s", 10.0);
    report.note("peak memory", peak_megabytes(server.id()), "MB");
}

/// The worst family that we know: a hard board cut into rooms, with doors at alternate ends. Only
/// one way leads on, so searching from both ends saves least.
fn corridor(rooms: usize) -> Vec<String> {
    const DOOR_CELLS: usize = 12;
    let mut rows = boards::hard();
    let side = rows.len();
    for wall in 1..rooms {
        let col = side * wall / rooms;
        let door_start = if wall % 2 == 0 {
            2
        } else {
            side - 4 - DOOR_CELLS
        };
        let door = door_start..door_start + DOOR_CELLS;
        for (row, cells) in rows.iter_mut().enumerate() {
            cells.replace_range(col..=col, if door.contains(&row) { "." } else { "#" });
        }
    }
    rows
}

pub fn worst_family(report: &mut Report) {
    for rooms in [3, 5, 7, 9] {
        let server = Server::start(&["--deadline-ms", "60000"]);
        let request = json!({"board": corridor(rooms), "detail": "moves"});
        let began = Instant::now();
        let reply = server.post("/v1/solve", &request);
        let seconds = began.elapsed().as_secs_f64();
        let what = format!("{rooms} rooms, {} moves", reply.ok()["min_moves"]);
        report.note(&what, seconds, "s");
        report.note("  peak memory", peak_megabytes(server.id()), "MB");
    }
}

pub fn against_an_independent_search(report: &mut Report) {
    let boards = hard_boards();
    for rows in &boards {
        let board = marble_escape::Board::from_rows(rows).unwrap();
        let ours = min_moves(&board, &Options::default()).unwrap();
        assert_eq!(ours.map_or(-1, |moves| moves as i64), flat::min_moves(rows));
    }
    report.note("boards on which the two agree", boards.len() as f64, "");
}

pub fn fair_shares(report: &mut Report) {
    let server = Server::start(&["--workers", "2", "--deadline-ms", "600000"]);
    let hard = json!({"board": boards::hard(), "detail": "moves"});
    let mut clients = vec![server.begin("/v1/solve/batch", &json!({"items": vec![&hard; 100]}))];

    let medium = boards::random(17, 20, &mut fastrand::Rng::with_seed(17));
    let short = [
        ("/v1/solve", json!({"board": medium})),
        ("/v1/solve/batch", json!({"items": [{"board": SMALL}]})),
        ("/v1/generate", json!({"min_moves": 10})),
    ];
    let mut latencies = Vec::new();
    let idle = cpu_seconds(server.id());
    for round in 0..100 {
        if round == 50 {
            clients.extend([(); 6].map(|()| server.begin("/v1/solve", &hard)));
        }
        for (path, request) in &short {
            let began = Instant::now();
            server.post(path, request).ok();
            latencies.push(1e3 * began.elapsed().as_secs_f64());
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    assert!(
        cpu_seconds(server.id()) - idle > 1.0,
        "the hard work must have been running"
    );
    report.at_most(
        "p99 of short heavy work beside hard boards",
        p99(latencies),
        "ms",
        250.0,
    );
}
