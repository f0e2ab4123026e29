//! A board of any size as a graph of lanes: runs of floor along one row or column, between walls
//! or the hole.
//!
//! ```text
//! board       row lanes   column lanes
//! #######     #######     #######
//! #R..#.#     #aaa#b#     #pqr#t#
//! #.#.B.#     #c#ddd#     #p#rst#
//! #######     #######     #######
//! ```
//!
//! Tilted right, red stops at the end of `a`, wherever in `a` it was. The next tilt is on the other
//! axis, so all that matters of that cell is its column lane, `r`. A state is therefore a pair of
//! lanes, here `(a, d)` and then `(r, t)`, and there are several times fewer of those than pairs of
//! cells. Only marbles that share a lane need more: their order.

use crate::puzzle::{Board, Direction, Position};

/// Even for a row's lane and odd for a column's. Each axis has under 2^15 of them, even at 256 by 256.
pub(super) type Lane = u16;

/// One of the two tilts along an axis, in alphabetical order: `L` then `R`, or `D` then `U`.
pub(super) type Way = usize;
pub(super) const WAYS: [Way; 2] = [0, 1];

/// What stands for a lane in a cell that is not floor.
const NO_LANE: Lane = 0;

/// When the marbles share a lane, blue's is given as one of these, which tell their order.
const RED_IS_LOWER: Lane = 0;
const RED_IS_HIGHER: Lane = 2;
/// Where a roll into the hole leads.
pub(super) const HOLE: Lane = 4;
const FIRST_LANE: Lane = 6;

/// The marbles, by their lanes on the axis of the next tilt.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pair {
    pub red: Lane,
    pub blue: Lane,
}

impl Pair {
    pub fn sharing(lane: Lane) -> [Self; 2] {
        [RED_IS_LOWER, RED_IS_HIGHER].map(|blue| Self { red: lane, blue })
    }

    fn of(red: Lane, blue: Lane, red_is_lower: impl FnOnce() -> bool) -> Self {
        if red == blue {
            Self::sharing(red)[usize::from(!red_is_lower())]
        } else {
            Self { red, blue }
        }
    }

    fn is_in_one_lane(self) -> bool {
        self.blue < HOLE
    }

    pub fn blue_lane(self) -> Lane {
        if self.is_in_one_lane() {
            self.red
        } else {
            self.blue
        }
    }

    /// The two tilts from here, by [`Way`].
    pub fn directions(self) -> [Direction; 2] {
        let is_in_a_column = self.red % 2 == 1;
        if is_in_a_column {
            [Direction::Down, Direction::Up]
        } else {
            [Direction::Left, Direction::Right]
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tilted {
    Won,
    Lost,
    To(Pair),
}

/// One marble's roll, from a lane to a crossing lane or the hole.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub from: Lane,
    pub to: Lane,
    /// It stops a cell short, which takes the other marble in front of it.
    pub is_helped: bool,
}

pub(super) struct Lanes {
    /// For a first tilt along the rows, and along the columns.
    pub starts: [Pair; 2],
    /// For each lane and way, the crossing lane in which a marble stops.
    ends: Vec<[Lane; 2]>,
    /// The same for a marble that stops one cell short, behind the other.
    short_ends: Vec<[Lane; 2]>,
    /// The row or column that each lane lies in.
    lines: Vec<u8>,
}

impl Lanes {
    pub fn new(board: &Board) -> Self {
        let cols = board.cols();
        let index = |at: Position| at.row * cols + at.col;
        let hole = index(board.hole());
        let mut is_floor = board.walls().open_cells();
        is_floor[hole] = false;

        let in_rows = Axis::of_rows(&is_floor, cols);
        let in_cols = Axis::of_columns(&is_floor, cols);
        let count = usize::from(in_rows.next_lane.max(in_cols.next_lane));

        let start = |axis: &Axis| {
            let red = axis.lane_of[index(board.red())];
            let blue = axis.lane_of[index(board.blue())];
            Pair::of(red, blue, || board.red() < board.blue())
        };
        let mut lanes = Self {
            starts: [start(&in_rows), start(&in_cols)],
            ends: vec![[NO_LANE; 2]; count],
            short_ends: vec![[NO_LANE; 2]; count],
            lines: vec![0; count],
        };
        lanes.link(&in_rows, &in_cols, hole, |cell| cell / cols);
        lanes.link(&in_cols, &in_rows, hole, |cell| cell % cols);
        lanes
    }

    /// Fills in where the lanes of one axis lead.
    fn link(
        &mut self,
        axis: &Axis,
        crossing: &Axis,
        hole: usize,
        line_of: impl Fn(usize) -> usize,
    ) {
        let last_cells = axis.last_cells();
        for lane in axis.lanes() {
            for way in WAYS {
                let end = usize::from(last_cells[lane][way]);
                let (ahead, behind) = if way == axis.way_to_higher {
                    (end + axis.step, end - axis.step)
                } else {
                    (end - axis.step, end + axis.step)
                };
                let falls = ahead == hole;
                self.ends[lane][way] = if falls { HOLE } else { crossing.lane_of[end] };
                self.short_ends[lane][way] = if falls {
                    HOLE
                } else {
                    crossing.lane_of[behind]
                };
                self.lines[lane] = line_of(end) as u8;
            }
        }
    }

    /// One more than the highest lane.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.ends[..]) + self.lines.len()
    }

    /// Every roll that one marble can make, alone or with the other's help.
    pub fn rolls(&self) -> impl Iterator<Item = Roll> + Clone {
        let all = (0..self.count()).flat_map(|lane| {
            let roll = |to, is_helped| Roll {
                from: lane as Lane,
                to,
                is_helped,
            };
            let ends = self.ends[lane];
            let short_ends = self.short_ends[lane];
            [
                roll(ends[0], false),
                roll(ends[1], false),
                roll(short_ends[0], true),
                roll(short_ends[1], true),
            ]
        });
        // A lane of one cell has no short end, and some numbers are not lanes at all.
        all.filter(|roll| roll.to >= HOLE)
    }

    /// Where a lone marble stops.
    #[inline(always)]
    pub fn end(&self, lane: Lane, way: Way) -> Lane {
        self.ends[usize::from(lane)][way]
    }

    /// Where a marble stops behind the other.
    #[inline(always)]
    pub fn short_end(&self, lane: Lane, way: Way) -> Lane {
        self.short_ends[usize::from(lane)][way]
    }

    pub fn first_tilts(&self) -> [(Direction, Tilted); 4] {
        let [[left, right], [down, up]] = self.starts.map(|start| self.tilts(start));
        [down, left, right, up]
    }

    pub fn tilts(&self, from: Pair) -> [(Direction, Tilted); 2] {
        WAYS.map(|way| (from.directions()[way], self.tilt(from, way)))
    }

    #[inline(always)]
    pub fn tilt(&self, from: Pair, way: Way) -> Tilted {
        if from.is_in_one_lane() {
            return self.tilt_together(from, way);
        }
        let from_red = usize::from(from.red);
        let from_blue = usize::from(from.blue);
        let red = self.ends[from_red][way];
        let blue = self.ends[from_blue][way];
        if blue == HOLE {
            return Tilted::Lost;
        }
        if red == HOLE {
            return Tilted::Won;
        }
        // If they end in one crossing lane, the lines that they rolled along give their order.
        let red_is_lower = || self.lines[from_red] < self.lines[from_blue];
        Tilted::To(Pair::of(red, blue, red_is_lower))
    }

    #[cold]
    fn tilt_together(&self, from: Pair, way: Way) -> Tilted {
        let lane = usize::from(from.red);
        let front = self.ends[lane][way];
        let back = self.short_ends[lane][way];
        if front == HOLE {
            return Tilted::Lost;
        }
        let towards_lower = matches!(from.directions()[way], Direction::Left | Direction::Up);
        let red_leads = towards_lower == (from.blue == RED_IS_LOWER);
        let (red, blue) = if red_leads {
            (front, back)
        } else {
            (back, front)
        };
        Tilted::To(Pair { red, blue })
    }
}

/// The lanes that run one way across the board.
struct Axis {
    /// By cell, row after row.
    lane_of: Vec<Lane>,
    first_lane: Lane,
    next_lane: Lane,
    /// From one cell of a lane to the next.
    step: usize,
    way_to_higher: Way,
}

impl Axis {
    fn of_rows(is_floor: &[bool], cols: usize) -> Self {
        Self::numbered(is_floor, cols, FIRST_LANE, 1, 1)
    }

    fn of_columns(is_floor: &[bool], cols: usize) -> Self {
        Self::numbered(is_floor, cols, FIRST_LANE + 1, cols, 0)
    }

    /// Floor after an obstacle begins a lane, and other floor continues one. Walls fall at random,
    /// so this is arithmetic and not branches.
    #[inline(always)]
    fn numbered(
        is_floor: &[bool],
        cols: usize,
        first_lane: Lane,
        step: usize,
        way_to_higher: Way,
    ) -> Self {
        let mut lane_of = vec![NO_LANE; is_floor.len()];
        let mut next_lane = first_lane;
        for cell in cols..is_floor.len() {
            let begins = is_floor[cell] & !is_floor[cell - step];
            let lane = std::hint::select_unpredictable(begins, next_lane, lane_of[cell - step]);
            lane_of[cell] = lane * Lane::from(is_floor[cell]);
            next_lane += 2 * Lane::from(begins);
        }
        Self {
            lane_of,
            first_lane,
            next_lane,
            step,
            way_to_higher,
        }
    }

    fn lanes(&self) -> impl Iterator<Item = usize> {
        (self.first_lane..self.next_lane)
            .step_by(2)
            .map(usize::from)
    }

    /// For each lane and way, the cell at that end. Every cell writes itself there, forwards for
    /// one way and backwards for the other, so the last one stays.
    fn last_cells(&self) -> Vec<[u16; 2]> {
        let mut last_cells = vec![[0; 2]; usize::from(self.next_lane)];
        let cells = 0..self.lane_of.len();
        for (forth, back) in cells.clone().zip(cells.rev()) {
            last_cells[usize::from(self.lane_of[forth])][self.way_to_higher] = forth as u16;
            last_cells[usize::from(self.lane_of[back])][1 - self.way_to_higher] = back as u16;
        }
        last_cells
    }
}
