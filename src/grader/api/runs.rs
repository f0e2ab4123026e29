//! Reads the `outputs` and `extra` fields of `/v1/grade`, in which a caller reports what a program
//! printed. An error names the entry that is at fault.

use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::value::RawValue;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::api::json::{self, AtMost};
use crate::api::{ApiError, Limits};
use crate::fields::Text;
use crate::grader::explain::MAX_EXTRAS;
use crate::grader::run::{GradeVerdict, Run, Termination};
use crate::puzzle::{Board, BoardError};

/// The command's own limit. More than this is the verdict `output_limit`.
const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// How a run ended, if not cleanly.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(variant_identifier, rename_all = "snake_case")]
enum RunVerdict {
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl RunVerdict {
    fn verdict(self) -> GradeVerdict {
        match self {
            Self::TimeLimit => GradeVerdict::TimeLimit,
            Self::MemoryLimit => GradeVerdict::MemoryLimit,
            Self::OutputLimit => GradeVerdict::OutputLimit,
            Self::RuntimeError => GradeVerdict::RuntimeError,
        }
    }
}

/// A run on one of `next_inputs`, or on any other board that the judge allows.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ExtraRun<'a> {
    #[serde(borrow)]
    #[schema(value_type = String)]
    input: Text<'a>,
    /// Required unless there is a `verdict`.
    #[schema(value_type = Option<String>)]
    output: Option<Text<'a>>,
    verdict: Option<RunVerdict>,
}

/// An entry of `outputs` that is an object.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReportedRun<'a> {
    verdict: Option<RunVerdict>,
    #[serde(borrow)]
    output: Option<Text<'a>>,
}

pub(super) fn outputs_schema() -> Schema {
    let reported = ObjectBuilder::new()
        .property("verdict", RunVerdict::schema())
        .property("output", Option::<String>::schema())
        .min_properties(Some(1))
        .additional_properties(Some(
            utoipa::openapi::schema::AdditionalProperties::FreeForm(false),
        ));
    // Given `anyOf`, the TypeScript generator keeps only the object.
    let entry = OneOfBuilder::new()
        .item(ObjectBuilder::new().schema_type(Type::String))
        .item(reported)
        .item(ObjectBuilder::new().schema_type(Type::Null));
    let description = "One entry for each case of the task: what the program printed, \
        at most 1 MiB; or how its run ended, if not cleanly; or null if it was not run.";
    ArrayBuilder::new()
        .items(utoipa::openapi::RefOr::T(entry.into()))
        .min_items(Some(1))
        .description(Some(description))
        .into()
}

pub(super) fn outputs(list: &RawValue, limits: &Limits) -> Result<Vec<Option<Run>>, ApiError> {
    let entries = entries("outputs", list, limits.max_batch_items)?
        .ok_or_else(|| limits.too_many("the length of `outputs`"))?;
    if entries.is_empty() {
        return Err(ApiError::InvalidRequest(
            "`outputs` is empty; it needs an entry for each case of the suite".to_owned(),
        ));
    }
    each("outputs", entries, |entry| {
        if entry.starts_with('{') {
            let ReportedRun { verdict, output } = json::parse_object(entry)?;
            return run(output, verdict).map(Some);
        }
        let output: Option<Text<'_>> = json::parse_value(entry)?;
        output.map(|output| run(Some(output), None)).transpose()
    })
}

pub(super) fn extra(
    list: Option<&RawValue>,
    max_side: usize,
) -> Result<Vec<(Board, Run)>, ApiError> {
    let Some(list) = list else {
        return Ok(Vec::new());
    };
    let too_many = || ApiError::InvalidRequest(format!("`extra` has over {MAX_EXTRAS} entries"));
    let entries = entries("extra", list, MAX_EXTRAS)?.ok_or_else(too_many)?;
    each("extra", entries, |entry| {
        let ExtraRun {
            input,
            output,
            verdict,
        } = json::parse_object(entry)?;
        Ok((judges_board(input, max_side)?, run(output, verdict)?))
    })
}

fn entries<'a>(
    field: &str,
    list: &'a RawValue,
    most: usize,
) -> Result<Option<Vec<&'a RawValue>>, ApiError> {
    let entries = AtMost(most).deserialize(list);
    entries
        .map_err(|error| ApiError::InvalidRequest(format!("`{field}`: {}", json::describe(&error))))
}

fn each<T>(
    field: &str,
    entries: Vec<&RawValue>,
    read: impl Fn(&str) -> Result<T, ApiError>,
) -> Result<Vec<T>, ApiError> {
    let read_one = |(index, entry)| {
        read(entry)
            .map_err(|error| ApiError::InvalidRequest(format!("`{field}[{index}]`: {error}")))
    };
    entries
        .into_iter()
        .map(RawValue::get)
        .enumerate()
        .map(read_one)
        .collect()
}

fn run(output: Option<Text<'_>>, verdict: Option<RunVerdict>) -> Result<Run, ApiError> {
    if output.is_none() && verdict.is_none() {
        return Err(ApiError::InvalidRequest(
            "missing field `output` or `verdict`".to_owned(),
        ));
    }
    let output = output.map(|Text(text)| text).unwrap_or_default();
    if output.len() > MAX_OUTPUT_BYTES {
        let advice = "cut it, and send it with the verdict `output_limit`";
        return Err(ApiError::InvalidRequest(format!(
            "the output is over {MAX_OUTPUT_BYTES} bytes; {advice}"
        )));
    }
    Ok(Run {
        output: output.into_owned(),
        termination: verdict.map(|reported| Termination::Reported(reported.verdict())),
    })
}

/// A program need not answer on a board that the problem rules out.
fn judges_board(Text(input): Text<'_>, max_side: usize) -> Result<Board, ApiError> {
    let invalid = |cause: String| {
        ApiError::InvalidRequest(format!("`input` is not a board of the judge's: {cause}"))
    };
    let board: Board = input
        .parse()
        .map_err(|error: BoardError| invalid(error.to_string()))?;
    if board.rows().max(board.cols()) <= max_side {
        Ok(board)
    } else {
        Err(invalid(format!("its sides must be 3 to {max_side}")))
    }
}
