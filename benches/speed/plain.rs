//! The same service as a user would write it: `Json`, `spawn_blocking`, `TraceLayer` and the textbook
//! search. It checks nothing about its input, and has no limits and no metrics.

use std::collections::{HashMap, VecDeque};

use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use tower_http::trace::{DefaultMakeSpan, DefaultOnResponse, TraceLayer};
use tracing::Level;

#[derive(Deserialize)]
struct Request {
    board: Vec<String>,
    max_moves: usize,
}

#[derive(Serialize)]
struct Reply {
    status: &'static str,
    min_moves: Option<usize>,
    moves: String,
    steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Cell {
    row: usize,
    col: usize,
}

#[derive(Clone, Copy, Serialize)]
struct Step {
    r#move: char,
    red: Cell,
    blue: Cell,
}

const TILTS: [(char, isize, isize); 4] = [('D', 1, 0), ('L', 0, -1), ('R', 0, 1), ('U', -1, 0)];

#[tokio::main]
pub async fn serve() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!(r#"{{"address":"{}"}}"#, listener.local_addr().unwrap());
    tracing_subscriber::fmt().init();
    let log = TraceLayer::new_for_http()
        .make_span_with(DefaultMakeSpan::new().level(Level::INFO))
        .on_response(DefaultOnResponse::new().level(Level::INFO));
    let router = Router::new().route("/v1/solve", post(solve)).layer(log);
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    axum::serve(listener, router).await.unwrap();
}

async fn solve(Json(request): Json<Request>) -> Json<Reply> {
    let found = tokio::task::spawn_blocking(move || search(&request))
        .await
        .unwrap();
    Json(Reply {
        status: if found.is_some() {
            "solved"
        } else {
            "not_within_limit"
        },
        min_moves: found.as_ref().map(Vec::len),
        moves: found.iter().flatten().map(|step| step.r#move).collect(),
        steps: found.unwrap_or_default(),
    })
}

fn search(Request { board, max_moves }: &Request) -> Option<Vec<Step>> {
    let at = |cell: Cell| board[cell.row].as_bytes()[cell.col];
    let find = |symbol| {
        let mut rows = board.iter().enumerate();
        rows.find_map(|(row, text)| {
            Some(Cell {
                row,
                col: text.find(symbol)?,
            })
        })
    };
    let shift = |cell: Cell, down, right| Cell {
        row: cell.row.wrapping_add_signed(down),
        col: cell.col.wrapping_add_signed(right),
    };
    let roll = |mut cell, down, right| {
        let mut distance = 0;
        while at(cell) != b'O' && at(shift(cell, down, right)) != b'#' {
            cell = shift(cell, down, right);
            distance += 1;
        }
        (cell, distance)
    };

    let start = (find('R')?, find('B')?);
    let mut came_from = HashMap::from([(start, None)]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, moves)) = queue.pop_front().filter(|(_, moves)| moves < max_moves) {
        for (letter, down, right) in TILTS {
            let (mut red, red_distance) = roll(state.0, down, right);
            let (mut blue, blue_distance) = roll(state.1, down, right);
            if at(blue) == b'O' {
                continue;
            }
            if red == blue {
                let behind = if red_distance > blue_distance {
                    &mut red
                } else {
                    &mut blue
                };
                *behind = shift(*behind, -down, -right);
            }
            let step = Step {
                r#move: letter,
                red,
                blue,
            };
            if at(red) == b'O' {
                let back =
                    std::iter::successors(Some((state, step)), |(before, _)| came_from[before]);
                let mut steps: Vec<_> = back.map(|(_, step)| step).collect();
                steps.reverse();
                return Some(steps);
            }
            came_from.entry((red, blue)).or_insert_with(|| {
                queue.push_back(((red, blue), moves + 1));
                Some((state, step))
            });
        }
    }
    None
}
