//! Boards with hundreds of millions of states: those in the file `HARD_BOARDS`, or else one of our own.

use std::time::{Duration, Instant};

use marble_escape::{BoardReader, Options, min_moves};
use serde_json::json;

use crate::command_line::file_of;
use crate::flat;
use crate::measure::{Report, cpu_seconds, p99, peak_megabytes, pinned, timed};
use crate::released::both;
use crate::support::Server;
use crate::support::boards::{self, SMALL};

/// Below this, a difference is the start of a process or the host's noise.
const NOTICEABLE_SECONDS: f64 = 0.05;

fn hard_boards() -> Vec<Vec<String>> {
    let Some(path) = std::env::var_os("HARD_BOARDS") else {
        println!("  one board of our own, since HARD_BOARDS is not set");
        return vec![boards::hard()];
    };
    let boards =
        BoardReader::new(std::fs::File::open(path).unwrap()).map(|board| board.unwrap().unwrap());
    boards.map(|board| board.draw(board.start())).collect()
}

pub fn against_the_release(report: &mut Report) {
    let default = Server::start(&[]);
    // An analysis costs several solves, so it may outlast the default deadline.
    let patient = Server::start(&["--deadline-ms", "60000"]);
    let mut totals = [0.0; 2];
    let mut slowest = 0.0_f64;
    let mut worst_analysis = 0.0_f64;
    let mut slower = 0.0;

    for rows in hard_boards() {
        let file = file_of([rows.clone()].into_iter());
        let [(before, expected), (now, answer)] =
            both().map(|binary| timed(pinned(0, binary).arg("solve").arg(file.path())));
        assert_eq!(answer, expected);
        totals = [totals[0] + before, totals[1] + now];
        slowest = slowest.max(now);
        slower += f64::from(now > 1.2 * before + NOTICEABLE_SECONDS);

        let requests = [(&default, "/v1/solve"), (&patient, "/v1/analyze")];
        let [solving, analysing] = requests.map(|(server, path)| {
            let began = Instant::now();
            server.post(path, &json!({"board": rows})).ok();
            began.elapsed().as_secs_f64()
        });
        if solving > NOTICEABLE_SECONDS {
            worst_analysis = worst_analysis.max(analysing / solving);
        }
    }

    report.note("the release, in total", totals[0], "s");
    report.note("this build, in total", totals[1], "s");
    report.note("this build, the slowest board", slowest, "s");
    report.at_least("speed-up", totals[0] / totals[1], "x", 0.95);
    report.at_most("boards that are noticeably slower", slower, "", 0.0);
    report.at_most("analyze, in solves, at worst", worst_analysis, "x", 3.0);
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
