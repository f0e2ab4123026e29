//! Makes every mutant of a C++ source that differs from it in one token or one statement.

/// A token may become any other of its set.
const SETS: &[&[&str]] = &[
    &["<", "<=", ">"],
    &[">", ">=", "<"],
    &["==", "!="],
    &["&&", "||"],
    &["+", "-"],
    &["*", "+"],
    &["+=", "-=", "="],
    &["++", "--"],
    &["true", "false"],
    &["continue", "break"],
    &["'#'", "'O'", "'.'"],
    &["'R'", "'B'"],
];

/// The parts of names that are easily taken for each other.
const CONFUSED: [[&str; 2]; 7] = [
    ["red", "blue"],
    ["row", "col"],
    ["rows", "cols"],
    ["head", "tail"],
    ["one", "other"],
    ["up", "down"],
    ["left", "right"],
];

pub struct Mutant {
    pub source: String,
    /// The line as it now stands.
    pub change: String,
}

/// The original comes first.
pub fn mutants(source: &str) -> Vec<Mutant> {
    let lines: Vec<_> = source
        .lines()
        .filter(|line| !line.starts_with(['#', '/']))
        .collect();
    let mut mutants = vec![Mutant {
        source: lines.join("\n"),
        change: "none".to_owned(),
    }];

    // What is not indented only declares.
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.starts_with(' '))
    {
        for changed in changed_lines(line) {
            let source = [&lines[..index], &[changed.as_str()], &lines[index + 1..]].concat();
            mutants.push(Mutant {
                source: source.join("\n"),
                change: changed.trim().to_owned(),
            });
        }
    }
    mutants
}

fn changed_lines(line: &str) -> Vec<String> {
    let tokens = tokens(line);
    let mut lines = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        for other in replacements(token) {
            lines.push(
                [&tokens[..index], &[other.as_str()], &tokens[index + 1..]]
                    .concat()
                    .concat(),
            );
        }
    }
    if line.ends_with(';') && !line.contains("return {-1") {
        lines.push(format!("; // {}", line.trim()));
    }
    lines.sort();
    lines.dedup();
    lines
}

fn replacements(token: &str) -> Vec<String> {
    if let Ok(number) = token.parse::<i32>() {
        return vec![format!("({})", number - 1), (number + 1).to_string()];
    }
    if token == "!" {
        return vec![String::new()];
    }
    if token == "limit" {
        return vec!["(limit - 1)".to_owned(), "(limit + 1)".to_owned()];
    }

    let sets = SETS.iter().filter(|set| set.contains(&token));
    let mut others: Vec<_> = sets
        .flat_map(|set| set.iter().map(|other| (*other).to_owned()))
        .collect();
    for [one, other] in CONFUSED
        .into_iter()
        .flat_map(|[one, other]| [[one, other], [other, one]])
    {
        let parts = token
            .split('_')
            .map(|part| if part == one { other } else { part });
        others.push(parts.collect::<Vec<_>>().join("_"));
    }
    others.extend(token.strip_prefix("next_").map(str::to_owned));
    others.retain(|other| other != token);
    others
}

fn tokens(mut line: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while !line.is_empty() {
        let is_pair = ["<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "++", "--"]
            .iter()
            .any(|pair| line.starts_with(pair));
        let length = match line.find(|c| !is_word(c)).unwrap_or(line.len()) {
            0 if line.starts_with('\'') => 3,
            0 if is_pair => 2,
            0 => 1,
            word => word,
        };
        tokens.push(&line[..length]);
        line = &line[length..];
    }
    tokens
}
