//! Reads a file's name for clues, such as the number of a problem.

use unicode_normalization::UnicodeNormalization;

use crate::runner::{LANGUAGES, Language};
use crate::text::{Region, decode};

const ARCHIVE_EXTENSIONS: [&str; 3] = [".zip", ".tar.gz", ".tgz"];

/// What package managers and build tools leave in a project.
const GENERATED_FOLDERS: [&str; 8] = [
    "/CMakeFiles/",
    "/node_modules/",
    "/obj/Debug/",
    "/obj/Release/",
    "/site-packages/",
    "/target/debug/",
    "/target/release/",
    "/venv/",
];

/// A file's name as its owner saw it: Korean Windows writes CP949, and macOS takes Hangul apart.
pub fn name_of(bytes: &[u8]) -> String {
    decode(bytes, Region::Korea).nfc().collect()
}

pub fn is_hidden(part: &str) -> bool {
    part.starts_with('.') || part == "__MACOSX"
}

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

pub fn is_archive(name: &str) -> bool {
    without_archive_extension(name) != name
}

pub fn without_archive_extension(name: &str) -> &str {
    let lowercase = name.to_ascii_lowercase();
    let stem = ARCHIVE_EXTENSIONS
        .iter()
        .find_map(|extension| lowercase.strip_suffix(extension));
    &name[..stem.map_or(name.len(), str::len)]
}

pub fn is_source(name: &str) -> bool {
    Language::of_file(name).is_some()
}

/// A source or a header.
pub fn is_code(name: &str) -> bool {
    is_source(name) || LANGUAGES.iter().any(|language| language.has_header(name))
}

/// The outermost folder of a tool's making that the file lies in.
pub fn generated_folder(path: &str) -> Option<&str> {
    let rooted = format!("/{path}");
    let ends = GENERATED_FOLDERS
        .iter()
        .filter_map(|folder| Some(rooted.find(folder)? + folder.len()));
    // Less the slash that was added, and the one at the end.
    Some(&path[..ends.min()? - 2])
}

pub fn is_generated(path: &str) -> bool {
    generated_folder(path).is_some()
}
