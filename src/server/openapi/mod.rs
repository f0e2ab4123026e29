//! Generates `openapi.yaml`, which the binary embeds: `UPDATE_OPENAPI=1 cargo test openapi` rewrites it.
//!
//! Schemas are derived from the request and reply types, and each example reply comes from really running
//! its example request.

mod entries;
mod schemas;

use serde_json::{Value, json};

use super::routes::table;
use crate::api::{ErrorBody, Limits};
use crate::puzzle::Board;
pub use entries::{Describe, batch, get, get_with, picture, post, post_with};
use schemas::Schemas;

const INTRODUCTION: &str = "\
Tilt a board until the red marble drops through the hole and the blue one does not.

Later releases may add fields to replies, and values to error codes, reasons and mistake ids, which are \
therefore open strings. They may also reword messages, and change `likely_mistakes` and `catches`, which are advice.

`Accept-Language: ko` gives verdicts, mistakes, hints and board faults in Korean. A body may be gzipped.

An optional field set to `null` is the same as one left out. Unknown and repeated fields are refused.";

const ERRORS: [(&str, &str, &str); 10] = [
    (
        "400",
        "InvalidJson",
        "`invalid_json`, with its line and column, or `invalid_body`",
    ),
    ("403", "RunCodeDisabled", "`run_code_disabled`"),
    ("415", "UnsupportedMediaType", "`unsupported_media_type`"),
    (
        "401",
        "Unauthorized",
        "`unauthorized`: the server has a token, and it was not sent",
    ),
    (
        "408",
        "RequestTimeout",
        "`request_timeout`: the body stalled",
    ),
    ("413", "BodyTooLarge", "`body_too_large`"),
    ("414", "UrlTooLong", "`url_too_long`: use POST"),
    (
        "422",
        "Unprocessable",
        "`invalid_request`, `invalid_board`, `limit_exceeded`, `search_too_large` or `generation_failed`",
    ),
    ("500", "Internal", "`internal`"),
    (
        "503",
        "Unavailable",
        "`overloaded`, with `Retry-After`, or `deadline_exceeded`",
    ),
];

fn document() -> Value {
    let mut schemas = Schemas::default();
    let mut paths = json!({});
    for route in table::routes()
        .into_iter()
        .chain(crate::grader::routes(None))
    {
        if let Some(describe) = route.describe {
            let (method, entry) = describe(&route, &mut schemas);
            paths[route.path][method] = entry;
        }
    }
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "marble-escape",
            "version": env!("CARGO_PKG_VERSION"),
            "description": INTRODUCTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": ".", "description": "Wherever this document came from."}],
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "Only if the server was given one."}},
            "headers": {
                "RequestId": header("The caller's, if it is 1 to 128 visible ASCII characters, else a new one."),
                "ServerTiming": header("Milliseconds in the queue, on a worker, and in total."),
            },
            "responses": error_responses(&schemas.add::<ErrorBody<'_>>()),
            "schemas": schemas.finish(),
        },
    })
}

fn responses(success: Value, can_occur: impl Fn(&str) -> bool) -> Value {
    let errors = ERRORS.into_iter().filter(|(status, ..)| can_occur(status));
    let errors = errors.map(|(status, name, _)| {
        (
            status,
            json!({"$ref": format!("#/components/responses/{name}")}),
        )
    });
    [("200", success)].into_iter().chain(errors).collect()
}

fn error_responses(schema: &Value) -> Value {
    let response = |(status, name, description)| {
        let mut response = json!({
            "description": description,
            "headers": common_headers(),
            "content": {"application/problem+json": {"schema": schema}},
        });
        if status == "422" {
            let error = Limits::NONE.explain("##### #RO.# #####".parse::<Board>().unwrap_err());
            response["content"]["application/problem+json"]["example"] =
                json!(error.body(Some("my-request"), Default::default()));
        } else if status == "503" {
            response["headers"]["Retry-After"] =
                header("Seconds to wait. Without it, a retry is not worth it.");
        }
        (name, response)
    };
    ERRORS.into_iter().map(response).collect()
}

fn header(description: &str) -> Value {
    json!({"description": description, "schema": {"type": "string"}})
}

fn common_headers() -> Value {
    json!({
        "X-Request-Id": {"$ref": "#/components/headers/RequestId"},
        "Server-Timing": {"$ref": "#/components/headers/ServerTiming"},
    })
}

#[test]
fn openapi_yaml_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    let yaml = yaml_serde::to_string(&document()).unwrap();
    let generated = format!("# Generated by `UPDATE_OPENAPI=1 cargo test openapi`.\n{yaml}");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == generated,
        "run `UPDATE_OPENAPI=1 cargo test openapi`"
    );
}
