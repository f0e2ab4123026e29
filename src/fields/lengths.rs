//! The `min_moves` of a request to generate: a number, or a range such as `3-22`.

use std::fmt;
use std::str::FromStr;

use serde::de::value::Error as ValueError;
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::Whole;
use super::numbers::WholeVisitor;
use crate::generate::Lengths;

impl<'a> Deserialize<'a> for Lengths {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LengthsVisitor)
    }
}

impl FromStr for Lengths {
    type Err = ValueError;

    fn from_str(flag: &str) -> Result<Self, ValueError> {
        LengthsVisitor.visit_str(flag)
    }
}

struct LengthsVisitor;

impl Visitor<'_> for LengthsVisitor {
    type Value = Lengths;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, or a range from low to high such as \"3-22\"")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Lengths, E> {
        WholeVisitor.visit_u64(number).map(exactly)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Lengths, E> {
        WholeVisitor.visit_f64(number).map(exactly)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Lengths, E> {
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        match [low, high].map(|end| end.trim().parse()) {
            [Ok(Whole(shortest)), Ok(Whole(longest))] if shortest <= longest => {
                Ok(Lengths { shortest, longest })
            }
            _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }
}

fn exactly(Whole(moves): Whole) -> Lengths {
    Lengths {
        shortest: moves,
        longest: moves,
    }
}
