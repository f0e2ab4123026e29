//! Makes once what the builds of many students share: C++'s precompiled `bits/stdc++.h`, and Go's library.
//!
//! Each is made by the confined compiler from a source of ours, in a scratch folder that no submission
//! can write to. It lasts as long as this process does.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use walkdir::WalkDir;

use super::supervisor_handle::SupervisorHandle;
use crate::grader::program::{Family, Language, Source};
use crate::solver::Budget;

pub const HEADER: &str = "bits/stdc++.h";
/// Where `go build` keeps its cache, under its home.
const GO_CACHE: &str = ".cache/go-build";
const GO_IMPORTS: &str = r#"package main
import (_ "bufio"; _ "container/list"; _ "fmt"; _ "math"; _ "os"; _ "sort"; _ "strconv"; _ "strings")
func main() {}"#;

/// A header takes 100 to 150 MB. The usual standard needs two, since checked builds have their own.
const MAX_ENTRIES: usize = 4;

/// What a build can take from the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shared {
    Header,
    GoLibrary,
}

impl Shared {
    pub fn of(source: &Source, language: &Language) -> Option<Self> {
        if language.family == Family::Go {
            return Some(Self::GoLibrary);
        }
        // Any line before it, such as a `#pragma`, could change what the header means.
        let lines = source.main().squeezed_lines();
        let mut code = lines.skip_while(String::is_empty);
        let starts_with_it = code.next() == Some(format!("#include<{HEADER}>"));
        (language.family == Family::Cpp && starts_with_it).then_some(Self::Header)
    }

    /// The source that it is made of.
    pub fn source(self) -> String {
        match self {
            Self::Header => format!("#include <{HEADER}>\n"),
            Self::GoLibrary => GO_IMPORTS.to_owned(),
        }
    }
}

/// A language's id, and the mode of its compiler.
type Key = (&'static str, &'static str);

enum Entry {
    /// Another build is making it, or it cannot be made here.
    Unavailable,
    /// The supervisor removes the folder when this process ends, however it ends.
    Made {
        folder: PathBuf,
        _owner: SupervisorHandle,
    },
}

pub struct BuildCache {
    is_on: bool,
    entries: Mutex<HashMap<Key, Entry>>,
}

impl BuildCache {
    /// It must be off where nothing keeps a submission from writing to it.
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            entries: Mutex::default(),
        }
    }

    /// The folder that `make` has filled. No build waits for another to make it: it goes without.
    pub fn folder(
        &self,
        key: Key,
        budget: &Budget,
        make: impl FnOnce(&mut SupervisorHandle) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let mut entries = self.entries.lock();
        match entries.get(&key) {
            Some(Entry::Made { folder, .. }) => return Some(folder.clone()),
            None if self.is_on && entries.len() < MAX_ENTRIES => {
                entries.insert(key, Entry::Unavailable)
            }
            _ => return None,
        };
        drop(entries);

        let mut owner = SupervisorHandle::open(budget).ok()?;
        let Some(folder) = make(&mut owner) else {
            if budget.check(0).is_err() {
                self.entries.lock().remove(&key);
            }
            return None;
        };
        // It outlives the request that has made it.
        owner.budget = Budget::NO_SEARCH;
        let made = Entry::Made {
            folder: folder.clone(),
            _owner: owner,
        };
        self.entries.lock().insert(key, made);
        Some(folder)
    }
}

/// Go writes to its cache, so each build gets a copy in its own folder.
pub fn copy_go_library(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from.join(GO_CACHE)) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
