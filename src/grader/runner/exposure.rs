//! Finds private files that lie where the sandbox lets programs read.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::text::printable_path;

#[derive(Debug, thiserror::Error)]
#[error(
    "programs could read {}, since they may read all of {}; move it elsewhere",
    printable_path(private),
    printable_path(readable)
)]
pub struct Exposure {
    private: PathBuf,
    readable: PathBuf,
}

/// The folder for temporary files is always private, since other programs are built there.
pub fn check_hidden(private: &[&Path], readable: &BTreeSet<OsString>) -> Result<(), Exposure> {
    let readable: Vec<_> = readable.iter().flat_map(std::fs::canonicalize).collect();
    let scratch = std::env::temp_dir();
    for &private in private.iter().chain([&&*scratch]) {
        let real = real_place(private);
        if let Some(readable) = readable.iter().find(|folder| real.starts_with(folder)) {
            return Err(Exposure {
                private: private.to_owned(),
                readable: readable.clone(),
            });
        }
    }
    Ok(())
}

/// With links followed. For what is yet to be made, that of the nearest folder above it.
fn real_place(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = path.ancestors().find_map(|place| place.canonicalize().ok());
    real.unwrap_or_default()
}
