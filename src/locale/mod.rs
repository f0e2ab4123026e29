//! The human language of a sentence.
//!
//! English stands in the `wording` files and is compiled in, so it costs no lookup and is always
//! there to fall back on. Korean stands in `ko.ftl`, under the same keys.

#[cfg(feature = "server")]
mod korean;
#[cfg(feature = "server")]
mod messages;

#[cfg(feature = "server")]
pub use messages::Messages;

/// Codes, ids and judge text are the same in every locale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "server", derive(clap::ValueEnum))]
pub enum Locale {
    /// English
    #[default]
    #[cfg_attr(feature = "server", value(name = "en"))]
    English,
    /// 한국어
    #[cfg(feature = "server")]
    #[value(name = "ko")]
    Korean,
}

/// The names of a sentence's variables, and their text.
pub type Variables = Vec<(&'static str, String)>;

impl Locale {
    /// `None` stands for the English.
    #[cfg_attr(
        not(feature = "server"),
        expect(unused_variables, reason = "the library alone speaks only English")
    )]
    pub fn translate(self, key: &str, variables: impl FnOnce() -> Variables) -> Option<String> {
        match self {
            Self::English => None,
            #[cfg(feature = "server")]
            Self::Korean => korean::translate(key, variables()),
        }
    }
}

#[cfg(feature = "server")]
impl Locale {
    /// As HTML and HTTP spell it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// Reads `ko`, `ko-KR`, `ko_KR.UTF-8` and their kin.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let language = tag.trim().split(['-', '_', '.']).next()?;
        [Self::English, Self::Korean]
            .into_iter()
            .find(|locale| locale.tag().eq_ignore_ascii_case(language))
    }
}

/// A sentence: its locale, its key in `ko.ftl`, the English, and the variables that both use.
///
/// A translation gets each variable in its `{:#}` form, in which a count has no English noun.
macro_rules! say {
    ($locale:expr, $key:literal, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        $($(let $name = $value;)?)*
        let variables = || vec![$((stringify!($name), format!("{:#}", $name))),*];
        $locale
            .translate($key, variables)
            .unwrap_or_else(|| std::fmt::format(format_args!($english)))
    }};
}

pub(crate) use say;
