//! A valid board, and positions on it.

use std::fmt;

use super::{Direction, Marbles, Walls};

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: usize = 256;

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "server", derive(serde::Serialize, utoipa::ToSchema))]
pub struct Position {
    /// Rows above this cell.
    pub row: usize,
    /// Columns to the left of this cell.
    pub col: usize,
}

impl Position {
    /// The next cell. Stepping off the top or left edge wraps to a cell outside every board.
    pub(crate) fn step(self, direction: Direction) -> Self {
        let Self { row, col } = self;
        match direction {
            Direction::Down => Self {
                row: row.wrapping_add(1),
                col,
            },
            Direction::Left => Self {
                row,
                col: col.wrapping_sub(1),
            },
            Direction::Right => Self {
                row,
                col: col.wrapping_add(1),
            },
            Direction::Up => Self {
                row: row.wrapping_sub(1),
                col,
            },
        }
    }
}

/// A valid board: walled all round, with one hole and one marble of each colour.
///
/// Parse one from any of the forms that people paste:
///
/// ```
/// use marble_escape::{Board, Position};
///
/// let board: Board = "3 7\n#######\n#R.O.B#\n#######".parse()?;
/// assert_eq!(board.hole(), Position { row: 1, col: 3 });
/// assert_eq!(board, "> ####### #r.0.b# #######".parse()?);
/// # Ok::<(), marble_escape::BoardError>(())
/// ```
///
/// It displays as judge input: the size header, then the rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    walls: Walls,
    red: Position,
    blue: Position,
    hole: Position,
}

impl Board {
    /// The caller vouches for a closed border, and for three distinct cells that are not walls.
    #[inline]
    pub(crate) fn new(walls: Walls, [red, blue, hole]: [Position; 3]) -> Self {
        let board = Self {
            walls,
            red,
            blue,
            hole,
        };
        debug_assert!(red != blue && [red, blue, hole].iter().all(|&cell| !board.is_wall(cell)));
        board
    }

    /// The height, border included.
    pub fn rows(&self) -> usize {
        self.walls.rows
    }

    /// The width, border included.
    pub fn cols(&self) -> usize {
        self.walls.cols
    }

    /// The number of cells, walls included.
    #[cfg(feature = "server")]
    pub(crate) fn area(&self) -> usize {
        self.rows() * self.cols()
    }

    /// Where the red marble starts.
    pub fn red(&self) -> Position {
        self.red
    }

    /// Where the blue marble starts.
    pub fn blue(&self) -> Position {
        self.blue
    }

    /// Where the hole is.
    pub fn hole(&self) -> Position {
        self.hole
    }

    /// Both marbles, before any tilt.
    pub fn start(&self) -> Marbles {
        Marbles {
            red: Some(self.red),
            blue: Some(self.blue),
        }
    }

    /// Whether a cell is a wall. Everything outside the board is.
    #[inline]
    pub fn is_wall(&self, at: Position) -> bool {
        self.walls.has(at)
    }

    #[inline]
    pub(crate) fn walls(&self) -> &Walls {
        &self.walls
    }

    /// The rows as text, with the marbles where `marbles` has them.
    pub fn draw(&self, marbles: Marbles) -> Vec<String> {
        let symbol = |cell| match cell {
            _ if self.is_wall(cell) => '#',
            _ if Some(cell) == marbles.red => 'R',
            _ if Some(cell) == marbles.blue => 'B',
            _ if cell == self.hole => 'O',
            _ => '.',
        };
        (0..self.rows())
            .map(|row| {
                (0..self.cols())
                    .map(|col| symbol(Position { row, col }))
                    .collect()
            })
            .collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rows(), self.cols())?;
        self.draw(self.start())
            .iter()
            .try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board")
            .field(&self.draw(self.start()))
            .finish()
    }
}
