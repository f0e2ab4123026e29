//! The text of a problem, from `en.ftl` and `ko.ftl`. The playground reads the same two files.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use crate::judge::{Problem, ProblemSpec};
use crate::locale::Locale;

pub fn source(locale: Locale) -> &'static str {
    match locale {
        Locale::English => include_str!("en.ftl"),
        Locale::Korean => include_str!("ko.ftl"),
    }
}

pub struct Rules {
    bundle: FluentBundle<FluentResource>,
    problem: ProblemSpec,
}

impl Rules {
    pub fn of(problem: ProblemSpec, locale: Locale) -> Self {
        let resource =
            FluentResource::try_new(source(locale).to_owned()).unwrap_or_else(|(parsed, _)| parsed);
        let mut bundle = FluentBundle::new(locale.tag().parse().into_iter().collect());
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Self { bundle, problem }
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

        let pattern = self
            .bundle
            .get_message(key)
            .and_then(|message| message.value());
        let format = |pattern| {
            self.bundle
                .format_pattern(pattern, Some(&arguments), &mut Vec::new())
        };
        pattern.map_or(key.into(), format).into_owned()
    }
}
