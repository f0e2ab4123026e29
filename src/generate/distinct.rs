//! When two boards of one size count as the same.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::puzzle::{Board, Position};

/// What no two boards may have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(variant_identifier, rename_all = "snake_case")]
pub enum Distinct {
    /// No two are equal
    #[default]
    Board,
    /// Nor is one a rotation or mirror image of another
    Symmetry,
    /// Nor are two boards' walls and hole, wherever the marbles are
    Maze,
}

impl Distinct {
    /// Equal for exactly the boards that count as the same: the least of the ways to read their inner cells.
    pub(super) fn key(self, board: &Board) -> Box<[u8]> {
        let [rows, cols] = board.size();
        let symbol = |cell: Position| match cell {
            _ if board.is_wall(cell) => b'#',
            _ if cell == board.hole() => b'O',
            _ if self == Self::Maze => b'.',
            _ if cell == board.red() => b'R',
            _ if cell == board.blue() => b'B',
            _ => b'.',
        };
        // Each bit of a way is one change: upside down, mirrored, or across the diagonal of a square.
        let ways = match self {
            Self::Board => 1,
            _ if rows == cols => 8,
            _ => 4,
        };
        let read = |way: u8| {
            let cells = (1..rows - 1).flat_map(move |row| (1..cols - 1).map(move |col| (row, col)));
            cells.map(move |(row, col)| {
                let row = if way & 1 == 0 { row } else { rows - 1 - row };
                let col = if way & 2 == 0 { col } else { cols - 1 - col };
                let (row, col) = if way & 4 == 0 { (row, col) } else { (col, row) };
                symbol(Position { row, col })
            })
        };
        let least = (0..ways).min_by(|&one, &other| read(one).cmp(read(other)));
        read(least.unwrap_or(0)).collect()
    }
}
