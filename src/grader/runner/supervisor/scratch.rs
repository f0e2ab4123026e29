//! The folder that a submission is built and run in.

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// A compiler's cache takes a few thousand.
const MAX_FILES: usize = 10_000;

/// Removed when dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        let folder = builder
            .prefix("marble-")
            .permissions(owner_only())
            .tempdir()?;
        Ok(Self(folder.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = remove(&self.0);
    }
}

fn owner_only() -> Permissions {
    Permissions::from_mode(0o700)
}

/// Lets another user, and nobody else, into the scratch folder, and gives it one folder there.
pub fn hand_over(scratch: &Path, folder: &Path, user: u32) -> io::Result<()> {
    lchown(scratch, None, Some(user))?;
    fs::set_permissions(scratch, Permissions::from_mode(0o710))?;
    for entry in WalkDir::new(folder) {
        lchown(entry?.path(), Some(user), Some(user))?;
    }
    Ok(())
}

/// Even if a program has made folders that it locked, or nested them deeper than a path can reach.
pub fn remove(folder: &Path) -> io::Result<()> {
    if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
        return Ok(());
    }
    // Each inner folder is unlocked and moved to the top, so that every path stays short.
    _ = fs::set_permissions(folder, owner_only());
    let mut pending = vec![folder.to_owned()];
    while let Some(parent) = pending.pop() {
        let entries: Vec<_> = fs::read_dir(&parent)?.flatten().collect();
        for entry in entries {
            if entry.file_type()?.is_dir() {
                let moved = folder.join(fastrand::u128(..).to_string());
                fs::set_permissions(entry.path(), owner_only())?;
                fs::rename(entry.path(), &moved)?;
                pending.push(moved);
            }
        }
    }
    fs::remove_dir_all(folder)
}

/// Whether a folder holds too many bytes or too many files, or any that cannot be measured.
pub fn is_overfull(folder: &Path, max_bytes: u64) -> bool {
    let mut bytes = 0;
    for (count, entry) in WalkDir::new(folder).into_iter().enumerate() {
        match entry
            .and_then(|entry| entry.metadata())
            .map_err(io::Error::from)
        {
            Ok(file) => bytes += space_of(&file),
            Err(error) if is_out_of_reach(&error) => return true,
            // It has just been deleted, or the trouble is the machine's.
            Err(_) => {}
        }
        if bytes > max_bytes || count > MAX_FILES {
            return true;
        }
    }
    false
}

/// Whether a file is locked away, or lies too deep for a path.
pub fn is_out_of_reach(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::PermissionDenied | io::ErrorKind::InvalidFilename
    )
}

/// What a file takes on its disk, whether it was written or only reserved.
pub fn space_of(file: &Metadata) -> u64 {
    512 * file.blocks()
}

/// What is left on the disk that holds a folder.
pub fn free_bytes(folder: &Path) -> u64 {
    let disk = rustix::fs::statvfs(folder);
    disk.map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}
