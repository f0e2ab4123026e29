//! The four directions of a tilt.

use std::fmt;

/// A way to tilt the board. Directions sort as their letters do: `D` < `L` < `R` < `U`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the first row.
    Up,
}

impl Direction {
    /// All four, in alphabetical order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// Where a slip in a solution can be confined to: each direction alone, and then each axis.
    pub(crate) const SCOPES: [&[Self]; 6] = [
        &[Self::Down],
        &[Self::Left],
        &[Self::Right],
        &[Self::Up],
        &[Self::Down, Self::Up],
        &[Self::Left, Self::Right],
    ];

    /// `D`, `L`, `R` or `U`.
    pub fn letter(self) -> char {
        char::from(b"DLRU"[self as usize])
    }

    /// The direction that a capital letter stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|direction| direction.letter() == letter)
    }

    /// Every order of the four, alphabetically.
    pub(crate) fn orders() -> Vec<[Self; 4]> {
        let mut orders = vec![Vec::new()];
        for _ in Self::ALL {
            let mut longer = Vec::new();
            for order in &orders {
                let unused = Self::ALL.into_iter().filter(|next| !order.contains(next));
                longer.extend(unused.map(|next| [&order[..], &[next]].concat()));
            }
            orders = longer;
        }
        orders.into_iter().flat_map(TryInto::try_into).collect()
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    /// The two directions on the other axis, in alphabetical order. Only these can follow `self` in a
    /// shortest sequence: repeating a tilt does nothing, and reversing it equals having gone the other way.
    pub(crate) fn turns(self) -> [Self; 2] {
        if self.is_vertical() {
            [Self::Left, Self::Right]
        } else {
            [Self::Down, Self::Up]
        }
    }

    /// How one step changes the index of a cell, in a grid stored with `stride` cells to a row.
    pub(crate) fn offset(self, stride: usize) -> isize {
        match self {
            Self::Down => stride.cast_signed(),
            Self::Left => -1,
            Self::Right => 1,
            Self::Up => -stride.cast_signed(),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Spells a sequence of moves as judges print it, such as `RURD`.
pub fn letters(moves: &[Direction]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}
