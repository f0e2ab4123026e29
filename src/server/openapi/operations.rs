//! What the document says of each `/v1` route.

use serde_json::{Value, json};

use super::schemas::{Schemas, parameters};
use crate::api::analyze::{AnalyzeReply, AnalyzeRequest};
use crate::api::generate::{GenerateReply, GenerateRequest};
use crate::api::picture::{ReplayPicture, SolvePicture};
use crate::api::replay::{ReplayReply, ReplayRequest};
use crate::api::solve::{SolveReply, SolveRequest};
use crate::api::verify::{VerifyReply, VerifyRequest};
use crate::api::{self, ApiError, Operation, Request, RequestBudget, batch};
use crate::grader::api::grade::{GradeReply, GradeRequest};
use crate::grader::api::submit::SubmitRequest;
use crate::grader::api::suite::{SuiteReply, SuiteRequest};

type Run = fn(Request, &RequestBudget) -> Result<Vec<u8>, ApiError>;

/// Each path, and how to run its example.
pub const OPERATIONS: [(&str, Run); 10] = [
    ("/v1/solve", single::<SolveRequest>),
    ("/v1/solve/batch", batch::answer::<SolveRequest>),
    ("/v1/replay", single::<ReplayRequest>),
    ("/v1/verify", single::<VerifyRequest>),
    ("/v1/verify/batch", batch::answer::<VerifyRequest>),
    ("/v1/analyze", single::<AnalyzeRequest>),
    ("/v1/generate", single::<GenerateRequest>),
    ("/v1/suite", single::<SuiteRequest>),
    ("/v1/grade", single::<GradeRequest>),
    ("/v1/grade/batch", batch::answer::<GradeRequest>),
];

fn single<O: Operation>(request: Request, budget: &RequestBudget) -> Result<Vec<u8>, ApiError> {
    api::answer(&api::parse::<O>(&request, budget)?, budget)
}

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
    let task = |count: u64| json!({"problem": 13460, "seed": 7, "generator": 3, "count": count});
    match path {
        "/v1/solve" => Description {
            summary: "Find the fewest tilts",
            details: "No solution is still 200; a search that was cut short is an error.\n\n\
                The body may also be a board file that is not labelled JSON, with the other fields in the query: \
                `curl --data-binary @board.txt 'localhost:8080/v1/solve?max_moves=10'`.",
            request: schemas.add::<SolveRequest>(),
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
        "/v1/replay" => Description {
            summary: "Play a sequence of tilts",
            details: "The replay stops with the tilt in which a marble falls.",
            request: schemas.add::<ReplayRequest>(),
            reply: schemas.add::<ReplayReply<'_>>(),
            example: json!({"board": board, "moves": "RU"}),
        },
        "/v1/verify" => Description {
            summary: "Judge a submission's output",
            details: "Any shortest sequence is accepted. A bad board is the caller's error, never a verdict.",
            request: schemas.add::<VerifyRequest>(),
            reply: schemas.add::<VerifyReply>(),
            example: json!({"board": "###### #O.RB# ######", "problem": 15644, "output": "1\nL\n"}),
        },
        "/v1/verify/batch" => Description {
            summary: "Judge many outputs",
            details: BATCH_DETAILS,
            request: schemas.batch_request::<VerifyRequest>("VerifyBatch"),
            reply: schemas.batch_reply::<VerifyReply>("VerifyBatch"),
            example: json!({"items": [
                {"id": "a.cpp", "board": board, "problem": 15644, "output": "4\nRURD\n"},
                {"id": "b.py", "board": board, "problem": 15644, "output": "4\nRULD\n"},
            ]}),
        },
        "/v1/analyze" => Description {
            summary: "Count the shortest sequences, and see what each tilt leads to",
            details: "No move limit applies.",
            request: schemas.add::<AnalyzeRequest>(),
            reply: schemas.add::<AnalyzeReply>(),
            example: json!({"board": board}),
        },
        "/v1/generate" => Description {
            summary: "Make boards of an exact difficulty",
            details: "What the search cannot reach within its steps is `generation_failed`, never a near miss.",
            request: schemas.add::<GenerateRequest>(),
            reply: schemas.add::<GenerateReply>(),
            example: json!({"seed": 1, "rows": 7, "cols": 7, "min_moves": 12}),
        },
        "/v1/suite" => Description {
            summary: "Make a problem's test cases",
            details: "At the default count, a suite exposes every modelled mistake that can show in its problem.",
            request: schemas.add::<SuiteRequest>(),
            reply: schemas.add::<SuiteReply>(),
            example: json!({"task": {"problem": 13460, "seed": 7, "count": 2}}),
        },
        "/v1/grade" => Description {
            summary: "Grade a program by its outputs on a suite",
            details: "For a pipeline that runs programs in its own sandbox. Nothing is stored or run here, so any replica \
                answers any round.",
            request: schemas.add::<GradeRequest>(),
            reply: schemas.add::<GradeReply>(),
            example: json!({"task": task(3), "outputs": [{"verdict": "time_limit"}, "-1\n", null]}),
        },
        "/v1/grade/batch" => Description {
            summary: "Grade many programs",
            details: BATCH_DETAILS,
            request: schemas.batch_request::<GradeRequest>("GradeBatch"),
            reply: schemas.batch_reply::<GradeReply>("GradeBatch"),
            example: json!({"items": [{"id": "a.cpp", "task": task(1), "outputs": [{"verdict": "time_limit"}]}]}),
        },
        _ => panic!("{path} has no description"),
    }
}

/// A route that has its fields in the query.
pub struct Query {
    pub path: &'static str,
    pub id: &'static str,
    pub summary: &'static str,
    pub parameters: Value,
    pub content: Value,
}

pub fn queries(schemas: &mut Schemas) -> [Query; 4] {
    let example =
        json!({"board": "####### #B..#.# #.#...# #R..#O# #######", "max_moves": 10, "moves": "RU"});
    let json = |schema: Value| json!({"application/json": {"schema": schema}});
    let svg = json!({"image/svg+xml": {"schema": {"type": "string", "format": "binary"}}});
    [
        Query {
            path: "/v1/solve",
            id: "get_solve",
            summary: "Find the fewest tilts, by a URL that can be cached",
            parameters: parameters::<SolveRequest>(&example),
            content: json(schemas.add::<SolveReply<'_>>()),
        },
        Query {
            path: "/v1/analyze",
            id: "get_analyze",
            summary: "Analyse a position, by a URL that can be cached",
            parameters: parameters::<AnalyzeRequest>(&example),
            content: json(schemas.add::<AnalyzeReply>()),
        },
        Query {
            path: "/v1/solve.svg",
            id: "solve_svg",
            summary: "A picture that plays the shortest solution",
            parameters: parameters::<SolvePicture>(&example),
            content: svg.clone(),
        },
        Query {
            path: "/v1/replay.svg",
            id: "replay_svg",
            summary: "A picture that plays a sequence of tilts",
            parameters: parameters::<ReplayPicture>(&example),
            content: svg,
        },
    ]
}

/// Its example is not run, since that would take a compiler.
pub fn describe_submit(schemas: &mut Schemas) -> Description {
    Description {
        summary: "Build, run and grade a source",
        details: "Only with `serve --run-code`. The body must be labelled `application/json`. The reply's times vary.\n\n\
            With `Accept: text/event-stream` the reply is `progress` events of `{stage, done, total}`, where the stage is \
            `queued`, `building`, `running` or `shrinking`, and then a `result` with this reply or an `error` with a problem. \
            A program that fails also gets one `failure` of `{case, verdict, message}`, as soon as its verdict is certain.",
        request: schemas.add::<SubmitRequest>(),
        reply: schemas.add::<GradeReply>(),
        example: json!({"task": {"problem": 13460, "seed": 7}, "language": "python3", "source": "print(-1)"}),
    }
}
