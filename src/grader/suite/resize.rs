//! Changes to a board's size, for variants and counterexamples.

use crate::puzzle::{Board, Direction, Position, Walls};

impl Board {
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
