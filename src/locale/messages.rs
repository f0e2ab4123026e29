//! The sentences of one Fluent file.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::Locale;

pub struct Messages(FluentBundle<FluentResource>);

impl Messages {
    /// An entry that does not parse is left out.
    pub fn parse(source: &str, locale: Locale) -> Self {
        let resource =
            FluentResource::try_new(source.to_owned()).unwrap_or_else(|(parsed, _)| parsed);
        let mut bundle = FluentBundle::new_concurrent(locale.tag().parse().into_iter().collect());
        // The marks that isolate right-to-left text would show as junk in a terminal.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Self(bundle)
    }

    /// `None` if there is no such sentence, or it needs a variable that is not given.
    pub fn format(&self, key: &str, arguments: &FluentArgs<'_>) -> Option<String> {
        let pattern = self.0.get_message(key)?.value()?;
        let mut errors = Vec::new();
        let sentence = self.0.format_pattern(pattern, Some(arguments), &mut errors);
        errors.is_empty().then(|| sentence.into_owned())
    }
}
