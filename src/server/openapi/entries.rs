//! What the document says of each kind of route.

use serde_json::{Value, json};
use utoipa::ToSchema;

use super::schemas::{Schemas, parameters};
use super::{common_headers, header, responses};
use crate::api::{self, Operation, Request, RequestBudget};
use crate::server::routes::Route;

/// A method, and what the document says of it.
type Entry = (&'static str, Value);
pub type Describe = fn(&Route, &mut Schemas) -> Entry;

const BOARD: &str = "['#######', '#B..#.#', '#.#...#', '#R..#O#', '#######']";
const BATCH_DETAILS: &str = "One result for each item, in order. An item that is at fault itself gets an `error` and \
    spoils no other. Overload, the deadline and the reply limit fail the whole request instead.";

pub fn post<O: Operation>(route: &Route, schemas: &mut Schemas) -> Entry {
    let budget = RequestBudget::for_command(usize::MAX);
    let request: O = api::parse(&request_of(&example(route)), &budget).unwrap();
    let reply = with_example(
        schemas.add::<O::Reply<'_>>(),
        &api::answer(&request, &budget).unwrap(),
    );
    with_body(
        route,
        json!({"schema": schemas.add::<O>(), "example": example(route)}),
        reply,
    )
}

pub fn batch<O: Operation>(route: &Route, schemas: &mut Schemas) -> Entry {
    let name = O::name().replace("Request", "Batch");
    let items = json!({"items": example(route)});
    let reply =
        api::batch::answer::<O>(request_of(&items), &RequestBudget::for_command(usize::MAX));
    let reply = with_example(schemas.batch_reply::<O::Reply<'_>>(&name), &reply.unwrap());
    let request = json!({"schema": schemas.batch_request::<O>(&name), "example": items});
    let (method, mut entry) = with_body(route, request, reply);
    entry["description"] = BATCH_DETAILS.into();
    (method, entry)
}

pub fn post_with<Request: ToSchema, Reply: ToSchema>(
    route: &Route,
    schemas: &mut Schemas,
) -> Entry {
    let request = json!({"schema": schemas.add::<Request>(), "example": example(route)});
    let (method, mut entry) = with_body(route, request, json!({"schema": schemas.add::<Reply>()}));
    entry["responses"]["403"] = json!({"$ref": "#/components/responses/RunCodeDisabled"});
    (method, entry)
}

pub fn get<O: Operation>(route: &Route, schemas: &mut Schemas) -> Entry {
    let content = json!({"application/json": {"schema": schemas.add::<O::Reply<'_>>()}});
    let (method, mut entry) = with_query::<O>(route, content);
    entry["operationId"] = format!("get_{}", id(route)).into();
    (method, entry)
}

pub fn picture<P: ToSchema>(route: &Route, _: &mut Schemas) -> Entry {
    with_query::<P>(
        route,
        json!({"image/svg+xml": {"schema": {"type": "string", "format": "binary"}}}),
    )
}

pub fn get_with<Reply: ToSchema>(route: &Route, schemas: &mut Schemas) -> Entry {
    let content = match json!(Reply::schema()) {
        text if text["type"] == "string" => json!({"text/plain": {"schema": text}}),
        _ => json!({"application/json": {"schema": schemas.add::<Reply>()}}),
    };
    let errors: &[&str] = if route.is_open {
        &["500", "503"]
    } else {
        &["401"]
    };
    let success = json!({"description": "OK", "content": content});
    (
        "get",
        entry(route, responses(success, |status| errors.contains(&status))),
    )
}

fn with_body(route: &Route, request: Value, reply: Value) -> Entry {
    let success = success(json!({"application/json": reply}));
    let mut entry = entry(
        route,
        responses(success, |status| !["403", "414"].contains(&status)),
    );
    entry["requestBody"] = json!({"required": true, "content": {"application/json": request}});
    ("post", entry)
}

fn with_query<T: ToSchema>(route: &Route, content: Value) -> Entry {
    let mut success = success(content);
    success["headers"]["Cache-Control"] =
        header("`max-age=86400`, with `private` if there is a token.");
    let errors = ["401", "414", "422", "500", "503"];
    let mut entry = entry(route, responses(success, |status| errors.contains(&status)));
    entry["parameters"] = parameters::<T>(&example(route));
    ("get", entry)
}

fn entry(route: &Route, responses: Value) -> Value {
    let tag = if route.path.starts_with("/v1/") {
        "puzzle"
    } else {
        "operations"
    };
    let mut entry = json!({"tags": [tag], "operationId": id(route), "summary": route.summary});
    if !route.details.is_empty() {
        entry["description"] = route.details.into();
    }
    if route.is_open {
        entry["security"] = json!([]);
    }
    entry["responses"] = responses;
    entry
}

fn id(route: &Route) -> String {
    route.path.trim_start_matches("/v1")[1..].replace(['/', '.'], "_")
}

fn success(content: Value) -> Value {
    json!({"description": "OK", "headers": common_headers(), "content": content})
}

fn example(route: &Route) -> Value {
    yaml_serde::from_str(&route.example.replace("$BOARD", BOARD)).unwrap()
}

fn request_of(body: &Value) -> Request {
    Request {
        body: body.to_string().into(),
        ..Request::default()
    }
}

fn with_example(schema: Value, reply: &[u8]) -> Value {
    json!({"schema": schema, "example": serde_json::from_slice::<Value>(reply).unwrap()})
}
