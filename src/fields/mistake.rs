//! A mistake, as a reply names it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::judge::Mistake;
use crate::locale::Locale;

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[schema(as = Mistake)]
pub struct MistakeView {
    /// Such as `visited_red_only`. Later releases may add more.
    pub id: String,
    pub description: String,
}

impl MistakeView {
    pub fn list<'a>(
        mistakes: impl IntoIterator<Item = &'a Mistake>,
        max_moves: Option<u64>,
        locale: Locale,
    ) -> Vec<Self> {
        let view = |mistake: &Mistake| Self {
            id: mistake.id().to_owned(),
            description: mistake.sentence(max_moves, locale),
        };
        mistakes.into_iter().map(view).collect()
    }
}
