//! Random numbers and boards. Only ChaCha's raw output is used, which its specification fixes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Generator;
use crate::puzzle::{Board, Position, Walls};

/// Rows and columns, border included.
pub type Size = [usize; 2];

pub struct Random(ChaCha8Rng);

impl Random {
    /// Different generators and purposes give unrelated numbers from one seed.
    pub fn new(generator: Generator, seed: u64, purpose: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&purpose.to_le_bytes());
        key[16..24].copy_from_slice(&(generator.number() - 1).to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// True once in `2^halvings` times.
    pub fn is_lucky(&mut self, halvings: usize) -> bool {
        self.0.next_u32().trailing_zeros() as usize >= halvings
    }

    pub fn inner_cell(&mut self, [rows, cols]: Size) -> Position {
        Position {
            row: 1 + self.below(rows - 2),
            col: 1 + self.below(cols - 2),
        }
    }

    /// The size must have room for three pieces.
    pub fn board_with(&mut self, size @ [rows, cols]: Size, wall_percent: usize) -> Board {
        let pieces = loop {
            let pieces @ [red, blue, hole] = [(); 3].map(|()| self.inner_cell(size));
            if red != blue && red != hole && blue != hole {
                break pieces;
            }
        };
        let is_wall =
            |at| is_border(at, size) || (self.below(100) < wall_percent && !pieces.contains(&at));
        Board::new(Walls::from_fn(rows, cols, is_wall), pieces)
    }

    pub fn board(&mut self, size: Size) -> Board {
        let wall_percent = 10 + self.below(31);
        self.board_with(size, wall_percent)
    }
}

pub fn is_border(Position { row, col }: Position, [rows, cols]: Size) -> bool {
    row == 0 || col == 0 || row >= rows - 1 || col >= cols - 1
}
