//! What the document says of each `/v1` route.

use serde_json::{Value, json};

use super::Schemas;
use crate::api::solve::{SolveReply, SolveRequest};

pub struct Description {
    pub summary: &'static str,
    pub details: &'static str,
    pub request: Value,
    pub reply: Value,
    pub example: Value,
}

const BATCH_DETAILS: &str = "One result for each item, in order. An item that is at fault itself gets an `error` and \
    spoils no other. Overload, the deadline and the reply limit fail the whole request instead.";

pub fn describe(path: &str, schemas: &mut Schemas) -> Description {
    let board = ["#######", "#B..#.#", "#.#...#", "#R..#O#", "#######"];
    match path {
        "/v1/solve" => Description {
            summary: "Find the fewest tilts",
            details: "No solution is still 200; a search that was cut short is an error.\n\n\
                The body may also be a board file that is not labelled JSON, with the other fields in the query: \
                `curl --data-binary @board.txt 'localhost:8080/v1/solve?max_moves=10'`.",
            request: schemas.request::<SolveRequest>(),
            reply: schemas.add::<SolveReply<'_>>(),
            example: json!({"board": board, "max_moves": 10}),
        },
        "/v1/solve/batch" => Description {
            summary: "Solve many boards",
            details: BATCH_DETAILS,
            request: schemas.batch_request::<SolveRequest>("SolveBatch"),
            reply: schemas.batch_reply::<SolveReply<'_>>("SolveBatch"),
            example: json!({"items": [
                {"id": "first", "board": board, "problem": 15644, "detail": "moves"},
                {"id": 2, "board": "##### #RO.# #####"},
            ]}),
        },
        _ => panic!("{path} has no description"),
    }
}
