//! The groups that test cases are sorted into, by what they test.

/// Scores can be given by group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Those of generated cases.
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
            Self::Own => "own",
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
