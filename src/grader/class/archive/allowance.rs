//! What reading one archive may cost, with all the archives inside it.

use std::io;

const MIB: u64 = 1 << 20;
/// What it takes to list a file, beyond its path.
const BYTES_PER_LISTED_FILE: u64 = 128;
/// Linux takes no longer path.
const MAX_PATH_BYTES: usize = 4096;

pub struct Allowance {
    /// For the list of its files, which is held in memory.
    list_bytes: u64,
    /// For inner archives, which are held in memory too.
    archive_bytes: u64,
    /// For all that a tar holds. It has no index, so passing over a file means unpacking it.
    tar_bytes: u64,
}

impl Allowance {
    /// For the teacher's download. Each archive in it is a student's, and has its own.
    pub const DOWNLOAD: Self = Self {
        list_bytes: 512 * MIB,
        archive_bytes: 0,
        tar_bytes: u64::MAX,
    };

    /// For a student's archive of this size. Real projects shrink far less than twentyfold.
    pub fn of_student(packed_bytes: u64) -> Self {
        Self {
            list_bytes: 48 * MIB,
            archive_bytes: 256 * MIB,
            tar_bytes: packed_bytes.saturating_mul(20).clamp(256 * MIB, 2048 * MIB),
        }
    }

    pub fn charge_path(&mut self, length: usize) -> io::Result<()> {
        if length > MAX_PATH_BYTES {
            return Err(name_too_long());
        }
        let bytes = BYTES_PER_LISTED_FILE + length as u64;
        charge(&mut self.list_bytes, bytes, "it has too many files")
    }

    pub fn charge_archive(&mut self, bytes: u64) -> io::Result<()> {
        charge(&mut self.archive_bytes, bytes, TOO_LARGE)
    }

    pub fn charge_tar(&mut self, bytes: u64) -> io::Result<()> {
        charge(&mut self.tar_bytes, bytes, TOO_LARGE)
    }
}

const TOO_LARGE: &str = "it unpacks to more than one student's limit, hidden files included";

fn charge(left: &mut u64, bytes: u64, cause: &str) -> io::Result<()> {
    *left = left.checked_sub(bytes).ok_or_else(|| over_limit(cause))?;
    Ok(())
}

pub fn name_too_long() -> io::Error {
    over_limit("a file in it has too long a name or header")
}

fn over_limit(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::QuotaExceeded, cause)
}
