//! A shortcut through the JSON that requests are usually written in: short strings, whole numbers,
//! and a few levels of arrays and objects.
//!
//! It only finds where values end. For anything else, valid or not, it gives `None`, and leaves the
//! text and its faults to serde_json.

use std::ops::Range;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use wide::u8x16;

/// Enough for the cells of a row of a board of a batch's item.
const MAX_DEPTH: usize = 6;

/// The text of one JSON value, which is known to be valid.
#[derive(Clone, Copy)]
pub(super) struct Raw<'a>(&'a str);

impl<'a> Raw<'a> {
    pub fn get(self) -> &'a str {
        self.0
    }
}

impl<'a> Deserialize<'a> for Raw<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

/// Visits the members of the object that is all of `text`. Those that come before a `None` have
/// been visited too.
pub(super) fn members<'a>(text: &'a str, mut visit: impl FnMut(&'a str, Raw<'a>)) -> Option<()> {
    let mut cursor = Cursor::new(text);
    cursor.sequence(*b"{}", |cursor| {
        let name = &text[cursor.string_without_escapes()?];
        cursor.expect(b':')?;
        visit(name, cursor.value(MAX_DEPTH)?);
        Some(())
    })?;
    cursor.end()
}

/// The entries of the array that is all of `text`, if there are at most `most`.
pub(super) fn entries(text: &str, most: usize) -> Option<Vec<Raw<'_>>> {
    let mut entries = Vec::new();
    let mut cursor = Cursor::new(text);
    cursor.sequence(*b"[]", |cursor| {
        entries.push(cursor.value(MAX_DEPTH)?);
        (entries.len() <= most).then_some(())
    })?;
    cursor.end().map(|()| entries)
}

/// Visits the place in `array` of each string's contents, if all it holds is strings with no escapes.
pub(super) fn strings(
    array: Raw<'_>,
    mut visit: impl FnMut(Range<usize>) -> Option<()>,
) -> Option<()> {
    Cursor::new(array.0).sequence(*b"[]", |cursor| visit(cursor.string_without_escapes()?))
}

/// The contents of a string that has no escapes.
pub(super) fn string(value: Raw<'_>) -> Option<&str> {
    let contents = Cursor::new(value.0).string_without_escapes()?;
    Some(&value.0[contents])
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// The next byte that is not white space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Option<()> {
        let is_next = self.rest().first() == Some(&byte) || self.peek()? == byte;
        is_next.then(|| self.at += 1)
    }

    fn end(&mut self) -> Option<()> {
        self.peek().is_none().then_some(())
    }

    /// Passes over brackets with commas between their parts.
    #[inline(always)]
    fn sequence(
        &mut self,
        [opening, closing]: [u8; 2],
        mut part: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.expect(opening)?;
        if self.peek()? != closing {
            loop {
                part(self)?;
                if self.expect(b',').is_none() {
                    break;
                }
            }
        }
        self.expect(closing)
    }

    #[inline(always)]
    fn value(&mut self, depth: usize) -> Option<Raw<'a>> {
        let first = self.peek()?;
        let start = self.at;
        match first {
            b'"' => self.string()?,
            _ => self.other_value(first, depth)?,
        }
        self.text.get(start..self.at).map(Raw)
    }

    /// A fraction or an exponent is left standing, where whatever follows will refuse it.
    fn other_value(&mut self, first: u8, depth: usize) -> Option<()> {
        let rest = self.rest();
        self.at += match first {
            b'[' => return self.array(depth.checked_sub(1)?),
            b'{' => return self.object(depth.checked_sub(1)?),
            b'0' => 1,
            b'1'..=b'9' => rest.iter().take_while(|byte| byte.is_ascii_digit()).count(),
            _ if rest.starts_with(b"null") => "null".len(),
            _ => return None,
        };
        Some(())
    }

    fn array(&mut self, depth: usize) -> Option<()> {
        self.sequence(*b"[]", |cursor| cursor.value(depth).map(drop))
    }

    fn object(&mut self, depth: usize) -> Option<()> {
        self.sequence(*b"{}", |cursor| {
            cursor.string()?;
            cursor.expect(b':')?;
            cursor.value(depth).map(drop)
        })
    }

    #[inline(always)]
    fn string(&mut self) -> Option<()> {
        self.expect(b'"')?;
        loop {
            self.pass_ordinary_bytes();
            match self.rest() {
                [b'"', ..] => return self.expect(b'"'),
                [b'\\', b'"' | b'\\' | b'/' | b'n' | b'r' | b't', ..] => self.at += 2,
                _ => return None,
            }
        }
    }

    /// Where its contents stand.
    #[inline(always)]
    fn string_without_escapes(&mut self) -> Option<Range<usize>> {
        self.expect(b'"')?;
        let start = self.at;
        self.pass_ordinary_bytes();
        let contents = start..self.at;
        self.at += 1;
        (self.text.as_bytes().get(contents.end) == Some(&b'"')).then_some(contents)
    }

    /// Within a string, goes on to a quote, a backslash, a control character or the end.
    #[inline(always)]
    fn pass_ordinary_bytes(&mut self) {
        while let Some(&bytes) = self.rest().first_chunk() {
            let bytes = u8x16::from_array(bytes);
            let special = bytes.simd_eq(u8x16::splat(b'"'))
                | bytes.simd_eq(u8x16::splat(b'\\'))
                | bytes.simd_lt(u8x16::splat(b' '));
            match special.to_bitmask() {
                0 => self.at += size_of::<u8x16>(),
                places => return self.at += places.trailing_zeros() as usize,
            }
        }
        let is_ordinary = |byte: &&u8| !matches!(byte, b'"' | b'\\' | ..b' ');
        self.at += self.rest().iter().take_while(is_ordinary).count();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::testing::seeded;

    const USUAL: &str = r#"[{"id": 10, "board": ["a,]", "longer than sixteen bytes: 한"], "detail": null},
        {"board":"3 5\n#\"\\\/\r\t","cells":[[["R"],[]]],"none":{}}, 0, "" ] "#;

    fn texts<'a>(values: Option<Vec<Raw<'a>>>) -> Option<Vec<&'a str>> {
        values.map(|values| values.into_iter().map(Raw::get).collect())
    }

    fn by_serde(text: &str) -> Option<Vec<&str>> {
        texts(serde_json::from_str(text).ok())
    }

    #[test]
    fn usual_json_takes_the_shortcut() {
        let found = entries(USUAL, 4).unwrap();
        assert_eq!(texts(Some(found.clone())), by_serde(USUAL));
        assert!(entries(USUAL, 3).is_none());

        let mut fields = Vec::new();
        members(found[0].get(), |name, value| fields.push((name, value))).unwrap();
        let [("id", id), ("board", board), ("detail", _)] = fields[..] else {
            panic!("other members were found");
        };
        assert_eq!(id.get(), "10");

        let mut rows = Vec::new();
        let keep = |place| {
            rows.push(&board.get()[place]);
            Some(())
        };
        strings(board, keep).unwrap();
        assert_eq!(rows, ["a,]", "longer than sixteen bytes: 한"]);
    }

    #[test]
    fn deep_nesting_is_left_to_serde() {
        assert!(entries(&"[".repeat(1 << 20), 1).is_none());
    }

    proptest! {
        #![proptest_config(seeded(30_000))]

        #[test]
        fn whatever_it_takes_serde_reads_alike(
            edits in prop::collection::vec(
                (any::<prop::sample::Index>(), 0..3_usize, "[\\[\\]{}\",:\\\\ \n\x01\x0C\x7F01.eunl한-]?"),
                1..3,
            ),
        ) {
            let mut letters: Vec<char> = USUAL.chars().collect();
            for (place, removed, added) in edits {
                let at = place.index(letters.len() - removed);
                letters.splice(at..at + removed, added.chars());
            }
            let text: String = letters.into_iter().collect();
            if let Some(found) = texts(entries(&text, usize::MAX)) {
                prop_assert_eq!(Some(found), by_serde(&text));
            }

            let object = text.lines().next().unwrap_or_default().trim_matches(['[', ',']);
            let mut found = std::collections::BTreeMap::new();
            if members(object, |name, value| _ = found.insert(name, value.get())).is_some() {
                let read: std::collections::BTreeMap<&str, Raw<'_>> = serde_json::from_str(object)?;
                prop_assert!(read.into_iter().map(|(name, value)| (name, value.get())).eq(found));
            }
        }
    }
}
