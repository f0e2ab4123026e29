//! `POST /v1/suite`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::generate::{BYTES_PER_BOARD, count, explain};
use super::schemas::problem_schema;
use super::values::{ProblemField, Whole};
use super::{ApiError, Operation, RequestBudget};
use crate::generate::{CaseGenerator, DEFAULT_CASES, Generator, SuiteSpec};
use crate::judge::Mistake;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SuiteRequest {
    #[schema(schema_with = problem_schema)]
    problem: ProblemField,
    /// The same fields give the same cases on every machine and in every later release.
    #[schema(value_type = Option<u64>, default = 0, maximum = 9007199254740991_u64)]
    seed: Option<Whole>,
    /// The generator's version. 2 catches far more; 1 stays the default, so that a seed keeps its cases.
    #[schema(value_type = Option<u64>, default = 1, minimum = 1, maximum = 2)]
    generator: Option<Generator>,
    /// A smaller suite is the start of a larger one.
    #[schema(value_type = Option<u64>, default = 100, maximum = 9007199254740991_u64)]
    count: Option<Whole>,
}

#[derive(Serialize, ToSchema)]
pub struct SuiteReply {
    seed: u64,
    generator: u64,
    /// The most telling first.
    cases: Vec<SuiteCase>,
}

#[derive(Serialize, ToSchema)]
struct SuiteCase {
    name: String,
    /// What it tests, as a grade's `groups` name it.
    group: &'static str,
    /// Strict judge input.
    input: String,
    /// A right output.
    output: String,
    /// The ids of the mistakes that this case exposes, in at least one of the ways to make them.
    catches: Vec<&'static str>,
}

impl Operation for SuiteRequest {
    fn run(&self, budget: &RequestBudget) -> Result<impl Serialize, ApiError> {
        let problem = self.problem.0.into();
        let seed = self.seed.map_or(0, u64::from);
        let generator = self.generator.unwrap_or(Generator::V1);
        let count = count(self.count, DEFAULT_CASES, &budget.limits)?;
        let spec = SuiteSpec {
            problem,
            seed,
            generator,
        };
        let mut source =
            CaseGenerator::new(spec, &budget.search).map_err(|error| explain(error, budget))?;
        let next = |_| {
            budget.usage.hold(BYTES_PER_BOARD)?;
            let case = source.next_case().map_err(|error| explain(error, budget))?;
            let catches = case.catches(problem).into_iter().map(Mistake::id).collect();
            Ok(SuiteCase {
                name: case.name,
                group: case.group.name(),
                input: case.board.to_string(),
                output: case.output,
                catches,
            })
        };
        Ok(SuiteReply {
            seed,
            generator: generator.number(),
            cases: (0..count).map(next).collect::<Result<_, ApiError>>()?,
        })
    }
}
