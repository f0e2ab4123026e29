//! A field that is a sequence of moves, as people write them.

use std::fmt;
use std::str::FromStr;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Text;
use super::text::replace_surrogates;
use crate::puzzle::Direction::{self, Down, Left, Right, Up};

const WORDS: [(&str, Direction); 4] =
    [("down", Down), ("left", Left), ("right", Right), ("up", Up)];
/// It follows an arrow that is drawn as an emoji.
const EMOJI_MARK: char = '\u{FE0F}';

/// Letters, words, arrows or 상, 하, 좌 and 우, with any commas and white space; or an array of such strings.
#[derive(Clone, Default)]
pub struct Moves(pub Vec<Direction>);

impl Moves {
    pub const MAX_QUICK: usize = 1024;

    pub fn is_quick(&self) -> bool {
        self.0.len() <= Self::MAX_QUICK
    }
}

#[derive(Debug, thiserror::Error)]
pub enum MovesError {
    #[error("character {0} is {1:?}, not U, D, L or R, a word such as `up`, or an arrow")]
    Unknown(usize, char),
    #[error(
        "character {0} is an arrow that may mean `right` or only `then`; put commas between the moves"
    )]
    ArrowsBetween(usize),
    #[error("it is not an array of moves: {0}")]
    Array(serde_json::Error),
}

/// A flag or a query has no arrays, so there the text may be that of a JSON array.
impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Self, MovesError> {
        match text.trim_start().starts_with('[') {
            true => serde_json::from_str(text).map_err(MovesError::Array),
            false => read(text).map(Self),
        }
    }
}

fn read(text: &str) -> Result<Vec<Direction>, MovesError> {
    let mut moves = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_here = |word: &str| {
            rest.get(..word.len())
                .is_some_and(|here| here.eq_ignore_ascii_case(word))
        };
        let mut length = first.len_utf8();
        // Every word has a letter that is no move, so none can be a sequence of letters too.
        if let Some((word, direction)) = WORDS.into_iter().find(|(word, _)| is_here(word)) {
            moves.push(direction);
            length = word.len();
        } else if let Some(direction) = of_arrow(first).or(of_letter(first)) {
            moves.push(direction);
        } else if !first.is_whitespace() && first != ',' && first != EMOJI_MARK {
            let place = text[..text.len() - rest.len()].chars().count() + 1;
            return Err(MovesError::Unknown(place, first));
        }
        rest = &rest[length..];
    }
    arrows_between(text).map_or(Ok(moves), |place| Err(MovesError::ArrowsBetween(place)))
}

fn of_letter(letter: char) -> Option<Direction> {
    match letter {
        '하' => Some(Down),
        '좌' => Some(Left),
        '우' => Some(Right),
        '상' => Some(Up),
        _ => Direction::from_letter(letter.to_ascii_uppercase()),
    }
}

fn of_arrow(arrow: char) -> Option<Direction> {
    match arrow {
        '↓' | '⬇' => Some(Down),
        '←' | '⬅' => Some(Left),
        '→' | '➡' | '⮕' => Some(Right),
        '↑' | '⬆' => Some(Up),
        _ => None,
    }
}

/// The place of the first arrow in a text such as `up → left`, where all of them may only join the moves.
fn arrows_between(text: &str) -> Option<usize> {
    let points_right = |symbol| of_arrow(symbol) == Some(Right);
    let place = text.chars().position(points_right)? + 1;
    let is_spelt_out = |part: &str| {
        let part = part.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == EMOJI_MARK);
        !part.is_empty() && part.chars().all(char::is_alphabetic)
    };
    text.split(points_right).all(is_spelt_out).then_some(place)
}

impl<'a> Deserialize<'a> for Moves {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(MovesVisitor)
    }
}

struct MovesVisitor;

impl<'a> Visitor<'a> for MovesVisitor {
    type Value = Moves;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, or an array of strings")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Moves, E> {
        replace_surrogates(bytes).parse().map_err(E::custom)
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut entries: S) -> Result<Moves, S::Error> {
        let mut moves = Vec::new();
        let mut index = 0;
        while let Some(Text(entry)) = entries.next_element()? {
            let at_fault =
                |error| Error::custom(format_args!("in the entry at index {index}, {error}"));
            moves.extend(read(&entry).map_err(at_fault)?);
            index += 1;
        }
        Ok(Moves(moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::letters;

    fn spelt(json: &str) -> Result<String, String> {
        let moves = serde_json::from_str(json).map_err(|error| error.to_string());
        moves.map(|Moves(moves)| letters(&moves))
    }

    #[test]
    fn reads_moves_as_people_write_them() {
        for json in [
            r#""ruLd""#,
            r#""R, U,L\nD,""#,
            r#""Right UP left, dOwn""#,
            r#""rightupleftdown""#,
            r#""→↑←↓""#,
            r#""➡️ ⬆️ ⬅️ ⬇️""#,
            r#""우 상 좌 하""#,
            r#""→, up 좌 D""#,
            r#"["right", "↑", "LD"]"#,
            r#""[\"R\", \"U\", \"L\", \"D\"]""#,
        ] {
            assert_eq!(spelt(json).as_deref(), Ok("RULD"), "{json}");
        }
    }

    #[test]
    fn refuses_anything_else_with_its_place() {
        for (json, cause) in [
            (r#""우, then U""#, "character 4 is 't'"),
            (r#""U2""#, "character 2 is '2'"),
            (r#""upp""#, "character 3 is 'p'"),
            (r#""up → left → down""#, "character 4 is an arrow"),
            (r#"["U", "north"]"#, "index 1, character 1 is 'n'"),
            (r#"[["U"]]"#, "expected a string"),
            (r#""[U, R]""#, "column 2"),
        ] {
            assert!(
                spelt(json).unwrap_err().contains(cause),
                "{json}: {:?}",
                spelt(json)
            );
        }
    }
}
