//! The sentence that sums up a board's faults. Other errors are for programmers, and stay in English.

use crate::locale::{Locale, say};

pub fn on_line(line: usize, fault: &str, locale: Locale) -> String {
    say!(locale, "fault-on-line", "line {line}: {fault}", line, fault)
}

pub fn and_more(first: &str, more: usize, locale: Locale) -> String {
    say!(
        locale,
        "fault-and-more",
        "{first} (and {more} more)",
        first,
        more
    )
}
