//! The runs that a pipeline reports to `/v1/grade`. Every error names its entry.

use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::fields::parse;
use super::plain_json::Raw;
use super::values::{FieldValue, List, Text};
use super::{ApiError, Fields, Limits};
use crate::grading::{GradeVerdict, MAX_EXTRAS, Run, Termination};
use crate::judge::strict::SIDES;
use crate::puzzle::Board;

/// The command's own limit. More than this is the verdict `output_limit`.
const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// How a run ended, if not cleanly.
#[derive(Clone, Copy, ToSchema, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum RunVerdict {
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl FieldValue<'_> for RunVerdict {
    const EXPECTED: &'static str =
        "\"time_limit\", \"memory_limit\", \"output_limit\" or \"runtime_error\"";

    fn parse(raw: Raw<'_>) -> Option<Self> {
        let Text(name) = Text::parse(raw)?;
        let all = [
            Self::TimeLimit,
            Self::MemoryLimit,
            Self::OutputLimit,
            Self::RuntimeError,
        ];
        all.into_iter().find(|one| one.verdict().as_str() == name)
    }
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
#[derive(ToSchema, serde::Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExtraRun {
    input: String,
    /// Required unless there is a `verdict`.
    output: Option<String>,
    verdict: Option<RunVerdict>,
}

pub(super) fn outputs_schema() -> Schema {
    let halted = ObjectBuilder::new()
        .property("verdict", RunVerdict::schema())
        .property("output", Option::<String>::schema())
        .required("verdict")
        .additional_properties(Some(
            utoipa::openapi::schema::AdditionalProperties::FreeForm(false),
        ));
    // Given `anyOf`, the TypeScript generator keeps only the object.
    let entry = OneOfBuilder::new()
        .item(ObjectBuilder::new().schema_type(Type::String))
        .item(halted)
        .item(ObjectBuilder::new().schema_type(Type::Null));
    let description = "One entry for each case of the `/v1/suite` with the same fields: what the program printed, \
        at most 1 MiB; or how its run ended, if not cleanly; or null if it was not run.";
    ArrayBuilder::new()
        .items(utoipa::openapi::RefOr::T(entry.into()))
        .min_items(Some(1))
        .description(Some(description))
        .into()
}

pub(super) fn outputs(list: List<'_>, limits: &Limits) -> Result<Vec<Option<Run>>, ApiError> {
    let entries = list
        .entries(limits.max_batch_items)
        .ok_or_else(|| limits.too_many("the length of `outputs`"))?;
    if entries.is_empty() {
        return Err(ApiError::InvalidRequest(
            "`outputs` is empty; it needs an entry for each case of the suite".to_owned(),
        ));
    }
    each("outputs", entries, |entry| {
        match entry.get().as_bytes()[0] {
            b'n' => Ok(None),
            b'{' => {
                let fields = Fields::of_body(entry.get(), "", &["verdict", "output"])?;
                run(
                    fields.optional("output")?,
                    Some(fields.required("verdict")?),
                )
                .map(Some)
            }
            _ => run(Some(parse("output", entry)?), None).map(Some),
        }
    })
}

pub(super) fn extra(list: Option<List<'_>>) -> Result<Vec<(Board, Run)>, ApiError> {
    let entries = list.map_or(Some(Vec::new()), |list| list.entries(MAX_EXTRAS));
    let too_many = || ApiError::InvalidRequest(format!("`extra` has over {MAX_EXTRAS} entries"));
    each("extra", entries.ok_or_else(too_many)?, |entry| {
        let fields = Fields::of_body(entry.get(), "", &["input", "output", "verdict"])?;
        let verdict = fields.optional("verdict")?;
        let output = match verdict {
            Some(_) => fields.optional("output")?,
            None => Some(fields.required("output")?),
        };
        Ok((
            judges_board(fields.required("input")?)?,
            run(output, verdict)?,
        ))
    })
}

fn each<T>(
    field: &str,
    entries: Vec<Raw<'_>>,
    read: impl Fn(Raw<'_>) -> Result<T, ApiError>,
) -> Result<Vec<T>, ApiError> {
    let read_one = |(index, entry)| {
        read(entry)
            .map_err(|error| ApiError::InvalidRequest(format!("`{field}[{index}]`: {error}")))
    };
    entries.into_iter().enumerate().map(read_one).collect()
}

fn run(output: Option<Text<'_>>, verdict: Option<RunVerdict>) -> Result<Run, ApiError> {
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

/// A program owes no answer on a board that the problem rules out.
fn judges_board(Text(input): Text<'_>) -> Result<Board, ApiError> {
    let invalid = |cause: String| {
        ApiError::InvalidRequest(format!("`input` is not a board of the judge's: {cause}"))
    };
    let board: Board = input
        .parse()
        .map_err(|error: crate::BoardError| invalid(error.to_string()))?;
    if SIDES.contains(&board.rows()) && SIDES.contains(&board.cols()) {
        Ok(board)
    } else {
        Err(invalid("its sides must be 3 to 10".to_owned()))
    }
}
