//! Pieces of messages: other people's text made safe, and counts.

/// At most `max_chars` characters of `text`, with invisible ones escaped and `...` where it was cut.
pub fn printable(text: &str, max_chars: usize) -> String {
    let mut shown = String::new();
    let mut chars = text.chars();
    for c in chars.by_ref().take(max_chars) {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    if chars.next().is_some() {
        shown.push_str("...");
    }
    shown
}

/// The same for text of several lines, of which at most `max_lines` are kept.
pub fn printable_lines(text: &str, max_lines: usize) -> String {
    let mut lines: Vec<_> = text
        .lines()
        .take(max_lines)
        .map(|line| printable(line, 300))
        .collect();
    lines.extend(text.lines().nth(max_lines).map(|_| "...".to_owned()));
    lines.join("\n")
}

pub fn printable_path(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy(), usize::MAX)
}

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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
