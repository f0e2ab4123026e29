//! Tables for boards of any size: where each roll ends, and how far red is from escaping at best.

use std::collections::VecDeque;

use crate::puzzle::{Board, Direction, Position};

/// `row * cols + col`, which fits since a board has at most 256 by 256 cells.
pub(super) type Cell = u16;

/// The lower bound of a cell from which red can never reach the hole.
pub(super) const NEVER: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pair {
    pub red: Cell,
    pub blue: Cell,
}

pub(super) enum Tilted {
    Won,
    Lost,
    To(Pair),
}

pub(super) struct Rolls {
    pub start: Pair,
    hole: Cell,
    offsets: [i16; 4],
    /// For each cell and direction, where a lone marble stops, which may be the hole.
    ends: Vec<[Cell; 4]>,
    lower_bounds: Vec<u16>,
}

impl Rolls {
    pub fn new(board: &Board) -> Self {
        let cols = board.cols();
        let index = |at: Position| at.row * cols + at.col;
        let mut walls = Vec::with_capacity(board.rows() * cols);
        for row in 0..board.rows() {
            walls.extend((0..cols).map(|col| board.is_wall(Position { row, col })));
        }
        let hole = index(board.hole());
        let offsets = Direction::ALL.map(|direction| direction.offset(cols));
        Self {
            start: Pair { red: index(board.red()) as Cell, blue: index(board.blue()) as Cell },
            hole: hole as Cell,
            offsets: offsets.map(|offset| offset as i16),
            ends: roll_ends(&walls, hole, cols),
            lower_bounds: lower_bounds(&walls, hole, offsets),
        }
    }

    pub fn cells(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ends[..]) + size_of_val(&self.lower_bounds[..])
    }

    /// No sequence wins in fewer moves with red on this cell, wherever blue is.
    #[inline]
    pub fn lower_bound(&self, red: Cell) -> u16 {
        self.lower_bounds[usize::from(red)]
    }

    #[inline]
    pub fn tilt(&self, from: Pair, direction: Direction) -> Tilted {
        let end = |cell: Cell| self.ends[usize::from(cell)][direction as usize];
        let (mut red, mut blue) = (end(from.red), end(from.blue));
        if blue == self.hole {
            return Tilted::Lost;
        }
        if red == self.hole {
            return Tilted::Won;
        }
        if red == blue {
            let behind = if from.red.abs_diff(red) > from.blue.abs_diff(blue) { &mut red } else { &mut blue };
            *behind = behind.wrapping_add_signed(-self.offsets[direction as usize]);
        }
        Tilted::To(Pair { red, blue })
    }
}

/// Sweeps against each direction, so that a cell can copy the end of the cell ahead of it.
fn roll_ends(walls: &[bool], hole: usize, cols: usize) -> Vec<[Cell; 4]> {
    let mut ends = vec![[0; 4]; walls.len()];
    let mut sweep = |cell: usize, directions: [Direction; 2]| {
        for direction in directions {
            let ahead = cell.wrapping_add_signed(direction.offset(cols));
            let stops_here = walls[ahead] | (cell == hole);
            ends[cell][direction as usize] =
                std::hint::select_unpredictable(stops_here, cell as Cell, ends[ahead][direction as usize]);
        }
    };
    let inner = cols..walls.len() - cols;
    inner.clone().for_each(|cell| sweep(cell, [Direction::Left, Direction::Up]));
    inner.rev().for_each(|cell| sweep(cell, [Direction::Right, Direction::Down]));
    ends
}

/// Searches backward from the hole in an easier game: red is alone, and may stop at a wall or, as if blue
/// were there, one cell short of it. Every real move is one of those.
fn lower_bounds(walls: &[bool], hole: usize, offsets: [isize; 4]) -> Vec<u16> {
    let mut bounds = vec![NEVER; walls.len()];
    bounds[hole] = 0;
    let mut queue = VecDeque::from([hole]);
    while let Some(stop) = queue.pop_front() {
        for offset in offsets {
            let ahead = stop.wrapping_add_signed(offset);
            if stop != hole && !walls[ahead] && !walls[ahead.wrapping_add_signed(offset)] {
                continue;
            }
            let mut from = stop.wrapping_add_signed(-offset);
            while !walls[from] && from != hole {
                if bounds[from] == NEVER {
                    bounds[from] = bounds[stop] + 1;
                    queue.push_back(from);
                }
                from = from.wrapping_add_signed(-offset);
            }
        }
    }
    bounds
}
