//! Changes to a board, such as moving a piece, turning it, or taking out a row.

use super::random::{Size, is_border};
use crate::puzzle::{Board, Direction, Position, Walls};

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

    /// With walls added below or to the right, until it is square.
    pub(crate) fn squared(&self) -> Self {
        let side = self.rows().max(self.cols());
        Self::new(
            Walls::from_fn(side, side, |at| self.is_wall(at)),
            self.pieces(),
        )
    }

    /// Boards on which a program may well fail if it fails on this one, or pass for a telling reason:
    /// it grown into a square, stretched along its longer side, and turned.
    pub(crate) fn variations(&self, max_side: usize) -> Vec<Self> {
        let axis = usize::from(self.cols() >= self.rows());
        let length = self.size()[axis];
        let stretched = (length < max_side).then(|| self.with_line_doubled(axis, length / 2));
        let turned = self.turns().skip(1).take(2);
        std::iter::once(self.squared())
            .chain(stretched)
            .chain(turned)
            .collect()
    }

    /// With a copy of the walls of one row (axis 0) or column (axis 1) after it.
    pub(crate) fn with_line_doubled(&self, axis: usize, line: usize) -> Self {
        let is_past = |at: Position| [at.row, at.col][axis] > line;
        let [back, forth] = [
            [Direction::Up, Direction::Down],
            [Direction::Left, Direction::Right],
        ][axis];
        let mut size = self.size();
        size[axis] += 1;
        let was_wall = |at: Position| self.is_wall(if is_past(at) { at.step(back) } else { at });
        let pieces = self
            .pieces()
            .map(|at| if is_past(at) { at.step(forth) } else { at });
        Self::new(Walls::from_fn(size[0], size[1], was_wall), pieces)
    }

    /// Without one inner row (axis 0) or column (axis 1), unless a piece is in it.
    pub(crate) fn without_line(&self, axis: usize, line: usize) -> Option<Self> {
        let along = |at: Position| [at.row, at.col][axis];
        let [back, forth] = [
            [Direction::Up, Direction::Down],
            [Direction::Left, Direction::Right],
        ][axis];
        if self.pieces().into_iter().any(|piece| along(piece) == line) {
            return None;
        }
        let mut size = self.size();
        size[axis] -= 1;
        let was_wall =
            |at: Position| self.is_wall(if along(at) < line { at } else { at.step(forth) });
        let pieces = self
            .pieces()
            .map(|at| if along(at) < line { at } else { at.step(back) });
        Some(Self::new(
            Walls::from_fn(size[0], size[1], was_wall),
            pieces,
        ))
    }
}
