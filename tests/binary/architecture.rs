//! The code keeps to the rules of `docs/architecture.md`.

use std::collections::BTreeMap;

/// Each Rust file under `src`, by its path there, without its tests and comments.
fn sources() -> Vec<(String, String)> {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/src/");
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let entry = entry.unwrap();
        let path = &entry.path().to_str().unwrap()[root.len()..];
        if path.ends_with(".rs") && !path.contains("tests") && !path.ends_with("testing.rs") {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            sources.push((path.to_owned(), code.collect::<Vec<_>>().join("\n")));
        }
    }
    sources
}

/// Each module's row in the table under this heading of the page, from the top.
fn rows(heading: &str) -> BTreeMap<&'static str, usize> {
    let page = include_str!("../../docs/architecture.md");
    let table = page
        .lines()
        .skip_while(|line| *line != heading)
        .skip_while(|line| !line.starts_with("| Module |"))
        .skip(2);
    let first_cells = table.map_while(|line| line.split('|').nth(1));
    let numbered = first_cells.enumerate().flat_map(|(row, cell)| {
        cell.split(',')
            .map(move |name| (name.trim().trim_matches('`'), row))
    });
    numbered.collect()
}

/// The imports, by paths that begin with `root`, that a file of this half may not make.
fn breaches(path: &str, code: &str, root: &str, rows: &BTreeMap<&str, usize>) -> Vec<String> {
    let module = path.split(['/', '.']).next().unwrap();
    let imports = code.split(root).skip(1).map(|rest| {
        let mut words = rest.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.next().unwrap()
    });
    imports
        .filter(|&imported| imported != module && rows.get(imported) <= Some(&rows[module]))
        .map(|imported| format!("{path} imports `{imported}`"))
        .collect()
}

#[test]
fn a_module_imports_only_those_below_it_and_few_mount_the_grader() {
    let [solver, grader] = ["## The solver", "## The grader"].map(rows);
    let mut found = Vec::new();
    for (path, code) in sources() {
        match path.strip_prefix("grader/") {
            _ if ["lib.rs", "main.rs", "grader/mod.rs"].contains(&&*path) => {}
            Some(path) => {
                // In a module's own first file, `super` is the grader.
                let is_first_file = !path.trim_end_matches("/mod.rs").contains('/');
                let root = "crate::grader::";
                let code = if is_first_file {
                    code.replace("super::", root)
                } else {
                    code
                };
                found.extend(breaches(path, &code, root, &grader));
            }
            None => found.extend(breaches(&path, &code, "crate::", &solver)),
        }
    }
    let mounts = ["cli/mod.rs", "cli/serve.rs", "server/openapi/mod.rs"];
    assert_eq!(found, mounts.map(|path| format!("{path} imports `grader`")));
}

/// `Budget::default()` is for the library's users, so the compiler cannot keep it from the crate's own code.
#[test]
fn only_a_request_or_a_command_makes_a_budget_from_nothing() {
    let mut makers = Vec::new();
    for (path, code) in sources() {
        let unbounded = ["Budget::default", "Options::default", "Options::within"];
        makers.extend(
            unbounded
                .iter()
                .any(|call| code.replace("FileOptions", "").contains(call))
                .then_some(path),
        );
    }
    assert_eq!(makers, ["api/resources/budget.rs", "cli/budget.rs"]);
}
