//! A field that is a sequence of moves.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Text;
use crate::puzzle::Direction;

/// The letters `U`, `D`, `L` and `R`, in either case. White space is ignored.
#[derive(Default)]
pub struct Moves(pub Vec<Direction>);

impl Moves {
    pub const MAX_QUICK: usize = 1024;

    pub fn is_quick(&self) -> bool {
        self.0.len() <= Self::MAX_QUICK
    }
}

impl<'a> Deserialize<'a> for Moves {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let Text(text) = Text::deserialize(deserializer)?;
        let letters = (1..)
            .zip(text.chars())
            .filter(|(_, letter)| !letter.is_whitespace());
        let read = |(place, letter): (usize, char)| {
            Direction::from_letter(letter.to_ascii_uppercase()).ok_or_else(|| {
                D::Error::custom(format!("character {place} is {letter:?}, not U, D, L or R"))
            })
        };
        letters.map(read).collect::<Result<_, _>>().map(Self)
    }
}
