//! Text that comes from users: decoding their files, and quoting them safely in messages.

#[cfg(feature = "server")]
mod encoding;

#[cfg(feature = "server")]
pub use encoding::{Region, decode, read_within};

/// At most `max_chars` characters of `text`, with invisible ones escaped and `...` where it was cut.
pub fn printable(text: &str, max_chars: usize) -> String {
    shown(text, max_chars, |_| false)
}

/// A name as it was written. Only what could steer a terminal or reorder the line is escaped.
#[cfg(feature = "server")]
pub fn readable(text: &str) -> String {
    shown(text, usize::MAX, is_part_of_writing)
}

/// Spaces of any width, and the marks that combine with a letter.
#[cfg(feature = "server")]
fn is_part_of_writing(c: char) -> bool {
    let breaks_the_line = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    (c.is_whitespace() && !breaks_the_line) || unicode_normalization::char::is_combining_mark(c)
}

fn shown(text: &str, max_chars: usize, is_kept: impl Fn(char) -> bool) -> String {
    let mut shown = String::new();
    let mut chars = text.chars();
    for c in chars.by_ref().take(max_chars) {
        if matches!(c, '"' | '\'' | '\\') || is_kept(c) {
            shown.push(c);
        } else {
            shown.extend(c.escape_debug());
        }
    }
    if chars.next().is_some() {
        shown.push_str("...");
    }
    shown
}

/// The same for text of several lines, of which at most `max_lines` are kept.
#[cfg(feature = "server")]
pub fn printable_lines(text: &str, max_lines: usize) -> String {
    let mut lines: Vec<_> = text
        .lines()
        .take(max_lines)
        .map(|line| shown(&line.replace('\t', "    "), 300, is_part_of_writing))
        .collect();
    lines.extend(text.lines().nth(max_lines).map(|_| "...".to_owned()));
    lines.join("\n")
}

#[cfg(feature = "server")]
pub fn printable_path(path: &std::path::Path) -> String {
    readable(&path.to_string_lossy())
}

/// Displays as `1 move` or `2 moves`, and in the `{:#}` form as the bare number.
pub fn counted(count: u64, noun: &str) -> impl std::fmt::Display {
    std::fmt::from_fn(move |f| match count {
        _ if f.alternate() => write!(f, "{count}"),
        1 => write!(f, "1 {noun}"),
        _ => write!(f, "{count} {noun}s"),
    })
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn escapes_the_invisible_and_cuts_between_characters() {
        assert_eq!(
            printable("a\0\x1b[1m\u{202E}\"한", 20),
            r#"a\0\u{1b}[1m\u{202e}"한"#
        );
        assert_eq!(printable("구슬 탈출", 2), "구슬...");
    }
}
