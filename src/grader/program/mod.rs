//! What can be graded: the languages, a student's sources, and the programs among them. Nothing here
//! starts a process.

mod candidates;
mod language;
mod source;
pub mod tool;

pub use candidates::{Candidates, NotRunReason, Program};
pub use language::{BASE_MEMORY_MB, BASE_TIME_MS, Family, LANGUAGES, Language, Naming};
pub use source::{MAX_SOURCE_BYTES, Place, Source, SourceFile};
