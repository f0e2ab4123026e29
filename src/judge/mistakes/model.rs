//! One plain search, the way students write it, with a switch for each thing that they get wrong.
//! It shares nothing with the tuned searches.

use std::collections::VecDeque;

use crate::puzzle::{Board, Direction, Position, SMALL_SIDE};

/// `row * 16 + col`.
type Cell = u8;
/// A marble that has left the board: a corner of the border, where none can rest.
const GONE: Cell = 0;

pub(super) struct Grid {
    walls: [u16; SMALL_SIDE],
    red: Cell,
    blue: Cell,
    hole: Cell,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    /// The order in which tilts are tried.
    pub(super) order: [Direction; 4],
    pub(super) visited: Visited,
    pub(super) collision: Collision,
    pub(super) hole: Hole,
    pub(super) blue_fall: BlueFall,
    pub(super) both_falling_wins: bool,
    pub(super) skip: Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marble {
    Red,
    Blue,
}

/// When a state counts as seen.
#[derive(Clone, Copy, Debug)]
pub(super) enum Visited {
    Pair,
    RedCell,
    BothCells,
    EitherCell,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Collision {
    /// Both roll freely and are then parted; for each direction, the one that is put in front.
    Part([Front; 4]),
    /// This one rolls, as far as the other lets it, and then the other.
    OneByOne(Marble),
    Overlap,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Front {
    Leader,
    Follower,
    Always(Marble),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hole {
    Open,
    PluggedByRed,
    /// Takes only a marble that stops on it, and any that rolled to the same cell.
    AtRest,
    /// The same, but the marbles are parted first.
    AtRestAfterParting,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum BlueFall {
    Loses,
    Vanishes,
    RestsOnTheHole,
}

/// Tilts that are dropped because a marble did not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skip {
    Never,
    IfStill(Marble),
    IfBlueStillUnlessWon,
}

impl Rules {
    pub(super) const RIGHT: Self = Self {
        order: Direction::ALL,
        visited: Visited::Pair,
        collision: Collision::Part([Front::Leader; 4]),
        hole: Hole::Open,
        blue_fall: BlueFall::Loses,
        both_falling_wins: false,
        skip: Skip::Never,
    };

    pub(super) fn search(&self, grid: &Grid, limit: usize) -> Option<usize> {
        let mut seen = Seen([0; 1 << 10]);
        seen.is_new(self.visited, grid.red, grid.blue);
        let mut queue = VecDeque::with_capacity(32);
        queue.push_back((grid.red, grid.blue, 0));
        while let Some((red, blue, moves)) = queue.pop_front().filter(|&(.., moves)| moves < limit)
        {
            for direction in self.order {
                let (next_red, mut next_blue) = self.tilt(grid, red, blue, direction);
                let blue_fell = next_blue == GONE && blue != GONE;
                let won = next_red == GONE && (!blue_fell || self.both_falling_wins);
                let is_skipped = match self.skip {
                    Skip::Never => false,
                    Skip::IfStill(Marble::Red) => next_red == red,
                    Skip::IfStill(Marble::Blue) => next_blue == blue,
                    Skip::IfBlueStillUnlessWon => next_blue == blue && !won,
                };
                if won && !is_skipped {
                    return Some(moves + 1);
                }
                match self.blue_fall {
                    _ if is_skipped || next_red == GONE => continue,
                    BlueFall::Loses if blue_fell => continue,
                    BlueFall::RestsOnTheHole if blue_fell => next_blue = grid.hole,
                    _ => {}
                }
                if seen.is_new(self.visited, next_red, next_blue) {
                    queue.push_back((next_red, next_blue, moves + 1));
                }
            }
        }
        None
    }

    fn tilt(&self, grid: &Grid, red: Cell, blue: Cell, direction: Direction) -> (Cell, Cell) {
        let step = direction.offset(SMALL_SIDE) as i8;
        let rolls_over_hole = matches!(self.hole, Hole::AtRest | Hole::AtRestAfterParting);
        let roll = |cell, other| grid.roll(cell, step, other, rolls_over_hole);
        let fall = |cell| if cell == grid.hole { GONE } else { cell };
        let front = match self.collision {
            Collision::OneByOne(Marble::Red) => {
                let red = fall(roll(red, blue));
                return (red, fall(roll(blue, red)));
            }
            Collision::OneByOne(Marble::Blue) => {
                let blue = fall(roll(blue, red));
                return (fall(roll(red, blue)), blue);
            }
            Collision::Overlap => None,
            Collision::Part(fronts) => Some(fronts[direction as usize]),
        };

        let (mut red_end, mut blue_end) = (roll(red, GONE), roll(blue, GONE));
        let red_leads = (red > blue) == (step > 0);
        let fall_together = red_end == grid.hole
            && self.hole != Hole::AtRestAfterParting
            && !(self.hole == Hole::PluggedByRed && red_leads);
        if let Some(front) = front.filter(|_| red_end == blue_end && !fall_together) {
            let red_in_front = match front {
                Front::Leader => red_leads,
                Front::Follower => !red_leads,
                Front::Always(marble) => marble == Marble::Red,
            };
            let behind = if red_in_front {
                &mut blue_end
            } else {
                &mut red_end
            };
            *behind = behind.wrapping_add_signed(-step);
        }
        (fall(red_end), fall(blue_end))
    }
}

impl Grid {
    pub fn new(board: &Board) -> Option<Self> {
        let cell = |at: Position| (at.row * SMALL_SIDE + at.col) as Cell;
        Some(Self {
            walls: *board.walls().row_masks()?,
            red: cell(board.red()),
            blue: cell(board.blue()),
            hole: cell(board.hole()),
        })
    }

    fn roll(&self, mut cell: Cell, step: i8, other: Cell, rolls_over_hole: bool) -> Cell {
        while cell != GONE {
            let next = cell.wrapping_add_signed(step);
            if self.walls[usize::from(next >> 4)] >> (next & 15) & 1 == 1 || next == other {
                break;
            }
            cell = next;
            if cell == self.hole && !rolls_over_hole {
                break;
            }
        }
        cell
    }
}

/// A bit for each pair of cells.
struct Seen([u64; 1 << 10]);

impl Seen {
    fn is_new(&mut self, visited: Visited, red: Cell, blue: Cell) -> bool {
        let (one, other) = match visited {
            Visited::Pair => ([red, blue], [red, blue]),
            Visited::RedCell => ([red, GONE], [red, GONE]),
            Visited::BothCells | Visited::EitherCell => ([red, GONE], [GONE, blue]),
        };
        let bits = [one, other].map(|key| usize::from(u16::from_be_bytes(key)));
        let [has_one, has_other] = bits.map(|bit| self.0[bit / 64] >> (bit % 64) & 1 == 1);
        let is_seen = if matches!(visited, Visited::EitherCell) {
            has_one || has_other
        } else {
            has_one && has_other
        };
        if !is_seen {
            bits.into_iter()
                .for_each(|bit| self.0[bit / 64] |= 1 << (bit % 64));
        }
        !is_seen
    }
}
