//! The files of a folder or a zip, zips within it included.
//!
//! A zip is never unpacked to disk, so no name in it can lead anywhere. Only the files that may be
//! needed are read, within limits.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use crate::runner::{LANGUAGES, MAX_SOURCE_BYTES};
use crate::text::{Region, decode};

pub const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

/// A download, a student's zip in it, and one more that the student put in that.
const MAX_ZIP_DEPTH: usize = 3;
const MAX_ZIP_ENTRIES: usize = 100_000;
const MAX_INNER_ZIP_BYTES: u64 = 32 << 20;
/// What all the sources in zips may unpack to, and those of one inner zip.
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
const MAX_INNER_UNPACKED_BYTES: u64 = 2 << 20;

#[derive(Clone)]
pub struct Entry {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    OnDisk(PathBuf),
    Unpacked(Vec<u8>),
    /// In a zip, and of no kind that we read.
    Unread,
    /// It could point to the teacher's files, so it is not followed.
    Link,
    /// Why it could not be read.
    Unreadable(String),
}

impl Content {
    /// Its path, if it is a file on disk that may be run.
    pub fn executable(&self) -> Option<&Path> {
        let Self::OnDisk(path) = self else {
            return None;
        };
        let file = fs::metadata(path).ok()?;
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&file) & 0o111 == 0 {
            return None;
        }
        file.is_file().then_some(path)
    }
    pub fn text(&self) -> io::Result<String> {
        match self {
            Self::OnDisk(path) if !fs::metadata(path)?.is_file() => {
                Err(io::Error::other("it is not a file"))
            }
            Self::OnDisk(path) => Ok(decode(
                &read_at_most(File::open(path)?, MAX_SOURCE_BYTES)?,
                Region::Korea,
            )
            .into_owned()),
            Self::Unpacked(bytes) => Ok(decode(bytes, Region::Korea).into_owned()),
            Self::Unreadable(cause) => Err(io::Error::other(cause.clone())),
            Self::Unread | Self::Link => Err(io::Error::other("it is not a source file")),
        }
    }
}

fn read_at_most(source: impl Read, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

pub fn is_code(name: &str) -> bool {
    LANGUAGES
        .iter()
        .any(|language| language.fits(name) || language.has_header(name))
}

/// A file's name as its owner saw it: Korean Windows writes CP949, and macOS takes Hangul apart.
pub fn name_of(bytes: &[u8]) -> String {
    decode(bytes, Region::Korea).nfc().collect()
}

fn is_hidden(part: &str) -> bool {
    part.starts_with('.') || part == "__MACOSX"
}

/// Every file but the hidden ones. With `is_plain`, links are followed and zips are not opened.
pub fn entries(root: &Path, is_plain: bool) -> io::Result<Vec<Entry>> {
    let mut listing = Listing {
        entries: Vec::new(),
        bytes_left: MAX_UNPACKED_BYTES,
    };
    if fs::metadata(root)?.is_file() && is_zip(&root.to_string_lossy()) {
        listing.add_zip(File::open(root)?, "", 1)?;
    } else {
        listing.add_folder(root, is_plain)?;
    }
    Ok(listing.entries)
}

struct Listing {
    entries: Vec<Entry>,
    bytes_left: u64,
}

impl Listing {
    fn add_folder(&mut self, root: &Path, is_plain: bool) -> io::Result<()> {
        let is_visible = |entry: &DirEntry| {
            entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
        };
        let walk = WalkDir::new(root)
            .follow_links(is_plain)
            .sort_by_file_name();

        for found in walk.into_iter().filter_entry(is_visible) {
            let (file, content) = match found {
                Ok(entry)
                    if entry.path().is_dir()
                        && (entry.depth() == 0 || !entry.file_type().is_symlink()) =>
                {
                    continue;
                }
                Ok(entry) if entry.depth() > 0 && entry.file_type().is_symlink() => {
                    (entry.into_path(), Content::Link)
                }
                Ok(entry) => {
                    let content = Content::OnDisk(std::path::absolute(entry.path())?);
                    (entry.into_path(), content)
                }
                Err(error) if error.depth() == 0 => return Err(error.into()),
                // One student's broken file is reported as that student's, and stops nobody else.
                Err(error) => {
                    let file = error.path().unwrap_or(root).to_owned();
                    (
                        file,
                        Content::Unreadable(io::Error::from(error).kind().to_string()),
                    )
                }
            };

            let parts = file.strip_prefix(root).unwrap_or(&file).iter();
            let parts: Vec<_> = parts.map(|part| name_of(part.as_encoded_bytes())).collect();
            let path = parts.join("/");
            if !is_plain && is_zip(&path) && matches!(content, Content::OnDisk(_)) && file.is_file()
            {
                self.add_inner_zip(File::open(&file), path, 2);
            } else {
                self.entries.push(Entry { path, content });
            }
        }
        Ok(())
    }

    /// It gets a small share of its own, so that one student's zip cannot use up the class's.
    fn add_inner_zip(&mut self, zip: io::Result<impl Read + Seek>, path: String, depth: usize) {
        let share = self.bytes_left.min(MAX_INNER_UNPACKED_BYTES);
        let mut inner = Self {
            entries: Vec::new(),
            bytes_left: share,
        };
        match zip.and_then(|zip| inner.add_zip(zip, &format!("{path}/"), depth)) {
            Ok(()) if !inner.entries.is_empty() => {
                self.bytes_left -= share - inner.bytes_left;
                self.entries.append(&mut inner.entries);
            }
            Ok(()) => self.entries.push(Entry {
                path,
                content: Content::Unread,
            }),
            Err(error) => self.entries.push(Entry {
                path,
                content: Content::Unreadable(error.to_string()),
            }),
        }
    }

    fn add_zip(&mut self, zip: impl Read + Seek, prefix: &str, depth: usize) -> io::Result<()> {
        let mut archive = ZipArchive::new(zip)?;
        if archive.len() > MAX_ZIP_ENTRIES / depth.pow(4) {
            return Err(io::Error::other("the zip has too many files"));
        }

        for index in 0..archive.len() {
            let header = archive.by_index_raw(index)?;
            let name = name_of(header.name_raw());
            let is_link = header.is_symlink();
            drop(header);

            let parts: Vec<_> = name
                .split(['/', '\\'])
                .filter(|part| !["", ".", ".."].contains(part))
                .collect();
            if name.ends_with(['/', '\\'])
                || parts.is_empty()
                || parts.iter().any(|part| is_hidden(part))
            {
                continue;
            }
            let path = format!("{prefix}{}", parts.join("/"));
            let mut unpack = |max_bytes| read_at_most(archive.by_index(index)?, max_bytes);

            let content = if is_link {
                Content::Link
            } else if is_zip(&path) && depth < MAX_ZIP_DEPTH {
                let zip = unpack(MAX_INNER_ZIP_BYTES / depth.pow(4) as u64);
                self.add_inner_zip(zip.map(Cursor::new), path, depth + 1);
                continue;
            } else if is_code(&path) || path.ends_with(GRADESCOPE_METADATA) {
                let unpacked = unpack(self.bytes_left.min(MAX_SOURCE_BYTES));
                self.keep(unpacked)
            } else {
                Content::Unread
            };
            self.entries.push(Entry { path, content });
        }
        Ok(())
    }

    fn keep(&mut self, unpacked: io::Result<Vec<u8>>) -> Content {
        match unpacked {
            Ok(bytes) => {
                self.bytes_left -= bytes.len() as u64;
                Content::Unpacked(bytes)
            }
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                Content::Unreadable("it unpacks to more than the limit for a zip".to_owned())
            }
            Err(error) => Content::Unreadable(error.to_string()),
        }
    }
}
