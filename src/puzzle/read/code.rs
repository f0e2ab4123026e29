//! Takes a board's lines out of one line of source code: literals, lists, escapes and remarks.
//!
//! It needs no knowledge of any one language, and none of the lines around.

use super::line::{Line, cell, is_row, is_space, words};

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// What a word processor or a blog makes of those. WordPress has primes after a digit.
const CURLY_DOUBLE_QUOTES: [char; 4] = ['“', '”', '„', '″'];
const CURLY_SINGLE_QUOTES: [char; 4] = ['‘', '’', '‚', '′'];
const REMARK_MARKS: [&str; 9] = ["//", "/*", "<-", "<=", "->", "=>", "--", "←", "→"];
/// Markdown has no deeper heading, so more walls than this before some words are a row.
const MAX_HEADING_MARKS: usize = 6;

/// The lines that this one stands for, or `None` if it is to be read as it is.
pub(super) fn lines_in(line: &str) -> Option<Vec<String>> {
    let text = Line::without_prefix(line);
    if text.chars().all(|c| cell(c).is_some() || is_space(c)) {
        return None;
    }
    if text.contains(CURLY_DOUBLE_QUOTES) || text.contains(CURLY_SINGLE_QUOTES) {
        let straight = line
            .replace(CURLY_DOUBLE_QUOTES, "\"")
            .replace(CURLY_SINGLE_QUOTES, "'");
        return lines_in(&straight);
    }
    if text.contains(['[', ']', '{', '}']) && is_punctuation(text) {
        return Some(Vec::new());
    }
    if let Some(row) = before_remark(text) {
        return Some(vec![row.to_owned()]);
    }

    if let Some((before, after)) = text.split_once(QUOTES) {
        // The end of a literal that began on an earlier line, as in `#######"""`.
        let before = before.trim_end_matches(')');
        let lines = unescaped(before);
        if before.starts_with('#') && holds_a_board(&lines) {
            return (!is_row(after)).then_some(lines);
        }
        return from_literals(text);
    }
    if text.contains("\\n") || text.ends_with('\\') {
        return Some(unescaped(text)).filter(|lines| holds_a_board(lines));
    }
    from_bare_list(text)
}

fn is_punctuation(text: &str) -> bool {
    text.chars().all(|c| is_space(c) || "[]{}(),;+".contains(c))
}

fn holds_a_board(lines: &[String]) -> bool {
    lines.iter().any(|line| match Line::of_text(line) {
        Line::Header(..) => true,
        Line::Row(row) => row.len() >= 3,
        Line::Blank | Line::Other(_) => false,
    })
}

/// A whole row, if a remark follows it.
fn before_remark(text: &str) -> Option<&str> {
    let is_whole =
        |row: &&str| row.len() >= 3 && row.starts_with('#') && row.ends_with('#') && is_row(row);

    let marked = REMARK_MARKS.iter().filter_map(|mark| text.find(mark)).min();
    if let Some(place) = marked {
        let before = text[..place].trim_end_matches(is_space);
        let is_header = matches!(Line::of_text(before), Line::Header(_, ""));
        if is_header || (is_whole(&before) && !is_row(&text[place..])) {
            return Some(before);
        }
    }

    let (row, rest) = text.split_once(is_space)?;
    let remark = rest.trim_start_matches(is_space);
    let remark = remark.strip_prefix("# ").unwrap_or(remark);
    let is_prose =
        !remark.contains('#') && words(remark).any(|word| word.chars().any(|c| cell(c).is_none()));
    let is_heading = row.len() <= MAX_HEADING_MARKS && row.chars().all(|c| c == '#');
    Some(row).filter(|row| is_whole(row) && is_prose && !is_heading)
}

/// A literal's text, and the code between it and the one before.
struct Item<'a> {
    glue: &'a str,
    text: &'a str,
}

fn from_literals(mut code: &str) -> Option<Vec<String>> {
    let mut items = Vec::new();
    while let Some(start) = code.find(QUOTES) {
        let glue = &code[..start];
        if glue.contains("//") || (!items.is_empty() && glue.contains('#')) {
            break;
        }
        let is_triple = code[start..].starts_with(&code[start..=start].repeat(3));
        let quote = &code[start..start + if is_triple { 3 } else { 1 }];
        let inside = &code[start + quote.len()..];
        // One that does not end here goes on in the next lines.
        let (text, rest) = inside.split_once(quote).unwrap_or((inside, ""));

        // C++ has brackets within a raw literal's quotes.
        let text = match text.strip_prefix('(') {
            Some(raw) if glue.ends_with('R') => raw.trim_end_matches(')'),
            _ => text,
        };
        items.push(Item { glue, text });
        code = rest;
    }

    // A stray quote in a row must not cut it in two.
    if items
        .first()
        .is_some_and(|item| is_row(item.glue) && item.glue.starts_with('#'))
    {
        return None;
    }
    let stands_alone =
        matches!(&items[..], [only] if is_punctuation(only.glue) && is_punctuation(code));
    from_items(&items).or_else(|| stands_alone.then(|| unescaped(items[0].text)))
}

/// `[#, R, ., #]`, `#,R,.,#` or `[#####, #ROB#, #####]`, as programs print lists.
fn from_bare_list(text: &str) -> Option<Vec<String>> {
    let is_separator = |c: char| "[]{},".contains(c);
    let mut items = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c| !is_separator(c) && !is_space(c)) {
        let end = rest[start..]
            .find(is_separator)
            .map_or(rest.len(), |length| start + length);
        items.push(Item {
            glue: &rest[..start],
            text: rest[start..end].trim_end_matches(is_space),
        });
        rest = &rest[end..];
    }

    // Without brackets, a comma within a row is more likely a slip for a full stop.
    let is_list = text.starts_with(['[', '{'])
        || are_cells(&items)
        || (items.len() == 1 && text.ends_with(','));
    from_items(&items).filter(|_| is_list)
}

fn are_cells(items: &[Item<'_>]) -> bool {
    let is_cell = |item: &Item<'_>| item.text.chars().count() <= 1;
    items.len() >= 3
        && items.iter().all(is_cell)
        && items[1..].iter().all(|item| is_punctuation(item.glue))
}

/// From the first item that holds part of a board to the last. None between them is left out.
fn from_items(items: &[Item<'_>]) -> Option<Vec<String>> {
    if are_cells(items) {
        let rows = items.chunk_by(|_, next| !next.glue.contains([']', '}', ')']));
        let rows: Vec<String> = rows
            .map(|cells| cells.iter().map(|item| item.text).collect())
            .collect();
        return rows.iter().any(|row| row.contains('#')).then_some(rows);
    }

    let texts: Vec<_> = items.iter().map(|item| unescaped(item.text)).collect();
    let first = texts.iter().position(|lines| holds_a_board(lines))?;
    let last = texts.iter().rposition(|lines| holds_a_board(lines))?;
    Some(texts[first..=last].concat())
}

fn unescaped(text: &str) -> Vec<String> {
    let text = text
        .trim_end_matches('\\')
        .replace("\\t", " ")
        .replace("\\r", "\\n");
    text.split("\\n").map(str::to_owned).collect()
}
