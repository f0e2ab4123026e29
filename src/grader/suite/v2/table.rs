//! A table of where a marble stops from each cell of a board, which makes it quick to run many flawed
//! searches on it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::grader::suite::depth;
use crate::judge::Problem;
use crate::judge::mistakes::Trial;
use crate::puzzle::{Board, Direction, Position};

pub const LIMIT: usize = 10;
const STRIDE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u8);

impl Cell {
    fn of(at: Position) -> Self {
        Self((at.row * STRIDE + at.col) as u8)
    }

    pub fn row(self) -> usize {
        usize::from(self.0) / STRIDE
    }

    pub fn col(self) -> usize {
        usize::from(self.0) % STRIDE
    }

    /// So many cells on, or back.
    pub fn moved(self, direction: Direction, cells: isize) -> Self {
        Self(
            self.0
                .wrapping_add_signed((direction.offset(STRIDE) * cells) as i8),
        )
    }
}

/// Red, then blue.
pub type Pair = [Cell; 2];
pub const RED: usize = 0;
pub const BLUE: usize = 1;

/// What really happens in one tilt.
pub struct Tilt {
    pub direction: Direction,
    pub from: Pair,
    /// A marble that falls ends on the hole.
    pub to: Pair,
    pub fell: [bool; 2],
    /// The marble that stops the other, if one does.
    pub blocker: Option<usize>,
}

impl Tilt {
    pub fn distance(&self, marble: usize) -> usize {
        let [from, to] = [self.from[marble], self.to[marble]];
        from.row().abs_diff(to.row()) + from.col().abs_diff(to.col())
    }

    /// Which marble is further on, if they are in one row or column along the tilt.
    pub fn leader(&self) -> Option<usize> {
        let [red, blue] = self.from;
        let is_in_line = match self.direction.is_vertical() {
            true => red.col() == blue.col(),
            false => red.row() == blue.row(),
        };
        let red_leads = (red.0 > blue.0) == (self.direction.offset(STRIDE) > 0);
        is_in_line.then_some(if red_leads { RED } else { BLUE })
    }

    /// Whether a marble rolls onto this cell or over it.
    pub fn enters(&self, marble: usize, cell: Cell) -> bool {
        let from = self.from[marble];
        (1..=self.distance(marble))
            .any(|cells| from.moved(self.direction, cells.cast_signed()) == cell)
    }
}

pub struct Table {
    pub board: Board,
    pub start: Pair,
    pub hole: Cell,
    pub minimum: Option<usize>,
    stops: [[Cell; 256]; 4],
    trial: OnceCell<Option<Trial>>,
    tilts: OnceCell<[Vec<Tilt>; 4]>,
}

impl Table {
    /// The board must be a legal test.
    pub fn new(board: &Board) -> Self {
        let hole = Cell::of(board.hole());
        let mut stops = [[Cell::default(); 256]; 4];
        for direction in Direction::ALL {
            // Cells nearer the wall come first, so that the next cell's stop is known.
            let is_forwards = direction.offset(STRIDE) < 0;
            let ordered = |index: usize, length: usize| {
                if is_forwards {
                    index
                } else {
                    length - 1 - index
                }
            };
            let stops = &mut stops[direction as usize];
            for row in 1..board.rows() - 1 {
                for col in 1..board.cols() - 1 {
                    let at = Position {
                        row: ordered(row, board.rows()),
                        col: ordered(col, board.cols()),
                    };
                    let next = at.step(direction);
                    let stays = Cell::of(at) == hole || board.is_wall(next);
                    stops[usize::from(Cell::of(at).0)] = if stays {
                        Cell::of(at)
                    } else {
                        stops[usize::from(Cell::of(next).0)]
                    };
                }
            }
        }
        Self {
            board: board.clone(),
            start: [board.red(), board.blue()].map(Cell::of),
            hole,
            minimum: depth(board),
            stops,
            trial: OnceCell::new(),
            tilts: OnceCell::new(),
        }
    }

    /// The answer to problem 13459.
    pub fn can_be_won(&self) -> bool {
        self.minimum.is_some_and(|moves| moves <= LIMIT)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.board.is_wall(Position {
            row: cell.row(),
            col: cell.col(),
        })
    }

    pub fn trial(&self) -> Option<&Trial> {
        self.trial
            .get_or_init(|| Trial::new(&self.board, Problem::Escape))
            .as_ref()
    }

    /// Every tilt in one direction that can be made within the limit. A wrong effect in no such tilt cannot show.
    pub fn tilts(&self, direction: Direction) -> &[Tilt] {
        &self.tilts.get_or_init(|| self.all_tilts())[direction as usize]
    }

    fn all_tilts(&self) -> [Vec<Tilt>; 4] {
        let mut tilts: [Vec<Tilt>; 4] = Default::default();
        let mut seen = FxHashSet::from_iter([self.start]);
        let mut layer = vec![self.start];
        for _ in 0..LIMIT {
            for pair in std::mem::take(&mut layer) {
                for direction in Direction::ALL {
                    let tilt = self.tilt(pair, direction);
                    if tilt.fell == [false; 2] && seen.insert(tilt.to) {
                        layer.push(tilt.to);
                    }
                    tilts[direction as usize].push(tilt);
                }
            }
        }
        tilts
    }

    #[inline]
    pub fn tilt(&self, from: Pair, direction: Direction) -> Tilt {
        let stops = &self.stops[direction as usize];
        let to = [
            stops[usize::from(from[RED].0)],
            stops[usize::from(from[BLUE].0)],
        ];
        let fell = [to[RED] == self.hole, to[BLUE] == self.hole];
        let mut tilt = Tilt {
            direction,
            from,
            to,
            fell,
            blocker: None,
        };
        if to[RED] == to[BLUE]
            && !tilt.fell[RED]
            && let Some(leader) = tilt.leader()
        {
            tilt.blocker = Some(leader);
            tilt.to[1 - leader] = to[leader].moved(direction, -1);
        }
        tilt
    }
}
