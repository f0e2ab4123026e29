//! The groups that test cases are sorted into, by what they test.

use serde::{Deserialize, Serialize};

use crate::judge::mistakes::MistakeId;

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
    /// That of the cases that are made to expose a mistake.
    pub fn of(mistake: MistakeId) -> Self {
        use MistakeId::*;
        match mistake {
            LimitTooHigh | LimitTooLow | LimitIgnored | FirstMoveSkipped => Self::MoveCount,
            RedMovesFirst | BlueMovesFirst | CollisionOrder | MarblesOverlap => Self::MarblesMeet,
            BothFallWins | BlueFallIgnored | HoleOnlyAtRest => Self::Falling,
            WinCheckedAfterVisited | DirectionLoopBroken => Self::Falling,
            SkipsWhenRedStill | SkipsWhenBlueStill | StartCellBlocks => Self::Rolling,
            _ => Self::VisitedStates,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}
