//! Classifies one line of text as a size header, a row, a blank or something else, without looking at
//! other lines.

/// A line with its indentation and its `//`, `*` or `>` prefixes taken off.
pub(super) enum Line<'a> {
    Blank,
    /// The size, and any cells that follow it on the same line.
    Header(Header, &'a str),
    Row(&'a str),
    /// A title, fence or answer, unless it turns out to stand between two rows.
    Other(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub rows: usize,
    pub cols: usize,
    /// Written as `# 5 7`, so the rows may have that prefix too.
    pub commented: bool,
}

impl<'a> Line<'a> {
    pub fn without_prefix(line: &str) -> &str {
        let text = line.trim_start_matches(|c| is_space(c) || matches!(c, '/' | '*' | '>'));
        text.trim_end_matches(is_space)
    }

    pub fn of_text(line: &'a str) -> Self {
        let text = Self::without_prefix(line);
        if text.is_empty() {
            Self::Blank
        } else if let Some((header, rest)) = header(text) {
            Self::Header(header, rest)
        } else if is_row(text) {
            Self::Row(text)
        } else {
            Self::Other(text)
        }
    }

    /// In a list of rows, one made only of cells was meant as a row even if it has no wall.
    pub fn of_list(item: &'a str) -> Self {
        match Self::of_text(item) {
            Self::Other(text) if text.len() >= 3 && text.chars().all(|c| cell(c).is_some()) => {
                Self::Row(text)
            }
            line => line,
        }
    }
}

/// White space, and the invisible characters that editors and web pages leave behind.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{2060}' | '\u{1A}')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_space).filter(|word| !word.is_empty())
}

pub(super) fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !is_space(c))
}

/// The standard spelling of a cell.
pub(super) fn cell(symbol: char) -> Option<char> {
    match symbol {
        '#' | '.' => Some(symbol),
        'R' | 'r' => Some('R'),
        'B' | 'b' => Some('B'),
        'O' | 'o' | '0' => Some('O'),
        _ => None,
    }
}

fn header(text: &str) -> Option<(Header, &str)> {
    let uncommented = text.strip_prefix('#');
    let (rows, rest) = number(uncommented.unwrap_or(text))?;
    let (cols, rest) = number(rest)?;
    let header = Header {
        rows,
        cols,
        commented: uncommented.is_some(),
    };
    (rest.is_empty() || is_row(rest)).then_some((header, rest))
}

fn number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start_matches(is_space);
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    if length == 0 {
        return None;
    }
    let (digits, rest) = text.split_at(length);
    let value = digits.parse().unwrap_or(usize::MAX);
    Some((value, rest.trim_start_matches(is_space)))
}

pub(super) fn is_row(text: &str) -> bool {
    let cells = text.chars().filter(|&c| cell(c).is_some()).count();
    text.contains('#') && text != "#" && 2 * cells > symbols(text).count() && !is_heading(text)
}

/// `### Board` is mostly cells by count, so headings are told by their shape.
fn is_heading(text: &str) -> bool {
    let title = text.trim_start_matches('#');
    let is_prose = |word: &str| {
        !word.contains('#') && word.chars().count() > 1 && word.chars().any(|c| cell(c).is_none())
    };
    title.starts_with(is_space)
        && (!title.contains('#') || words(title).next().is_some_and(is_prose))
}
