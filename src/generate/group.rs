//! What a case tests.

/// Scores can be given by group, and a student is told which groups fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    MoveCount,
    MarblesMeet,
    Falling,
    Rolling,
    VisitedStates,
    BoardShapes,
    Assorted,
}

impl Group {
    pub const ALL: [Self; 7] = [
        Self::MoveCount,
        Self::MarblesMeet,
        Self::Falling,
        Self::Rolling,
        Self::VisitedStates,
        Self::BoardShapes,
        Self::Assorted,
    ];
    pub fn name(self) -> &'static str {
        match self {
            Self::MoveCount => "move_count",
            Self::MarblesMeet => "marbles_meet",
            Self::Falling => "falling",
            Self::Rolling => "rolling",
            Self::VisitedStates => "visited_states",
            Self::BoardShapes => "board_shapes",
            Self::Assorted => "assorted",
        }
    }
}
