//! Changes to a board, such as moving a piece or turning it.

use super::random::{Size, is_border};
use crate::puzzle::{Board, Position, Walls};

impl Board {
    pub(crate) fn size(&self) -> Size {
        [self.rows(), self.cols()]
    }

    pub(crate) fn pieces(&self) -> [Position; 3] {
        [self.red(), self.blue(), self.hole()]
    }

    fn walls_toggled(&self, cells: &[Position]) -> Walls {
        let mut walls = self.walls().clone();
        for &cell in cells {
            walls.toggle(cell);
        }
        walls
    }

    /// Swaps wall and floor in these cells, unless one is on the border or holds a piece.
    pub(crate) fn toggled(&self, cells: &[Position]) -> Option<Self> {
        let is_free = |cell| !is_border(cell, self.size()) && !self.pieces().contains(&cell);
        cells
            .iter()
            .copied()
            .all(is_free)
            .then(|| Self::new(self.walls_toggled(cells), self.pieces()))
    }

    /// Moves red (0), blue (1) or the hole (2) to an inner cell, clearing any wall there.
    pub(crate) fn with_piece_at(&self, piece: usize, cell: Position) -> Option<Self> {
        let mut pieces = self.pieces();
        if pieces.contains(&cell) {
            return None;
        }
        pieces[piece] = cell;
        Some(Self::new(
            self.walls_toggled(self.is_wall(cell).then_some(cell).as_slice()),
            pieces,
        ))
    }

    /// This board, then turned clockwise by one, two and three quarters.
    pub(crate) fn turns(&self) -> impl Iterator<Item = Self> + use<> {
        let turned = |board: &Self| {
            let last_row = board.rows() - 1;
            let was_wall = |at: Position| {
                board.is_wall(Position {
                    row: last_row - at.col,
                    col: at.row,
                })
            };
            let pieces = board.pieces().map(|at| Position {
                row: at.col,
                col: last_row - at.row,
            });
            Some(Self::new(
                Walls::from_fn(board.cols(), board.rows(), was_wall),
                pieces,
            ))
        };
        std::iter::successors(Some(self.clone()), turned).take(4)
    }

    /// The seven boards that turning and mirroring make of it. All need as many moves as it does.
    pub(crate) fn symmetric_copies(&self) -> Vec<Self> {
        let mirror = |at: Position| Position {
            row: at.row,
            col: self.cols() - 1 - at.col,
        };
        let walls = Walls::from_fn(self.rows(), self.cols(), |at| self.is_wall(mirror(at)));
        let mirrored = Self::new(walls, self.pieces().map(mirror));
        self.turns().skip(1).chain(mirrored.turns()).collect()
    }
}
