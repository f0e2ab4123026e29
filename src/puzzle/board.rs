use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::{Direction, Marbles};

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: usize = 256;

/// Up to this side a row's walls fit one `u16`, which the quickest paths build on.
pub(crate) const SMALL_SIDE: usize = 16;

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// One bit for each cell. Small grids are stored inline, so that reading one allocates nothing.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Walls {
    rows: usize,
    cols: usize,
    words: SmallVec<[u16; SMALL_SIDE]>,
}

impl Walls {
    #[inline]
    pub(crate) fn empty(rows: usize, cols: usize) -> Self {
        let length = rows * cols.div_ceil(SMALL_SIDE);
        let words = if length <= SMALL_SIDE {
            SmallVec::from_buf([0; SMALL_SIDE])
        } else {
            smallvec![0; length]
        };
        Self { rows, cols, words }
    }

    pub(crate) fn from_fn(
        rows: usize,
        cols: usize,
        mut is_wall: impl FnMut(Position) -> bool,
    ) -> Self {
        let mut walls = Self::empty(rows, cols);
        for (row, words) in walls
            .words
            .chunks_mut(cols.div_ceil(SMALL_SIDE))
            .take(rows)
            .enumerate()
        {
            for col in 0..cols {
                words[col / SMALL_SIDE] |=
                    u16::from(is_wall(Position { row, col })) << (col % SMALL_SIDE);
            }
        }
        walls
    }

    /// Row after row, each in as many words as it needs, lowest bit first. Spare bits stay clear.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u16] {
        &mut self.words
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
    pub fn is_wall(&self, Position { row, col }: Position) -> bool {
        let Walls { rows, cols, words } = &self.walls;
        row >= *rows
            || col >= *cols
            || words[row * cols.div_ceil(SMALL_SIDE) + col / SMALL_SIDE] >> (col % SMALL_SIDE) & 1
                == 1
    }

    /// Row after row, whether each cell is not a wall.
    pub(crate) fn open_cells(&self) -> Vec<bool> {
        let mut cells = Vec::with_capacity(self.rows() * self.cols() + SMALL_SIDE);
        for (row, words) in
            (1..=self.rows()).zip(self.walls.words.chunks(self.cols().div_ceil(SMALL_SIDE)))
        {
            for word in words {
                cells.extend(std::array::from_fn::<_, SMALL_SIDE, _>(|bit| {
                    word & 1 << bit == 0
                }));
            }
            cells.truncate(row * self.cols());
        }
        cells
    }

    #[inline]
    pub(crate) fn is_small(&self) -> bool {
        self.rows().max(self.cols()) <= SMALL_SIDE
    }

    /// The walls of each row as bits, if the board is small.
    #[inline]
    pub(crate) fn row_masks(&self) -> Option<&[u16; SMALL_SIDE]> {
        self.walls.words.first_chunk().filter(|_| self.is_small())
    }

    /// The walls, with wall and floor swapped in these cells.
    pub(crate) fn walls_toggled(&self, cells: &[Position]) -> Walls {
        let mut walls = self.walls.clone();
        for &Position { row, col } in cells {
            walls.words[row * self.cols().div_ceil(SMALL_SIDE) + col / SMALL_SIDE] ^=
                1 << (col % SMALL_SIDE);
        }
        walls
    }

    /// The board that play continues on, unless a marble has fallen.
    pub(crate) fn with_marbles(&self, marbles: Marbles) -> Option<Self> {
        Some(Self::new(
            self.walls.clone(),
            [marbles.red?, marbles.blue?, self.hole],
        ))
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
