//! What a program holds that is neither in its folder nor in its resident memory: deleted files, and the
//! buffers of pipes and sockets. What cannot be measured counts as large as it can be.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::Path;
use std::sync::LazyLock;

use super::scratch::{is_out_of_reach, space_of};
use crate::grader::runner::run_spec::RunSpec;

/// The sandbox lets no program enlarge a pipe or a socket.
const PIPE_PAGES: u64 = 16;

/// The kernel takes one more message while the buffer is not yet full, so it may hold twice its size.
static SOCKET_BYTES: LazyLock<u64> = LazyLock::new(|| {
    const USUAL_SIZE: u64 = 212_992;
    let size = fs::read_to_string("/proc/sys/net/core/wmem_default").unwrap_or_default();
    2 * size.trim().parse().unwrap_or(USUAL_SIZE)
});

/// Each size is kept by its inode, since several descriptors may lead to one.
#[derive(Default)]
pub struct Held {
    deleted_files: HashMap<u64, u64>,
    buffers: HashMap<u64, u64>,
    /// Whether `/proc` would not show them, as for a process whose executable may not be read.
    pub is_hidden: bool,
}

impl Held {
    pub fn disk_bytes(&self) -> u64 {
        self.deleted_files.values().sum()
    }

    pub fn memory_bytes(&self) -> u64 {
        self.buffers.values().sum()
    }

    /// Adds what a thread's folder in `/proc` shows. The sandbox makes all threads of a process share
    /// their descriptors.
    pub fn add(&mut self, thread: &Path, spec: &RunSpec) -> io::Result<()> {
        self.add_open(thread)?;
        self.add_mapped(thread, spec)
    }

    fn add_open(&mut self, thread: &Path) -> io::Result<()> {
        for descriptor in fs::read_dir(thread.join("fd"))? {
            match fs::metadata(descriptor?.path()) {
                Ok(file) => self.add_file(&file),
                Err(error) if is_out_of_reach(&error) => return Err(error),
                // It has just been closed.
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn add_file(&mut self, file: &Metadata) {
        if file.is_file() && file.nlink() == 0 {
            self.deleted_files.insert(file.ino(), space_of(file));
        } else if file.file_type().is_fifo() {
            let bytes = PIPE_PAGES * rustix::param::page_size() as u64;
            self.buffers.insert(file.ino(), bytes);
        } else if file.file_type().is_socket() {
            self.buffers.insert(file.ino(), *SOCKET_BYTES);
        }
    }

    fn add_mapped(&mut self, thread: &Path, spec: &RunSpec) -> io::Result<()> {
        // A compiler hides nothing, and Kotlin's deletes a small library that it has loaded.
        if !spec.is_folder_fresh {
            return Ok(());
        }
        let folder = spec.folder.to_string_lossy();
        for mapping in String::from_utf8_lossy(&fs::read(thread.join("maps"))?).lines() {
            if mapping.ends_with(" (deleted)")
                && mapping.contains(&*folder)
                && let Some(Ok(inode)) = mapping.split_whitespace().nth(4).map(str::parse)
            {
                self.deleted_files
                    .entry(inode)
                    .or_insert(spec.limits.disk_bytes);
            }
        }
        Ok(())
    }
}
