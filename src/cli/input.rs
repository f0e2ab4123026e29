//! Opens the FILE argument of a command, which is stdin if it is `-` or left out.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::text::printable_path;

#[derive(clap::Args)]
pub struct Input {
    /// The file to read; stdin if it is left out or `-`
    file: Option<PathBuf>,
}

impl Input {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| *path != "-")
    }

    pub fn name(&self) -> String {
        self.path()
            .map_or_else(|| "stdin".to_owned(), printable_path)
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>, Failure> {
        match self.path() {
            Some(path) => Ok(Box::new(
                File::open(path).map_err(|error| self.unreadable(&error))?,
            )),
            None => Ok(Box::new(io::stdin())),
        }
    }

    pub fn unreadable(&self, error: &io::Error) -> Failure {
        Failure::new(format_args!("cannot read {}: {error}", self.name()))
    }
}
