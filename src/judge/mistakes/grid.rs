//! The board and the tilt that the models use. The tilt goes wrong in the ways that its rules say.

use super::rules::{Collision, Front, Hole, Marble, Tilting};
use crate::puzzle::{Board, Direction, Position, SMALL_SIDE};

/// `row * 16 + col`.
pub(super) type Cell = u8;

/// A marble that has left the board: a corner of the border, where none can rest.
pub(super) const GONE: Cell = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pair {
    pub red: Cell,
    pub blue: Cell,
}

pub(super) struct Grid {
    walls: [u16; SMALL_SIDE],
    pub rows: usize,
    pub start: Pair,
    pub hole: Cell,
}

pub(super) fn row_and_col(cell: Cell) -> [usize; 2] {
    [
        usize::from(cell) / SMALL_SIDE,
        usize::from(cell) % SMALL_SIDE,
    ]
}

impl Grid {
    pub fn new(board: &Board) -> Option<Self> {
        let cell = |at: Position| (at.row * SMALL_SIDE + at.col) as Cell;
        // Some mistakes push a marble into the border, from where it must not roll away for ever.
        let mut walls = board
            .walls()
            .row_masks()?
            .map(|row| row | (u32::MAX << board.cols()) as u16);
        walls[board.rows()..].fill(u16::MAX);
        Some(Self {
            walls,
            rows: board.rows(),
            start: Pair {
                red: cell(board.red()),
                blue: cell(board.blue()),
            },
            hole: cell(board.hole()),
        })
    }

    pub fn tilt(&self, from: Pair, direction: Direction, rules: &Tilting) -> Pair {
        let stops = self.stops(from, direction, rules);
        if rules.hole == Hole::AtRestBeforeParting {
            let unparted = Tilting {
                collision: Collision::Overlap,
                ..*rules
            };
            let rolled = self.stops(from, direction, &unparted);
            if rolled.red == rolled.blue && rolled.red != self.hole {
                return stops;
            }
        }
        Pair {
            red: self.fall(stops.red),
            blue: self.fall(stops.blue),
        }
    }

    /// Where the marbles come to rest, which may be on the hole.
    pub fn stops(&self, Pair { red, blue }: Pair, direction: Direction, rules: &Tilting) -> Pair {
        let step = direction.offset(SMALL_SIDE) as i8;
        let roll = |cell, other| self.roll(cell, step, other, rules);

        let front = match rules.collision {
            Collision::OneByOne(Marble::Red) => {
                let red = roll(red, blue);
                return Pair {
                    red,
                    blue: roll(blue, self.fall(red)),
                };
            }
            Collision::OneByOne(Marble::Blue) => {
                let blue = roll(blue, red);
                return Pair {
                    red: roll(red, self.fall(blue)),
                    blue,
                };
            }
            Collision::Overlap => None,
            Collision::Part(fronts) => Some(fronts[direction as usize]),
        };

        let mut stops = Pair {
            red: roll(red, GONE),
            blue: roll(blue, GONE),
        };
        let red_leads = (red > blue) == (step > 0);
        let fall_together = match rules.hole {
            Hole::AtRestAfterParting => false,
            Hole::PluggedByRed if red_leads => false,
            _ => stops.red == self.hole,
        };
        if let Some(front) = front
            && stops.red == stops.blue
            && !fall_together
        {
            let red_in_front = match front {
                Front::Leader => red_leads,
                Front::Follower => !red_leads,
                Front::Always(marble) => marble == Marble::Red,
            };
            let behind = if red_in_front {
                &mut stops.blue
            } else {
                &mut stops.red
            };
            *behind = behind.wrapping_add_signed(-step);
        }
        stops
    }

    fn fall(&self, cell: Cell) -> Cell {
        if cell == self.hole { GONE } else { cell }
    }

    fn is_wall(&self, cell: Cell) -> bool {
        let [row, col] = row_and_col(cell);
        self.walls[row] & (1 << col) != 0
    }

    fn roll(&self, mut cell: Cell, step: i8, other: Cell, rules: &Tilting) -> Cell {
        let rolls_over_hole = matches!(
            rules.hole,
            Hole::AtRest | Hole::AtRestAfterParting | Hole::AtRestBeforeParting
        );
        let [red_blocks, blue_blocks] = rules.start_blocks;
        while cell != GONE {
            let next = cell.wrapping_add_signed(step);
            let is_letter =
                (red_blocks && next == self.start.red) || (blue_blocks && next == self.start.blue);
            if self.is_wall(next) || next == other || is_letter {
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
