//! The groups that test cases are sorted into, by what they test.

use serde::{Deserialize, Serialize};

/// Scores can be given by group.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    Serialize,
    strum::EnumIter,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Group {
    /// The teacher's own boards.
    Own,
    MoveCount,
    MarblesMeet,
    Falling,
    Rolling,
    VisitedStates,
    BoardShapes,
    Assorted,
}

impl Group {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
