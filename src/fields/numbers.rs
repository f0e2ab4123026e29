//! The numbers in fields: whole numbers, generators and problems.

use std::fmt;
use std::str::FromStr;

use serde::de::value::Error as ValueError;
use serde::de::{Error, IntoDeserializer, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::generate::Generator;
use crate::judge::Problem;

/// The largest whole number that every JSON reader keeps exact.
pub const MAX_WHOLE: u64 = (1 << 53) - 1;

/// A whole number. Spreadsheets and some languages write 10 as `10.0` or `1e1`.
#[derive(Clone, Copy, Serialize)]
pub struct Whole(pub u64);

impl From<Whole> for u64 {
    fn from(Whole(number): Whole) -> Self {
        number
    }
}

impl<'a> Deserialize<'a> for Whole {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

impl FromStr for Whole {
    type Err = ValueError;

    fn from_str(flag: &str) -> Result<Self, ValueError> {
        WholeVisitor.visit_u64(flag.parse().map_err(Error::custom)?)
    }
}

pub(super) struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number from 0 to 2^53 - 1")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Whole, E> {
        match number {
            ..=MAX_WHOLE => Ok(Whole(number)),
            _ => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Whole, E> {
        let negative = |_| E::invalid_type(Unexpected::Signed(number), &self);
        WholeVisitor.visit_u64(number.try_into().map_err(negative)?)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Whole, E> {
        if (0.0..=MAX_WHOLE as f64).contains(&number) && number.fract() == 0.0 {
            Ok(Whole(number as u64))
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }
}

impl<'a> Deserialize<'a> for Generator {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let Whole(number) = Whole::deserialize(deserializer)?;
        Self::numbered(number)
            .ok_or_else(|| Error::invalid_value(Unexpected::Unsigned(number), &"1, 2 or 3"))
    }
}

impl FromStr for Generator {
    type Err = ValueError;

    fn from_str(flag: &str) -> Result<Self, ValueError> {
        Self::deserialize(flag.parse::<Whole>()?.0.into_deserializer())
    }
}

impl Serialize for Generator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.number())
    }
}

/// Its number, as a number or a string.
impl<'a> Deserialize<'a> for Problem {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ProblemVisitor)
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.number())
    }
}

struct ProblemVisitor;

impl Visitor<'_> for ProblemVisitor {
    type Value = Problem;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("13459, 13460, 15644 or 15653")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Problem, E> {
        let found = Problem::ALL
            .into_iter()
            .find(|problem| u64::from(problem.number()) == number);
        found.ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Problem, E> {
        self.visit_u64(WholeVisitor.visit_i64(number)?.0)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Problem, E> {
        self.visit_u64(WholeVisitor.visit_f64(number)?.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Problem, E> {
        let found = Problem::ALL
            .into_iter()
            .find(|problem| problem.to_string() == text);
        found.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
