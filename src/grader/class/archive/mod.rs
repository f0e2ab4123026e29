//! Walks through a zip, a `.tar` or a `.tar.gz`, and the archives within it.
//!
//! Nothing is unpacked to disk, so no name in an archive can lead anywhere.

mod allowance;
mod tar;
mod zip;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;

use super::names::{is_archive, is_generated, is_hidden, is_zip, name_of};
use crate::text::printable;
use allowance::Allowance;

/// A download, a student's archive in it, and one more that the student put in that.
const MAX_DEPTH: usize = 3;

pub enum Member<'a> {
    /// Its size, and a way to unpack it, once.
    File(u64, &'a mut dyn FnMut() -> io::Result<Vec<u8>>),
    Link,
    /// An inner archive, whose own members come next.
    Archive,
    /// Why an inner archive is empty, damaged or too large. None of its members may then be trusted.
    Unreadable(String),
}

pub type Visit<'a> = &'a mut dyn FnMut(String, Member<'_>);

/// The teacher's download. If this fails, none of its members may be trusted.
pub fn walk_download(download: &Path, visit: Visit<'_>) -> io::Result<()> {
    let archive = BufReader::new(File::open(download)?);
    let name = download.to_string_lossy();
    let mut own_allowance = Allowance::DOWNLOAD;
    members(
        &name,
        archive,
        &mut own_allowance,
        &mut |name, member, own_allowance| {
            own_allowance.charge_path(name.len())?;
            if let Some(path) = path_of(name) {
                let size = match member {
                    Member::File(size, _) => size,
                    _ => 0,
                };
                visit_or_open(path, member, 1, &mut Allowance::of_student(size), visit);
            }
            Ok(())
        },
    )
}

/// A student's archive on disk, to be listed as `path`. Whatever is wrong with it is reported as theirs.
pub fn walk_students(path: String, file: &Path, visit: Visit<'_>) {
    let mut allowance = Allowance::of_student(file.metadata().map_or(0, |file| file.len()));
    let archive = File::open(file).map(BufReader::new);
    walk_inner(path, archive, 2, &mut allowance, visit);
}

fn walk_inner(
    path: String,
    archive: io::Result<impl BufRead + Seek>,
    depth: usize,
    allowance: &mut Allowance,
    visit: Visit<'_>,
) {
    visit(path.clone(), Member::Archive);
    let mut is_empty = true;
    let walked = archive.and_then(|archive| {
        members(&path, archive, allowance, &mut |name, member, allowance| {
            allowance.charge_path(path.len() + name.len())?;
            if let Some(inner) = path_of(name) {
                is_empty = false;
                visit_or_open(format!("{path}/{inner}"), member, depth, allowance, visit);
            }
            Ok(())
        })
    });
    match walked {
        Err(error) => visit(path, Member::Unreadable(error.to_string())),
        Ok(()) if is_empty => visit(path, Member::Unreadable("it is empty".to_owned())),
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
            } else {
                allowance.charge_archive(size).and_then(|()| unpack())
            };
            walk_inner(path, bytes.map(Cursor::new), depth + 1, allowance, visit);
        }
        other => visit(path, other),
    }
}

/// Takes a member's name as it is stored.
type VisitMember<'a> = &'a mut dyn FnMut(&[u8], Member<'_>, &mut Allowance) -> io::Result<()>;

/// One archive's own files. Browsers gzip and gunzip a download without renaming it, so its bytes decide.
fn members(
    name: &str,
    mut archive: impl BufRead + Seek,
    allowance: &mut Allowance,
    visit: VisitMember<'_>,
) -> io::Result<()> {
    let walked = match archive.fill_buf()? {
        [0x1F, 0x8B, ..] => tar::members(tar::Gunzip::new(archive), allowance, visit),
        [b'P', b'K', 3, 4, ..] => zip::members(archive, allowance, visit),
        _ if is_zip(name) => zip::members(archive, allowance, visit),
        _ => tar::members(archive, allowance, visit),
    };
    walked.map_err(|error| match error.kind() {
        io::ErrorKind::QuotaExceeded => error,
        // The libraries quote the damaged bytes.
        _ => io::Error::other(format!(
            "it is damaged or cut short ({})",
            printable(&error.to_string(), 120)
        )),
    })
}

/// The allowance was charged with the size in the header, which may lie.
fn read_exactly(file: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(size.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 != size {
        return Err(io::Error::other(
            "a file's size is not the one in its header",
        ));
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
