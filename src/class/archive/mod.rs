//! Walks through a zip, a `.tar` or a `.tar.gz`, and the archives within it.
//!
//! Nothing is unpacked to disk, so no name in an archive can lead anywhere.

use std::io::{self, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::names::{is_archive, is_generated, is_hidden, is_zip, name_of};

/// A download, a student's archive in it, and one more that the student put in that.
const MAX_DEPTH: usize = 3;

/// What one archive of a student's may cost, with all those inside it.
struct Allowance {
    files: usize,
    /// Inner archives are held in memory.
    archive_bytes: u64,
    /// A tar has no index, so passing over a file means unpacking it.
    tar_bytes: u64,
}

impl Allowance {
    const STUDENT: Self = Self {
        files: 200_000,
        archive_bytes: 256 << 20,
        tar_bytes: 2 << 30,
    };
}

pub enum Member<'a> {
    /// Its size, and a way to unpack it, once.
    File(u64, &'a mut dyn FnMut() -> io::Result<Vec<u8>>),
    Link,
    /// An inner archive that is empty, broken or too large: why.
    Unreadable(String),
}

pub type Visit<'a> = &'a mut dyn FnMut(String, Member<'_>);

/// The teacher's download, which has no allowance of its own.
pub fn walk_download(name: &str, archive: impl Read + Seek, visit: Visit<'_>) -> io::Result<()> {
    members(name, archive, u64::MAX, &mut |path, member| {
        let mut allowance = Allowance::STUDENT;
        visit_or_open(path, member, 1, &mut allowance, visit);
        Ok(())
    })
}

/// A student's archive at `path`. Whatever is wrong with it is reported as that student's.
pub fn walk_students(path: String, archive: io::Result<impl Read + Seek>, visit: Visit<'_>) {
    let mut allowance = Allowance::STUDENT;
    walk_inner(path, archive, 2, &mut allowance, visit);
}

fn walk_inner(
    path: String,
    archive: io::Result<impl Read + Seek>,
    depth: usize,
    allowance: &mut Allowance,
    visit: Visit<'_>,
) {
    let files_before = allowance.files;
    let walked = archive.and_then(|archive| {
        members(&path, archive, allowance.tar_bytes, &mut |inner, member| {
            allowance.files = allowance
                .files
                .checked_sub(1)
                .ok_or_else(|| io::Error::other("it has too many files"))?;
            if let Member::File(size, _) = member
                && !is_zip(&path)
            {
                allowance.tar_bytes = allowance
                    .tar_bytes
                    .checked_sub(size)
                    .ok_or_else(too_large)?;
            }
            visit_or_open(format!("{path}/{inner}"), member, depth, allowance, visit);
            Ok(())
        })
    });
    match walked {
        Err(error) => visit(path, Member::Unreadable(error.to_string())),
        Ok(()) if allowance.files == files_before => {
            visit(path, Member::Unreadable("it is empty".to_owned()))
        }
        Ok(()) => {}
    }
}

/// `depth` is that of the archive that holds the member.
fn visit_or_open(
    path: String,
    member: Member<'_>,
    depth: usize,
    allowance: &mut Allowance,
    visit: Visit<'_>,
) {
    match member {
        Member::File(size, unpack) if is_archive(&path) && !is_generated(&path) => {
            let bytes = if depth == MAX_DEPTH {
                Err(io::Error::other(format!(
                    "archives are opened only {MAX_DEPTH} deep"
                )))
            } else if let Some(left) = allowance.archive_bytes.checked_sub(size) {
                allowance.archive_bytes = left;
                unpack()
            } else {
                Err(too_large())
            };
            walk_inner(path, bytes.map(Cursor::new), depth + 1, allowance, visit);
        }
        other => visit(path, other),
    }
}

fn too_large() -> io::Error {
    io::Error::other("it unpacks to more than one student's limit")
}

type VisitMember<'a> = &'a mut dyn FnMut(String, Member<'_>) -> io::Result<()>;

/// One archive's own files, but for the hidden ones.
fn members(
    name: &str,
    archive: impl Read + Seek,
    max_tar_bytes: u64,
    visit: VisitMember<'_>,
) -> io::Result<()> {
    if is_zip(name) {
        zip_members(archive, visit)
    } else if name.to_ascii_lowercase().ends_with(".tar") {
        tar_members(archive.take(max_tar_bytes), visit)
    } else {
        tar_members(MultiGzDecoder::new(archive).take(max_tar_bytes), visit)
    }
}

fn zip_members(zip: impl Read + Seek, visit: VisitMember<'_>) -> io::Result<()> {
    let mut zip = ZipArchive::new(zip)?;
    for index in 0..zip.len() {
        let header = zip.by_index_raw(index)?;
        let Some(path) = path_of(header.name_raw()) else {
            continue;
        };
        let is_link = header.is_symlink();
        let size = header.size();
        drop(header);

        let mut unpack = || read_exactly(zip.by_index(index)?, size);
        visit(
            path,
            if is_link {
                Member::Link
            } else {
                Member::File(size, &mut unpack)
            },
        )?;
    }
    Ok(())
}

fn tar_members(tar: impl Read, visit: VisitMember<'_>) -> io::Result<()> {
    for entry in tar::Archive::new(tar).entries()? {
        let mut entry = entry?;
        let Some(path) = path_of(&entry.path_bytes()) else {
            continue;
        };
        let kind = entry.header().entry_type();
        let size = entry.size();
        if kind.is_symlink() || kind.is_hard_link() {
            visit(path, Member::Link)?;
        } else if kind.is_file() {
            visit(
                path,
                Member::File(size, &mut || read_exactly(&mut entry, size)),
            )?;
        }
    }
    Ok(())
}

/// The allowance was charged with the size in the header, which may lie.
fn read_exactly(file: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(size.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 != size {
        return Err(io::Error::other("its size is not the one in its header"));
    }
    Ok(bytes)
}

/// `None` for a folder or a hidden file.
fn path_of(raw_name: &[u8]) -> Option<String> {
    let name = name_of(raw_name);
    let parts: Vec<_> = name
        .split(['/', '\\'])
        .filter(|part| !["", ".", ".."].contains(part))
        .collect();
    let is_file = !name.ends_with(['/', '\\']) && !parts.is_empty();
    (is_file && !parts.iter().any(|part| is_hidden(part))).then(|| parts.join("/"))
}
