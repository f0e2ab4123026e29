//! What Java needs beyond a compiler: a file named for its class, and a class to start.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// A public class must be in a file of its own name, and only a parser can tell what that is.
pub fn file_wanted_in<'a>(complaint: &'a str, main: &Path) -> Option<&'a str> {
    let place = format!("{}:", main.to_str()?);
    let mut about_main = complaint.lines().filter(|line| line.contains(&place));
    let (_, file) =
        about_main.find_map(|line| line.split_once("should be declared in a file named "))?;
    let is_identifier = file
        .strip_suffix(".java")?
        .chars()
        .all(|c| c.is_alphanumeric() || "_$".contains(c));
    is_identifier.then_some(file)
}

/// The class from this source that has a main method; of several, the one named for the file.
pub fn main_class(classes: &Path, source: &Path) -> Option<String> {
    let source_name = source.file_name()?.to_str()?;
    let stem = source.file_stem()?.to_str()?;

    let mut candidates = Vec::new();
    for file in WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
        let class = fs::read(file.path()).unwrap_or_default();
        if !has_constant(&class, source_name) || !has_constant(&class, "main") {
            continue;
        }
        // Since Java 25 the method need not take the arguments.
        let takes_arguments = has_constant(&class, "([Ljava/lang/String;)V");
        let name = class_name(file.path(), classes)?;
        let simple_name = name.rsplit('.').next().unwrap_or_default();
        candidates.push((
            !takes_arguments,
            simple_name != stem,
            simple_name != "Main",
            name,
        ));
    }
    candidates.into_iter().min().map(|(.., name)| name)
}

/// A class file holds each name that it uses after a tag and a length.
fn has_constant(class: &[u8], text: &str) -> bool {
    let constant = [
        &[1],
        &(text.len() as u16).to_be_bytes()[..],
        text.as_bytes(),
    ]
    .concat();
    memchr::memmem::find(class, &constant).is_some()
}

fn class_name(file: &Path, folder: &Path) -> Option<String> {
    let relative = file.strip_prefix(folder).ok()?.to_str()?;
    Some(relative.strip_suffix(".class")?.replace('/', "."))
}
