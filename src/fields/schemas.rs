//! The OpenAPI schemas that cannot be derived.

use strum::VariantNames;
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{
    AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, SchemaType, Type,
};

use super::MAX_WHOLE;
use crate::judge::Problem;

pub fn problem_schema() -> Schema {
    any_problem().into()
}

pub fn optional_problem_schema() -> Schema {
    any_problem().item(null()).into()
}

fn any_problem() -> AnyOfBuilder {
    let numbers = ObjectBuilder::new()
        .schema_type(Type::Integer)
        .enum_values(Some(Problem::ALL.map(Problem::number)));
    let strings = ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(Problem::ALL.map(|p| p.to_string())));
    let schema = AnyOfBuilder::new().item(numbers).item(strings);
    schema.description(Some(
        "A Baekjoon problem, which sets the move limit and the judge's text.",
    ))
}

pub fn board_schema() -> Schema {
    let string = || ObjectBuilder::new().schema_type(Type::String);
    let cells = ArrayBuilder::new().items(string().min_length(Some(1)).max_length(Some(1)));
    // Client generators cannot read a choice within a choice, so each form stands by itself.
    let rows = ArrayBuilder::new().items(string());
    let rows_of_cells = ArrayBuilder::new().items(cells);
    let description = "The board as one string, or as rows: `#` wall, `.` floor, `O` hole, `R` red, `B` blue. \
                       A size header is optional.";
    AnyOfBuilder::new()
        .item(rows)
        .item(string())
        .item(rows_of_cells)
        .description(Some(description))
        .into()
}

pub fn lengths_schema() -> Schema {
    let range = ObjectBuilder::new()
        .schema_type(Type::String)
        .pattern(Some("^[0-9]{1,15}(-[0-9]{1,15})?$"));
    let number = ObjectBuilder::new()
        .schema_type(Type::Integer)
        .minimum(Some(0))
        .maximum(Some(MAX_WHOLE));
    let description = "The exact number of moves that each board needs, or a range such as `3-22` to spread \
                       them over. Left out, any solvable board will do.";
    let forms = AnyOfBuilder::new().item(range).item(number).item(null());
    forms.description(Some(description)).into()
}

pub fn moves_schema() -> Schema {
    any_moves("The moves to play").into()
}

pub fn optional_moves_schema() -> Schema {
    any_moves("Moves already played. The reply is that for the board as it then stands")
        .item(null())
        .into()
}

fn any_moves(meaning: &str) -> AnyOfBuilder {
    let string = || ObjectBuilder::new().schema_type(Type::String);
    let description =
        format!("{meaning}, such as `RU`, `right, up`, `→↑`, `우상` or an array of those.");
    let forms = AnyOfBuilder::new()
        .item(string())
        .item(ArrayBuilder::new().items(string()));
    forms.description(Some(description))
}

fn null() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::Null)
}

pub fn boards_schema() -> Schema {
    let description = "The teacher's own boards. They come first, in the group `own`.";
    ArrayBuilder::new()
        .schema_type(SchemaType::from_iter([Type::Array, Type::Null]))
        .items(RefOr::T(board_schema()))
        .max_items(Some(1000))
        .description(Some(description))
        .into()
}

/// A closed set of strings: the names of an enum's variants.
pub fn enum_schema<T: VariantNames>() -> Schema {
    one_of(T::VARIANTS)
}

pub fn one_of(values: &[&str]) -> Schema {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(values.iter().copied()))
        .into()
}
