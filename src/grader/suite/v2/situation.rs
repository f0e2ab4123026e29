//! The situations that can arise in a tilt, such as the marbles meeting, and the wrong results that a
//! program may give for each.

use super::table::{BLUE, Cell, Pair, RED, Table, Tilt};
#[cfg(test)]
use crate::grader::suite::Group;

/// A marble is named by its place in a [`Pair`].
#[derive(Clone, Copy, Debug)]
pub enum Situation {
    /// A marble rolls exactly so far, and stays on the board.
    Rolls { marble: usize, cells: usize },
    /// A marble moves along this row or column.
    Along { marble: usize, line: usize },
    /// A marble moves, and stops in this row or column.
    Reaches { marble: usize, line: usize },
    /// A marble leaves this row or column.
    Leaves { marble: usize, line: usize },
    /// A marble rolls onto the cell where one of them began the game.
    EntersStart { marble: usize, of: usize },
    /// One stops the other.
    Meet {
        leader: usize,
        leader_moves: bool,
        began_adjacent: bool,
    },
    /// Both are in one line, and neither stops the other.
    InLine { leader: usize },
    /// They stop abreast, or otherwise in the same row or column.
    EndLevel { in_row: bool },
    /// A marble stops next to the hole.
    BesideHole { marble: usize },
    /// Which marbles fall, and which of them is further on.
    Falls {
        fell: [bool; 2],
        leader: Option<usize>,
        hole_is_at_wall: bool,
    },
    /// A marble falls after rolling exactly so far.
    FallsAfter { marble: usize, cells: usize },
    /// Red escapes while blue rolls so far.
    EscapesWhile { blue_cells: usize },
    /// These fall on a board with ten rows and ten columns, where an index is soonest out of range.
    FallsOnFullBoard { fell: [bool; 2] },
}

impl Situation {
    pub fn holds(self, tilt: &Tilt, table: &Table) -> bool {
        let is_vertical = tilt.direction.is_vertical();
        let along = |cell: Cell| if is_vertical { cell.row() } else { cell.col() };
        let across = |cell: Cell| if is_vertical { cell.col() } else { cell.row() };
        let moves = |marble: usize| tilt.from[marble] != tilt.to[marble];
        let [red, blue] = tilt.to;

        match self {
            Self::Rolls { marble, cells } => !tilt.fell[marble] && tilt.distance(marble) == cells,
            Self::Along { marble, line } => moves(marble) && across(tilt.to[marble]) == line,
            Self::Reaches { marble, line } => moves(marble) && along(tilt.to[marble]) == line,
            Self::Leaves { marble, line } => moves(marble) && along(tilt.from[marble]) == line,
            Self::EntersStart { marble, of } => tilt.enters(marble, table.start[of]),
            Self::Meet {
                leader,
                leader_moves,
                began_adjacent,
            } => {
                let is_adjacent = along(tilt.from[RED]).abs_diff(along(tilt.from[BLUE])) == 1;
                tilt.blocker == Some(leader)
                    && moves(leader) == leader_moves
                    && is_adjacent == began_adjacent
            }
            Self::InLine { leader } => tilt.blocker.is_none() && tilt.leader() == Some(leader),
            Self::EndLevel { in_row: true } => tilt.blocker.is_none() && red.row() == blue.row(),
            Self::EndLevel { in_row: false } => tilt.blocker.is_none() && red.col() == blue.col(),
            Self::BesideHole { marble } => {
                let cell = tilt.to[marble];
                cell.row().abs_diff(table.hole.row()) + cell.col().abs_diff(table.hole.col()) == 1
            }
            Self::Falls {
                fell,
                leader,
                hole_is_at_wall,
            } => {
                tilt.fell == fell
                    && tilt.leader() == leader
                    && table.is_wall(table.hole.moved(tilt.direction, 1)) == hole_is_at_wall
            }
            Self::FallsAfter { marble, cells } => {
                tilt.fell[marble] && tilt.distance(marble) == cells
            }
            Self::EscapesWhile { blue_cells } => {
                tilt.fell == [true, false] && tilt.distance(BLUE) == blue_cells
            }
            Self::FallsOnFullBoard { fell } => tilt.fell == fell && table.board.size() == [10, 10],
        }
    }

    #[cfg(test)]
    pub fn group(self) -> Group {
        match self {
            Self::Meet { .. } | Self::InLine { .. } | Self::EndLevel { .. } => Group::MarblesMeet,
            Self::Rolls { .. } | Self::EntersStart { .. } => Group::Rolling,
            Self::Along { .. } | Self::Reaches { .. } | Self::Leaves { .. } => Group::BoardShapes,
            _ => Group::Falling,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Effect {
    /// The tilt is not made.
    Drops,
    /// It counts as the win.
    Wins,
    /// This marble stops a cell early.
    Short(usize),
    /// This marble does not move.
    Stays(usize),
    Swaps,
    /// Both end on this marble's cell.
    Overlaps(usize),
}

pub enum Next {
    Won,
    Nothing,
    At(Pair),
}

impl Next {
    pub fn of(to: Pair, hole: Cell) -> Self {
        match [to[RED] == hole, to[BLUE] == hole] {
            [_, true] => Self::Nothing,
            [true, false] => Self::Won,
            [false, false] => Self::At(to),
        }
    }
}

impl Effect {
    pub fn applied_to(self, tilt: &Tilt, hole: Cell) -> Next {
        let mut to = tilt.to;
        match self {
            Self::Drops => return Next::Nothing,
            Self::Wins => return Next::Won,
            Self::Short(marble) if tilt.distance(marble) == 0 => {}
            Self::Short(marble) => to[marble] = to[marble].moved(tilt.direction, -1),
            Self::Stays(marble) => to[marble] = tilt.from[marble],
            Self::Swaps => to.reverse(),
            Self::Overlaps(marble) => to = [to[marble]; 2],
        }
        // A marble that is not where it should be still stops the one behind it.
        if to[RED] == to[BLUE]
            && let Self::Short(marble) | Self::Stays(marble) = self
            && tilt.distance(1 - marble) > 0
        {
            to[1 - marble] = to[marble].moved(tilt.direction, -1);
        }
        Next::of(to, hole)
    }
}
