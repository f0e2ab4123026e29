//! The files of a folder or an archive.
//!
//! A download is read twice: once for its names, and then, when it is known whose each file is, for
//! the code in its archives. So only what is needed is unpacked, each student's within a limit of
//! their own.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Member};
use super::names::{is_archive, is_generated, is_hidden, name_of};
use crate::grader::program::MAX_SOURCE_BYTES;
use crate::text::{Region, decode, read_within};

/// For all of one student's code.
pub const MAX_STUDENT_BYTES: u64 = MAX_SOURCE_BYTES;

#[derive(Clone)]
pub struct Entry {
    /// Relative, with `/` between its parts.
    pub path: String,
    /// What the student called it, if the system that they handed it in to may have renamed it.
    pub original_path: Option<String>,
    pub content: Content,
}

impl Entry {
    pub fn new(path: String, content: Content) -> Self {
        Self {
            path,
            original_path: None,
            content,
        }
    }
}

#[derive(Clone)]
pub enum Content {
    OnDisk(PathBuf),
    /// In an archive. It is known by its number among the packed files, since two may have one name.
    Packed(usize),
    Unpacked(Vec<u8>),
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
        (file.is_file() && is_a_program(path)).then_some(path)
    }

    pub fn text(&self, max_bytes: u64) -> io::Result<String> {
        let bytes = match self {
            Self::OnDisk(path) if fs::metadata(path)?.is_file() => read_within(path, max_bytes)?,
            Self::Unpacked(bytes) if bytes.len() as u64 <= max_bytes => bytes.clone(),
            Self::Unpacked(_) => return Err(io::ErrorKind::FileTooLarge.into()),
            Self::Unreadable(cause) => return Err(io::Error::other(cause.clone())),
            _ => return Err(io::Error::other("it is not a file")),
        };
        Ok(decode(&bytes, Region::Korea).into_owned())
    }
}

/// On a USB stick or a Windows drive every file has its executable bit, and the system hands whatever
/// it cannot run to the shell. So the file itself must say what it is.
fn is_a_program(path: &Path) -> bool {
    const SCRIPT: &[u8] = b"#!";
    const BINARY: &[u8] = match cfg!(target_os = "macos") {
        true => b"\xCF\xFA\xED\xFE",
        false => b"\x7FELF",
    };
    let mut start = [0; 4];
    let is_read = fs::File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok());
    let says_so = is_read && (start.starts_with(SCRIPT) || start == BINARY);
    says_so || path.extension().is_some_and(|extension| extension == "sh")
}

/// A folder, an archive or one file that the teacher has named.
pub struct Download<'a> {
    pub root: &'a Path,
    /// In a plain folder, links are followed and archives are not opened.
    pub is_plain: bool,
}

enum Found<'a> {
    Listed(Content),
    InArchive(Member<'a>),
}

impl Download<'_> {
    pub fn is_archive(&self) -> bool {
        self.root.is_file() && is_archive(&self.root.to_string_lossy())
    }

    /// Every file but the hidden ones. Of two in an archive with one name, the later counts, as
    /// `tar -r` means it to.
    pub fn entries(&self) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        let mut packed_files = 0;
        // For a path in an archive, the first entry that still counts at it or within it.
        let mut counts_from = HashMap::new();
        self.walk(&mut |path, found| {
            if let Found::InArchive(_) = found {
                counts_from.insert(path.clone(), entries.len());
            }
            let content = match found {
                Found::Listed(content) => content,
                Found::InArchive(Member::Archive) => return,
                Found::InArchive(Member::File(..)) => {
                    packed_files += 1;
                    Content::Packed(packed_files)
                }
                Found::InArchive(Member::Link) => Content::Link,
                Found::InArchive(Member::Unreadable(cause)) => Content::Unreadable(cause),
            };
            entries.push(Entry::new(path, content));
        })?;

        let counts = |(index, entry): &(usize, Entry)| {
            let mut paths = archives_around(&entry.path).chain([&*entry.path]);
            paths.all(|path| counts_from.get(path).is_none_or(|first| index >= first))
        };
        let counting = entries.into_iter().enumerate().filter(counts);
        Ok(counting.map(|(_, entry)| entry).collect())
    }

    /// Unpacks those of the students' files that are in archives.
    pub fn unpack<'a>(
        &self,
        students: impl IntoIterator<Item = &'a mut [Entry]>,
    ) -> io::Result<()> {
        let mut bytes_left = Vec::new();
        let mut wanted = HashMap::new();
        for (student, files) in students.into_iter().enumerate() {
            bytes_left.push(MAX_STUDENT_BYTES);
            for file in files {
                if let Content::Packed(number) = file.content {
                    wanted.insert(number, (student, &mut file.content));
                }
            }
        }
        if wanted.is_empty() {
            return Ok(());
        }

        let mut packed_files = 0;
        let mut unpacked: Vec<(String, &mut Content)> = Vec::new();
        self.walk(&mut |path, found| match found {
            Found::InArchive(Member::File(size, unpack)) => {
                packed_files += 1;
                if let Some((student, content)) = wanted.remove(&packed_files) {
                    *content = unpacked_within(&mut bytes_left[student], size, unpack);
                    unpacked.push((path, content));
                }
            }
            // Damage to a zip's file shows only now, and spoils the others in that zip too.
            Found::InArchive(Member::Unreadable(cause)) => {
                let is_inside = |file: &str| archives_around(file).any(|archive| archive == path);
                while let Some((_, content)) = unpacked.pop_if(|(file, _)| is_inside(file)) {
                    *content = Content::Unreadable(format!("{path}: {cause}"));
                }
            }
            _ => {}
        })
    }

    fn walk(&self, visit: &mut dyn FnMut(String, Found<'_>)) -> io::Result<()> {
        if self.is_archive() {
            let visit = &mut |path, member: Member<'_>| visit(path, Found::InArchive(member));
            return archive::walk_download(self.root, visit);
        }

        let is_visible = |entry: &DirEntry| {
            entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
        };
        let walk = WalkDir::new(self.root)
            .follow_links(self.is_plain)
            .sort_by_file_name();
        for found in walk.into_iter().filter_entry(is_visible) {
            let Some((file, content)) = self.file_of(found)? else {
                continue;
            };
            let parts = file.strip_prefix(self.root).unwrap_or(&file).iter();
            let parts: Vec<_> = parts.map(|part| name_of(part.as_encoded_bytes())).collect();
            let path = parts.join("/");

            let is_to_open = !self.is_plain && is_archive(&path) && !is_generated(&path);
            if is_to_open && matches!(content, Content::OnDisk(_)) && file.is_file() {
                let visit = &mut |path, member: Member<'_>| visit(path, Found::InArchive(member));
                archive::walk_students(path, &file, visit);
            } else {
                visit(path, Found::Listed(content));
            }
        }
        Ok(())
    }

    /// `None` for a folder.
    fn file_of(&self, found: walkdir::Result<DirEntry>) -> io::Result<Option<(PathBuf, Content)>> {
        Ok(match found {
            Ok(entry) if entry.depth() > 0 && entry.file_type().is_symlink() => {
                Some((entry.into_path(), Content::Link))
            }
            Ok(entry) if entry.path().is_dir() => None,
            Ok(entry) => {
                let content = Content::OnDisk(std::path::absolute(entry.path())?);
                Some((entry.into_path(), content))
            }
            Err(error) if error.depth() == 0 => return Err(error.into()),
            // One student's broken file is reported as that student's, and stops nobody else.
            Err(error) => {
                let file = error.path().unwrap_or(self.root).to_owned();
                Some((
                    file,
                    Content::Unreadable(io::Error::from(error).kind().to_string()),
                ))
            }
        })
    }
}

/// The paths of the archives that a file lies in.
fn archives_around(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
    folders.filter(|folder| is_archive(folder))
}

fn unpacked_within(
    bytes_left: &mut u64,
    size: u64,
    unpack: &mut dyn FnMut() -> io::Result<Vec<u8>>,
) -> Content {
    let Some(left) = bytes_left.checked_sub(size) else {
        return Content::Unreadable("one student's code may unpack to 16 MiB".to_owned());
    };
    *bytes_left = left;
    unpack().map_or_else(
        |error| Content::Unreadable(error.to_string()),
        Content::Unpacked,
    )
}
