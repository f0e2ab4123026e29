//! The text of a problem, from `en.ftl` and `ko.ftl`. The playground reads the same two files.

use fluent_bundle::FluentArgs;

use crate::judge::{Problem, ProblemSpec};
use crate::locale::{Locale, Messages};

pub fn source(locale: Locale) -> &'static str {
    match locale {
        Locale::English => include_str!("en.ftl"),
        Locale::Korean => include_str!("ko.ftl"),
    }
}

pub struct Statement {
    messages: Messages,
    problem: ProblemSpec,
}

impl Statement {
    pub fn of(problem: ProblemSpec, locale: Locale) -> Self {
        Self {
            messages: Messages::parse(source(locale), locale),
            problem,
        }
    }

    pub fn text(&self, key: &str) -> String {
        self.text_with(key, &[])
    }

    pub fn text_with(&self, key: &str, variables: &[(&'static str, String)]) -> String {
        let form = match (self.problem.base, self.problem.max_moves) {
            (_, None) => "unlimited",
            (Problem::Escape, _) => "escape",
            (Problem::Path, _) => "path",
            (Problem::Minimum | Problem::Unlimited, _) => "minimum",
        };
        let mut arguments: FluentArgs<'_> = variables.iter().cloned().collect();
        arguments.set("form", form);
        arguments.set("limit", self.problem.max_moves);
        arguments.set("side", self.problem.max_side);

        self.messages
            .format(key, &arguments)
            .unwrap_or_else(|| key.to_owned())
    }
}
