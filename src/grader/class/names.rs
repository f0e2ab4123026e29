//! Reads a file's name for clues, such as the number of a problem.

use unicode_normalization::UnicodeNormalization;

use crate::grader::program::{LANGUAGES, Language};
use crate::text::{Region, decode};

const ARCHIVE_EXTENSIONS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];

/// What may hold a solution, in a form that we do not open.
const UNOPENED_EXTENSIONS: [&str; 13] = [
    ".rar", ".7z", ".tar.xz", ".tar.bz2", ".tar.zst", ".txz", ".tbz2", ".xz", ".bz2", ".gz",
    ".alz", ".egg", ".ipynb",
];

/// What lies beside sources, and is no program in any language.
const DOCUMENT_EXTENSIONS: [&str; 19] = [
    ".txt", ".md", ".pdf", ".doc", ".docx", ".hwp", ".hwpx", ".html", ".png", ".jpg", ".csv",
    ".xlsx", ".json", ".toml", ".yaml", ".yml", ".in", ".ans", ".log",
];
const DOCUMENT_NAMES: [&str; 3] = ["readme", "license", "makefile"];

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
    extension_among(name, &ARCHIVE_EXTENSIONS).is_some()
}

/// Why we cannot look into a file that may hold a solution.
pub fn why_unopened(name: &str) -> Option<String> {
    let extension = extension_among(name, &UNOPENED_EXTENSIONS).filter(|_| !is_archive(name))?;
    Some(format!(
        "we do not open {extension} files; hand in the source itself, a .zip or a .tar.gz"
    ))
}

pub fn without_archive_extension(name: &str) -> &str {
    let extension =
        extension_among(name, &ARCHIVE_EXTENSIONS).or(extension_among(name, &UNOPENED_EXTENSIONS));
    &name[..name.len() - extension.map_or(0, str::len)]
}

fn extension_among(name: &str, extensions: &[&'static str]) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    extensions
        .iter()
        .copied()
        .find(|extension| name.ends_with(extension))
}

/// A header or a document, which is nobody's submission by itself.
pub fn is_accessory(path: &str) -> bool {
    let name = path
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let is_document =
        DOCUMENT_NAMES.contains(&&*name) || extension_among(&name, &DOCUMENT_EXTENSIONS).is_some();
    !is_source(&name) && (is_code(&name) || is_document)
}

pub fn is_source(name: &str) -> bool {
    Language::of_file(name).is_some()
}

/// A file that may be a source all the same, such as `solution`.
pub fn lacks_extension(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    !name.contains('.') && !is_accessory(name)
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
