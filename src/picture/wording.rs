//! A search's result in a few words.

use crate::locale::{Locale, say};
use crate::text::counted;

pub fn sequence(length: usize, letters: &str, locale: Locale) -> String {
    say!(
        locale,
        "result-sequence",
        "{moves}: {letters}",
        moves = counted(length as u64, "move"),
        letters
    )
}

pub fn no_solution(max_moves: Option<u64>, locale: Locale) -> String {
    match max_moves {
        None => say!(locale, "result-unsolvable", "no solution"),
        Some(limit) => say!(
            locale,
            "result-not-within-limit",
            "no solution within {moves}",
            moves = counted(limit, "move")
        ),
    }
}
