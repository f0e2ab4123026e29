//! Looks sentences up in `ko.ftl`, which is parsed when the first is asked for.

use std::sync::LazyLock;

use super::{Locale, Messages, Variables};

const SOURCE: &str = include_str!("ko.ftl");

static MESSAGES: LazyLock<Messages> = LazyLock::new(|| Messages::parse(SOURCE, Locale::Korean));

pub fn translate(key: &str, variables: Variables) -> Option<String> {
    MESSAGES.format(key, &variables.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::judge::mistakes::CATALOGUE;

    /// The key and the English of every sentence in the source.
    fn sentences() -> Vec<(String, &'static str)> {
        let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"));
        let mut sentences = Vec::new();
        for file in files.into_iter().flatten() {
            if file.file_name() != "wording.rs" {
                continue;
            }
            let source = std::fs::read_to_string(file.path()).unwrap();
            for call in source.replace("\\\"", "'").leak().split("say!(").skip(1) {
                let mut literals = call.split('"').skip(1).step_by(2);
                let key = literals.next().unwrap().to_owned();
                sentences.push((key, literals.next().unwrap()));
            }
        }
        for mistake in CATALOGUE.iter() {
            sentences.push((format!("mistake-{}", mistake.id()), ""));
        }
        sentences
    }

    #[test]
    fn every_sentence_is_translated_with_all_its_variables() {
        let mut keys = BTreeSet::new();
        for (key, english) in sentences() {
            let openings = english.split('{').skip(1);
            let names: Vec<_> = openings
                .flat_map(|rest| rest.split(['}', ':']).next())
                .collect();
            let variables = names
                .iter()
                .map(|&name| (name, format!("<{name}>")))
                .collect();

            let korean =
                translate(&key, variables).unwrap_or_else(|| panic!("no Korean for {key}"));
            for name in names {
                assert!(korean.contains(&format!("<{name}>")), "{key} lacks {name}");
            }
            keys.insert(key);
        }

        let entries = SOURCE.lines().filter_map(|line| line.split_once(" = "));
        let translated: BTreeSet<_> = entries.map(|(key, _)| key.to_owned()).collect();
        assert_eq!(translated, keys);
    }
}
