//! The solver's routes.

use axum::routing::get;

use super::probes::{self, Health};
use super::{Route, operations};
use crate::api::analyze::AnalyzeRequest;
use crate::api::generate::GenerateRequest;
use crate::api::picture::{ReplayPicture, SolvePicture};
use crate::api::replay::ReplayRequest;
use crate::api::solve::SolveRequest;
use crate::api::verify::{MistakesReply, VerifyRequest};

const QUERY: &str = "{board: '####### #B..#.# #.#...# #R..#O# #######', max_moves: 10, moves: RU}";

pub fn routes() -> Vec<Route> {
    vec![
        Route::post::<SolveRequest>("/v1/solve")
            .summary("Find the fewest tilts")
            .details(
                "No solution is still 200; a search that was cut short is an error.\n\n\
                 The body may also be a board file that is not labelled JSON, with the other fields in the query: \
                 `curl --data-binary @board.txt 'localhost:8080/v1/solve?max_moves=10'`.",
            )
            .example("{board: $BOARD, max_moves: 10}"),
        Route::get::<SolveRequest>("/v1/solve")
            .summary("Find the fewest tilts, by a URL that can be cached")
            .example(QUERY),
        Route::picture::<SolvePicture>("/v1/solve.svg")
            .summary("A picture that plays the shortest solution")
            .example(QUERY),
        Route::batch::<SolveRequest>("/v1/solve/batch")
            .summary("Solve many boards")
            .example("[{id: first, board: $BOARD, problem: 15644, detail: moves}, {id: 2, board: '##### #RO.# #####'}]"),
        Route::post::<ReplayRequest>("/v1/replay")
            .summary("Play a sequence of tilts")
            .details("The replay stops with the tilt in which a marble falls.")
            .example("{board: $BOARD, moves: RU}"),
        Route::batch::<ReplayRequest>("/v1/replay/batch")
            .summary("Play many sequences")
            .example("[{id: 1, board: $BOARD, moves: [right, up], compare: true, detail: moves}]"),
        Route::picture::<ReplayPicture>("/v1/replay.svg")
            .summary("A picture that plays a sequence of tilts")
            .example(QUERY),
        Route::post::<VerifyRequest>("/v1/verify")
            .summary("Judge a submission's output")
            .details("Any shortest sequence is accepted. A bad board is the caller's error, never a verdict.")
            .example("{board: '###### #O.RB# ######', problem: 15644, output: 1 L}"),
        Route::batch::<VerifyRequest>("/v1/verify/batch")
            .summary("Judge many outputs")
            .example(
                "[{id: a.cpp, board: $BOARD, problem: 15644, output: 4 RURD},
                  {id: b.py, board: $BOARD, problem: 15644, output: 4 RULD}]",
            ),
        Route::post::<AnalyzeRequest>("/v1/analyze")
            .summary("Count the shortest sequences, and see what each tilt leads to")
            .details("No move limit applies.")
            .example("{board: $BOARD}"),
        Route::get::<AnalyzeRequest>("/v1/analyze")
            .summary("Analyse a position, by a URL that can be cached")
            .example(QUERY),
        Route::batch::<AnalyzeRequest>("/v1/analyze/batch")
            .summary("Analyse many boards")
            .example("[{id: 1, board: '##### #ROB# #####', graph: true}]"),
        Route::post::<GenerateRequest>("/v1/generate")
            .summary("Make boards of an exact difficulty")
            .details("What the search cannot reach within its steps is `generation_failed`, never a near miss.")
            .example("{seed: 1, rows: 7, cols: 7, min_moves: 12}"),
        Route::get::<GenerateRequest>("/v1/generate")
            .summary("Make boards by a URL that can be cached, such as a puzzle of the day")
            .example("{seed: 20270101, rows: 7, cols: 7, min_moves: '8', tidy: true}"),
        Route::get_with::<MistakesReply>("/v1/mistakes", get(operations::mistakes))
            .summary("The mistakes that can be named"),
        Route::get_with::<Health>("/healthz", get(probes::health))
            .summary("Whether the process and its workers are alive")
            .open(),
        Route::get_with::<Health>("/readyz", get(probes::readiness))
            .summary("Whether to send work here; 503 while draining")
            .open(),
        Route::get_with::<String>("/metrics", get(probes::metrics)).summary("Prometheus metrics"),
    ]
}
