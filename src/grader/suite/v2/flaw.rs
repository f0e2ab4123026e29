//! A flaw is one small thing that can be wrong with a program. This module tells whether a board
//! exposes a flaw, by running a search that has it.

use super::situation::{Effect, Next, Situation};
use super::table::{Cell, LIMIT, Pair, Table};
use crate::generate::random::Size;
#[cfg(test)]
use crate::grader::suite::Group;
use crate::judge::Mistake;
use crate::judge::mistakes::Variant;
use crate::puzzle::Direction;

#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    /// A wrong effect in one situation and one direction.
    Tilt(Direction, Situation, Effect),
    /// A state is looked up under one key, and marked under another.
    Keys { looked_up: Key, marked: Key },
    /// The start is marked under this key.
    StartKey(Key),
    /// The start's number is worked out in one way, and every other state's in another.
    Numbers { start: Numbering, others: Numbering },
    /// So many states fit in the queue, in all.
    Queue(usize),
    /// So many fit in it at one time.
    Layer(usize),
    /// The move with this number cannot go this way.
    MoveBarred(usize, Direction),
    /// The second direction cannot follow the first.
    TurnBarred(Direction, Direction),
    /// An eleventh move is allowed, in this direction.
    EleventhMove(Direction),
    /// A mistake of the catalogue.
    Modelled(
        #[cfg_attr(not(test), expect(dead_code, reason = "the search names groups by it"))]
        &'static Mistake,
        &'static Variant,
    ),
    /// The program fails on such a board, if its answer is this one.
    Board(Shape, bool),
}

/// What a visited set makes of a state. Coordinates are red's row and column, then blue's.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    Exact,
    /// One coordinate stands in the place of another.
    Copied {
        from: usize,
        to: usize,
    },
    Exchanged(usize, usize),
    Without(usize),
    OffByOne {
        coordinate: usize,
        up: bool,
    },
    /// One marble's cell is numbered by a formula that is slightly off.
    Misnumbered {
        marble: usize,
        stride: Stride,
        formula: Formula,
    },
    /// Cells are numbered with this stride, and not with the width.
    Stride(Stride),
    /// The cells' numbers are joined with this factor, which is too small.
    Joined(Stride),
    Unordered,
    Xor,
}

/// `red * factor + offset + blue`, or minus blue, where a cell is `row * width + col`.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub factor: Stride,
    pub offset: Stride,
    pub subtracts_blue: bool,
}

impl Numbering {
    pub const RIGHT: Self = Self {
        factor: Stride::Area,
        offset: Stride::Fixed(0),
        subtracts_blue: false,
    };

    fn of(self, [red, blue]: Pair, table: &Table) -> usize {
        let cell = |at: Cell| at.row() * table.board.cols() + at.col();
        let base = cell(red) * self.factor.on(table) + self.offset.on(table);
        if self.subtracts_blue {
            base.wrapping_sub(cell(blue))
        } else {
            base + cell(blue)
        }
    }
}

/// In place of `row * stride + col`.
#[derive(Clone, Copy, Debug)]
pub enum Formula {
    StrideTooSmall,
    StrideTooLarge,
    MinusColumn,
    PlusStride,
}

#[derive(Clone, Copy, Debug)]
pub enum Stride {
    Fixed(usize),
    Height,
    Width,
    HeightSquared,
    WidthSquared,
    Area,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Sized(Size),
    Rows(usize),
    Cols(usize),
    Needs(usize),
    /// Red (0), blue (1) or the hole (2) begins in a row (axis 0) or column (axis 1).
    PieceIn {
        piece: usize,
        axis: usize,
        line: usize,
    },
    PieceInCorner {
        piece: usize,
        row: usize,
        col: usize,
    },
    /// At least so many states come before the answer, when there is no limit.
    Crowded(usize),
}

impl Flaw {
    pub fn shows_on(&self, table: &Table) -> bool {
        let can_be_won = table.can_be_won();
        match *self {
            Self::Modelled(_, variant) => table.trial().is_some_and(|trial| trial.exposes(variant)),
            Self::Board(shape, answer) => can_be_won == answer && shape.fits(table),
            _ if can_be_won && self.only_adds_ways() => false,
            _ if !can_be_won && self.only_takes_ways() => false,
            Self::Tilt(direction, situation, _)
                if !table
                    .tilts(direction)
                    .iter()
                    .any(|tilt| situation.holds(tilt, table)) =>
            {
                false
            }
            _ => self.search(table, LIMIT).is_won != can_be_won,
        }
    }

    fn only_adds_ways(&self) -> bool {
        matches!(self, Self::Tilt(_, _, Effect::Wins) | Self::EleventhMove(_))
    }

    fn only_takes_ways(&self) -> bool {
        !matches!(self, Self::EleventhMove(_) | Self::Tilt(..))
            || matches!(self, Self::Tilt(_, _, Effect::Drops))
    }

    #[cfg(test)]
    pub fn group(&self) -> Group {
        match *self {
            Self::Tilt(_, situation, _) => situation.group(),
            Self::Modelled(mistake, _) => Group::of(mistake.id),
            Self::Keys { .. }
            | Self::StartKey(_)
            | Self::Numbers { .. }
            | Self::Queue(_)
            | Self::Layer(_)
            | Self::Board(Shape::Crowded(_), _) => Group::VisitedStates,
            Self::MoveBarred(..)
            | Self::TurnBarred(..)
            | Self::EleventhMove(_)
            | Self::Board(Shape::Needs(_), _) => Group::MoveCount,
            Self::Board(..) => Group::BoardShapes,
        }
    }

    /// A breadth-first search with this flaw.
    ///
    /// Within one layer, what a program does depends on the order in which it tries the tilts. So
    /// here a wrong key or a short queue takes effect only between layers, and then in any order.
    pub(super) fn search(&self, table: &Table, limit: usize) -> Searched {
        let mut reached = KeySet::new();
        let mut marked = KeySet::new();
        reached.insert(Key::Exact.of(table.start, table));
        if let Self::StartKey(key) = *self {
            reached.insert(key.of(table.start, table));
        }

        let mut queue = Vec::with_capacity(128);
        queue.push((table.start, None));
        let mut layer = 0..1;
        let limit = limit.saturating_add(matches!(self, Self::EleventhMove(_)).into());
        for number in 1..=limit {
            let overflows = match *self {
                Self::Queue(capacity) => layer.start > capacity,
                Self::Layer(capacity) => layer.len() > capacity,
                _ => false,
            };
            if layer.is_empty() || overflows {
                break;
            }
            if let Self::Keys { marked: key, .. } = *self {
                for &(pair, _) in &queue[layer.clone()] {
                    marked.insert(key.of(pair, table));
                }
            }

            for index in layer.clone() {
                let (pair, previous) = queue[index];
                for direction in Direction::ALL {
                    match self.next(table, pair, previous, direction, number) {
                        Next::Won => {
                            return Searched {
                                is_won: true,
                                states: layer.start,
                            };
                        }
                        Next::At(next) => {
                            let is_new = !self.mistakes_for_marked(next, &marked, table)
                                && reached.insert(Key::Exact.of(next, table));
                            if is_new {
                                queue.push((next, Some(direction)));
                            }
                        }
                        Next::Nothing => {}
                    }
                }
            }
            layer = layer.end..queue.len();
        }
        Searched {
            is_won: false,
            states: layer.start,
        }
    }

    #[inline]
    fn next(
        &self,
        table: &Table,
        pair: Pair,
        previous: Option<Direction>,
        direction: Direction,
        number: usize,
    ) -> Next {
        let tilt = table.tilt(pair, direction);
        match *self {
            Self::Tilt(only, situation, effect)
                if only == direction && situation.holds(&tilt, table) =>
            {
                effect.applied_to(&tilt, table.hole)
            }
            Self::MoveBarred(barred, way) if (barred, way) == (number, direction) => Next::Nothing,
            Self::TurnBarred(first, second) if (Some(first), second) == (previous, direction) => {
                Next::Nothing
            }
            Self::EleventhMove(way) if number > LIMIT && way != direction => Next::Nothing,
            _ => Next::of(tilt.to, table.hole),
        }
    }

    fn mistakes_for_marked(&self, pair: Pair, marked: &KeySet, table: &Table) -> bool {
        match *self {
            Self::Keys { looked_up, .. } => marked.contains(looked_up.of(pair, table)),
            Self::Numbers { start, others } => {
                others.of(pair, table) == start.of(table.start, table)
            }
            _ => false,
        }
    }
}

pub(super) struct Searched {
    is_won: bool,
    /// How many states were done before the last layer.
    pub states: usize,
}

impl Searched {
    /// The search of a right program.
    pub fn rightly(table: &Table, limit: usize) -> Self {
        Flaw::Queue(usize::MAX).search(table, limit)
    }
}

impl Key {
    #[inline]
    fn of(self, [red, blue]: Pair, table: &Table) -> u16 {
        let exact = u16::from_be_bytes([red.0, blue.0]);
        if matches!(self, Self::Exact) {
            exact
        } else {
            self.inexact([red, blue], table)
        }
    }

    fn inexact(self, [red, blue]: Pair, table: &Table) -> u16 {
        let mut coordinates = [red.row(), red.col(), blue.row(), blue.col()];
        let cells = |stride: usize| [red, blue].map(|cell| cell.row() * stride + cell.col());
        let joined = |[red, blue]: [usize; 2], factor: usize| (red * factor + blue) as u16;
        let width = table.board.cols();

        match self {
            Self::Exact => {}
            Self::Unordered => return u16::from_be_bytes([red.0.min(blue.0), red.0.max(blue.0)]),
            Self::Xor => return (cells(width)[0] ^ cells(width)[1]) as u16,
            Self::Stride(stride) => return joined(cells(stride.on(table)), 256),
            Self::Joined(factor) => return joined(cells(width), factor.on(table)),
            Self::Misnumbered {
                marble,
                stride,
                formula,
            } => {
                let stride = stride.on(table);
                let [row, col] = [coordinates[2 * marble], coordinates[2 * marble + 1]];
                let number = match formula {
                    Formula::StrideTooSmall => row * (stride - 1) + col,
                    Formula::StrideTooLarge => row * (stride + 1) + col,
                    Formula::MinusColumn => (row * stride).saturating_sub(col),
                    Formula::PlusStride => row + stride + col,
                };
                coordinates[2 * marble] = number / stride;
                coordinates[2 * marble + 1] = number % stride;
            }
            Self::Copied { from, to } => coordinates[to] = coordinates[from],
            Self::Exchanged(one, other) => coordinates.swap(one, other),
            Self::Without(coordinate) => coordinates[coordinate] = 0,
            Self::OffByOne {
                coordinate,
                up: true,
            } => coordinates[coordinate] += 1,
            Self::OffByOne {
                coordinate,
                up: false,
            } => coordinates[coordinate] = coordinates[coordinate].saturating_sub(1),
        }
        coordinates
            .into_iter()
            .fold(0, |key, coordinate| 16 * key + coordinate) as u16
    }
}

impl Stride {
    fn on(self, table: &Table) -> usize {
        let [rows, cols] = table.board.size();
        match self {
            Self::Fixed(stride) => stride,
            Self::Height => rows,
            Self::Width => cols,
            Self::HeightSquared => rows * rows,
            Self::WidthSquared => cols * cols,
            Self::Area => rows * cols,
        }
    }
}

impl Shape {
    fn fits(self, table: &Table) -> bool {
        let board = &table.board;
        let place = |piece: usize| [board.pieces()[piece].row, board.pieces()[piece].col];
        match self {
            Self::Sized(size) => board.size() == size,
            Self::Rows(rows) => board.rows() == rows,
            Self::Cols(cols) => board.cols() == cols,
            Self::Needs(moves) => table.minimum == Some(moves),
            Self::PieceIn { piece, axis, line } => place(piece)[axis] == line,
            Self::PieceInCorner { piece, row, col } => place(piece) == [row, col],
            Self::Crowded(states) => {
                table.minimum.is_some() && Searched::rightly(table, usize::MAX).states >= states
            }
        }
    }
}

struct KeySet([u64; 1 << 10]);

impl KeySet {
    fn new() -> Self {
        Self([0; 1 << 10])
    }

    fn contains(&self, key: u16) -> bool {
        self.0[usize::from(key / 64)] & (1 << (key % 64)) != 0
    }

    /// Tells whether it is new.
    fn insert(&mut self, key: u16) -> bool {
        let is_new = !self.contains(key);
        self.0[usize::from(key / 64)] |= 1 << (key % 64);
        is_new
    }
}
