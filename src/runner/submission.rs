//! Finds the submissions that the arguments name.

use std::ffi::OsString;
use std::io;
use std::path::{self, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::printable::printable_path;

pub struct Submission {
    pub name: String,
    pub(super) source: Source,
}

pub(super) enum Source {
    File(PathBuf),
    Command(Vec<OsString>),
}

impl Submission {
    /// Every file but the hidden ones. Names are relative to the folder if that is the only path, and else
    /// as given, so that no two are the same.
    pub fn find_all(paths: &[PathBuf]) -> Result<Vec<Self>, String> {
        let mut found = Vec::new();
        for root in paths {
            let is_visible = |entry: &DirEntry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            };
            for entry in WalkDir::new(root)
                .follow_links(true)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_visible)
            {
                let path = match entry {
                    Ok(entry) if entry.file_type().is_dir() => continue,
                    Ok(entry) => entry.into_path(),
                    Err(error) if error.depth() == 0 => {
                        return Err(format!(
                            "cannot read {}: {}",
                            printable_path(root),
                            io::Error::from(error).kind()
                        ));
                    }
                    // One student's broken link is reported as that student's, and stops nobody else.
                    Err(error) => error.path().unwrap_or(root).to_owned(),
                };
                let relative = path
                    .strip_prefix(root)
                    .ok()
                    .filter(|rest| paths.len() == 1 && *rest != "");
                let name = relative.unwrap_or(&path).to_string_lossy().into_owned();
                found.push(Self {
                    name,
                    source: Source::File(absolute(&path)),
                });
            }
        }
        if found.is_empty() {
            Err("there are no files to grade".to_owned())
        } else {
            Ok(found)
        }
    }

    /// It will run in a scratch directory, so the words that name files here are made absolute.
    pub fn command(words: &[OsString]) -> Self {
        let resolved = words.iter().enumerate().map(|(index, word)| {
            let is_found_on_path = index == 0 && !word.as_encoded_bytes().contains(&b'/');
            if !is_found_on_path && Path::new(word).exists() {
                absolute(word.as_ref()).into()
            } else {
                word.clone()
            }
        });
        Self {
            name: words.join(" ".as_ref()).to_string_lossy().into_owned(),
            source: Source::Command(resolved.collect()),
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
