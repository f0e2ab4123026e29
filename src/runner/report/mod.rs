//! Grades in five formats. A submission's name and output stay text in each: never a formula, markup or a
//! terminal escape.

mod csv;
mod json;
mod junit;
mod text;

use std::io::{self, Write};

use super::Grade;
use crate::judge::Problem;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For programs
    Json,
    /// For spreadsheets
    Csv,
    /// JUnit XML, for CI systems
    Junit,
    /// Gradescope's results.json
    Gradescope,
}

pub struct Report<'a> {
    pub problem: Problem,
    pub seed: u64,
    pub generator: u64,
    pub grades: &'a [Grade],
}

impl Report<'_> {
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, out),
            Format::Json => json::write(self, out),
            Format::Csv => csv::write(self, out),
            Format::Junit => junit::write(self, out),
            Format::Gradescope => json::write_for_gradescope(self, out),
        }
    }

    /// All that is needed to run the same cases again.
    fn title(&self) -> String {
        format!(
            "problem {}, seed {}, generator {}",
            self.problem, self.seed, self.generator
        )
    }
}
