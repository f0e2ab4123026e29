//! A board of any size as a graph of lanes: runs of floor along one row or column, between obstacles.
//!
//! A tilt's result depends only on which lanes the marbles are in, and the next tilt is on the other axis.
//! So a state is a pair of lanes, and there are several times fewer of those than pairs of cells.

use crate::puzzle::{Board, Direction, Position};

/// Even for a row's lane and odd for a column's. Each axis has under 2^15 of them, even at 256 by 256.
pub(super) type Lane = u16;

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

    pub fn blue_lane(self) -> Lane {
        if self.blue < HOLE {
            self.red
        } else {
            self.blue
        }
    }

    /// The two tilts from here, in alphabetical order. A `way` is an index into these.
    pub fn directions(self) -> [Direction; 2] {
        if self.red & 1 == 1 {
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
        let (cols, hole) = (board.cols(), board.hole());
        let index = |at: Position| at.row * cols + at.col;
        let mut is_floor = board.open_cells();
        is_floor[index(hole)] = false;
        let ([in_row, in_col], count) = number_lanes(&is_floor, cols);

        let start = |lane_of: &[Lane]| {
            Pair::of(
                lane_of[index(board.red())],
                lane_of[index(board.blue())],
                || board.red() < board.blue(),
            )
        };
        let mut lanes = Self {
            starts: [start(&in_row), start(&in_col)],
            ends: vec![[0; 2]; count],
            short_ends: vec![[0; 2]; count],
            lines: vec![0; count],
        };
        for (lane_of, crossing, step, way_forth) in
            [(&in_row, &in_col, 1, 1), (&in_col, &in_row, cols, 0)]
        {
            // The sweep that comes last to a lane's end leaves its mark, which takes no branch.
            let mut last_cells = vec![[0; 2]; count];
            for (forth, back) in (0..is_floor.len()).zip((0..is_floor.len()).rev()) {
                last_cells[usize::from(lane_of[forth])][way_forth] = forth as u16;
                last_cells[usize::from(lane_of[back])][1 - way_forth] = back as u16;
            }
            for (lane, cells) in last_cells
                .iter()
                .enumerate()
                .skip(FIRST_LANE.into())
                .filter(|(_, cells)| cells[0] != 0)
            {
                for (way, end) in cells.map(usize::from).into_iter().enumerate() {
                    let (ahead, behind) = if way == way_forth {
                        (end + step, end - step)
                    } else {
                        (end - step, end + step)
                    };
                    let falls = ahead == index(hole);
                    lanes.ends[lane][way] = if falls { HOLE } else { crossing[end] };
                    lanes.short_ends[lane][way] = if falls { HOLE } else { crossing[behind] };
                    lanes.lines[lane] = if step == 1 { end / cols } else { end % cols } as u8;
                }
            }
        }
        lanes
    }

    /// One more than the highest lane.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.ends[..]) + self.lines.len()
    }

    /// Each move of one marble: from a lane, to a lane or the hole, and whether it needs the other's help.
    pub fn moves(&self) -> impl Iterator<Item = (Lane, Lane, bool)> {
        let all = (0..).zip(self.ends.iter().zip(&self.short_ends));
        all.flat_map(|(lane, (ends, short))| {
            [
                (lane, ends[0], false),
                (lane, ends[1], false),
                (lane, short[0], true),
                (lane, short[1], true),
            ]
        })
        .filter(|&(_, to, _)| to >= HOLE)
    }

    pub fn first_tilts(&self) -> [(Direction, Tilted); 4] {
        let [[left, right], [down, up]] = self.starts.map(|start| self.tilts(start));
        [down, left, right, up]
    }

    pub fn tilts(&self, from: Pair) -> [(Direction, Tilted); 2] {
        [0, 1].map(|way| (from.directions()[way], self.tilt(from, way)))
    }

    #[inline(always)]
    pub fn tilt(&self, from: Pair, way: usize) -> Tilted {
        if from.blue < HOLE {
            return self.tilt_together(from, way);
        }
        let [from_red, from_blue] = [from.red, from.blue].map(usize::from);
        match (self.ends[from_red][way], self.ends[from_blue][way]) {
            (_, HOLE) => Tilted::Lost,
            (HOLE, _) => Tilted::Won,
            (red, blue) => Tilted::To(Pair::of(red, blue, || {
                self.lines[from_red] < self.lines[from_blue]
            })),
        }
    }

    #[cold]
    fn tilt_together(&self, from: Pair, way: usize) -> Tilted {
        let (front, back) = (
            self.ends[usize::from(from.red)][way],
            self.short_ends[usize::from(from.red)][way],
        );
        let towards_lower = matches!(from.directions()[way], Direction::Left | Direction::Up);
        match front {
            HOLE => Tilted::Lost,
            _ if towards_lower == (from.blue == RED_IS_LOWER) => Tilted::To(Pair {
                red: front,
                blue: back,
            }),
            _ => Tilted::To(Pair {
                red: back,
                blue: front,
            }),
        }
    }
}

/// Each cell's lane in its row and in its column, or 0 for an obstacle; and one more than the highest lane.
fn number_lanes(is_floor: &[bool], cols: usize) -> ([Vec<Lane>; 2], usize) {
    let mut next = [FIRST_LANE, FIRST_LANE + 1];
    let lane_of = std::array::from_fn(|axis| {
        let step = [1, cols][axis];
        let mut lane_of = vec![0; is_floor.len()];
        for cell in cols..is_floor.len() {
            let begins = is_floor[cell] & !is_floor[cell - step];
            let lane = std::hint::select_unpredictable(begins, next[axis], lane_of[cell - step]);
            lane_of[cell] = lane * Lane::from(is_floor[cell]);
            next[axis] += 2 * Lane::from(begins);
        }
        lane_of
    });
    (lane_of, next[0].max(next[1]).into())
}
