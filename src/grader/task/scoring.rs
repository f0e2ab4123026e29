//! The rules by which a score can be made.

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

/// How a score of 0 to 100 comes about.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Deserialize, ToSchema, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum Scoring {
    /// The share of cases passed
    Cases,
    /// The share of groups in which every case passed, so that a constant earns 0
    Groups,
    /// 100 if every case passed, else 0
    All,
    /// Each right answer weighs the same, so that a constant earns 0
    Balanced,
}

impl Scoring {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

impl Serialize for Scoring {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
