//! The board and the tilt that the models use. The tilt goes wrong in the ways that its rules say.

use super::rules::{Collision, Front, Hole, Marble, Tilting};
use crate::puzzle::{Board, Direction, Position, SMALL_SIDE};

/// `row * 16 + col`.
pub(super) type Cell = u8;

/// A marble that has left the board: a corner of the border, where none can rest.
pub(super) const GONE: Cell = 0;

const CELLS: usize = SMALL_SIDE * SMALL_SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pair {
    pub red: Cell,
    pub blue: Cell,
}

pub(super) struct Grid {
    /// Where a lone marble that ignores the hole stops, by direction and by the cell that it starts in.
    ends: [[Cell; CELLS]; 4],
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
        let is_wall = |cell: Cell| {
            let [row, col] = row_and_col(cell);
            walls[row] & (1 << col) != 0
        };
        let ends = Direction::ALL.map(|direction| {
            let step = direction.offset(SMALL_SIDE) as i8;
            let mut ends = [GONE; CELLS];
            let cells = board.rows() * SMALL_SIDE;
            // A cell's end is that of the next cell, which is therefore filled in first.
            for place in 1..cells {
                let cell = if step > 0 { cells - place } else { place } as Cell;
                let next = cell.wrapping_add_signed(step);
                ends[usize::from(cell)] = if is_wall(next) {
                    cell
                } else {
                    ends[usize::from(next)]
                };
            }
            ends
        });
        Some(Self {
            ends,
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
        let roll = |cell, other| self.roll(cell, direction, other, rules);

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

    #[inline(always)]
    fn roll(&self, cell: Cell, direction: Direction, other: Cell, rules: &Tilting) -> Cell {
        let step = direction.offset(SMALL_SIDE) as i8;
        let is_passed = |place: Cell, end: Cell| {
            let is_in_line =
                !direction.is_vertical() || row_and_col(place)[1] == row_and_col(cell)[1];
            is_in_line && place != cell && (cell.min(end)..=cell.max(end)).contains(&place)
        };

        let mut end = self.ends[direction as usize][usize::from(cell)];
        let [red_blocks, blue_blocks] = rules.start_blocks;
        let obstacles = [
            (other != GONE, other),
            (red_blocks, self.start.red),
            (blue_blocks, self.start.blue),
        ];
        for (blocks, obstacle) in obstacles {
            if blocks && is_passed(obstacle, end) {
                end = obstacle.wrapping_add_signed(-step);
            }
        }
        let rolls_over_hole = matches!(
            rules.hole,
            Hole::AtRest | Hole::AtRestAfterParting | Hole::AtRestBeforeParting
        );
        if !rolls_over_hole && is_passed(self.hole, end) {
            self.hole
        } else {
            end
        }
    }
}
