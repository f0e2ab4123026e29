//! Flags that several commands share.

use clap::builder::RangedU64ValueParser;

use crate::fields::MAX_WHOLE;
use crate::locale::Locale;

#[derive(clap::Args)]
pub struct Lang {
    /// The language of sentences for people [default: by LC_ALL, LC_MESSAGES or LANG]
    #[arg(long, value_enum)]
    lang: Option<Locale>,
}

impl Lang {
    pub fn locale(&self) -> Locale {
        self.lang.or_else(system_locale).unwrap_or_default()
    }
}

/// As POSIX has it, the first of these that is set decides.
fn system_locale() -> Option<Locale> {
    let mut values = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .flat_map(std::env::var);
    Locale::of_tag(&values.find(|value| !value.is_empty())?)
}

/// The numbers that the HTTP API takes too.
pub fn whole(least: u64) -> RangedU64ValueParser {
    clap::value_parser!(u64).range(least..=MAX_WHOLE)
}
