//! What Java needs beyond a compiler: a file named for its class, and a class to start.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// A public class must be in a file of its own name, and only a parser can tell what that is.
pub fn file_wanted_in(complaint: &str) -> Option<&str> {
    let file = complaint
        .split_once("should be declared in a file named ")?
        .1
        .lines()
        .next()?;
    let is_identifier = file
        .strip_suffix(".java")?
        .chars()
        .all(|c| c.is_alphanumeric() || "_$".contains(c));
    is_identifier.then_some(file)
}

/// The compiled class that has a main method; of several, the one called `Main`.
pub fn main_class(folder: &Path) -> Option<String> {
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let classes = files
        .filter(|file| has_main(file.path()))
        .filter_map(|file| class_name(file.path(), folder));
    classes.min_by_key(|name| name.rsplit('.').next() != Some("Main"))
}

/// Whether the method's name and its type are among the file's constants.
fn has_main(file: &Path) -> bool {
    let class = fs::read(file).unwrap_or_default();
    ["\0\x04main", "([Ljava/lang/String;)V"]
        .iter()
        .all(|constant| memchr::memmem::find(&class, constant.as_bytes()).is_some())
}

fn class_name(file: &Path, folder: &Path) -> Option<String> {
    let relative = file.strip_prefix(folder).ok()?.to_str()?;
    Some(relative.strip_suffix(".class")?.replace('/', "."))
}
