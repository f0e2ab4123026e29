//! Reads a tar to its very end, where the signs of damage are: its end marker, and gzip's checksum.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::allowance::{Allowance, name_too_long};
use super::{Member, VisitMember, read_exactly};

const BLOCK_BYTES: u64 = 512;
/// For all that stands between two files. The library would read a name of any length into memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;

pub fn members(
    tar: impl Read,
    allowance: &mut Allowance,
    visit: VisitMember<'_>,
) -> io::Result<()> {
    let position = Cell::new(0);
    let limit = Cell::new(MAX_HEADER_BYTES);
    let mut tar = tar::Archive::new(Metered {
        input: tar,
        position: &position,
        limit: &limit,
    });
    tar.set_ignore_zeros(true);

    let mut end_of_last_file = 0;
    for entry in tar.entries()? {
        let mut entry = entry?;
        let size = entry.size();
        allowance.charge_tar(size.saturating_add(position.get() - end_of_last_file))?;
        limit.set(size.saturating_add(position.get() + MAX_HEADER_BYTES));

        let name = entry.path_bytes().into_owned();
        let kind = entry.header().entry_type();
        // GNU tar stores a file that it was given twice as a link to itself.
        let is_repeat = kind.is_hard_link() && entry.link_name_bytes().as_deref() == Some(&name);
        if kind.is_file() {
            let mut unpack = || read_exactly(&mut entry, size);
            visit(&name, Member::File(size, &mut unpack), allowance)?;
        } else if (kind.is_symlink() || kind.is_hard_link()) && !is_repeat {
            visit(&name, Member::Link, allowance)?;
        }
        io::copy(&mut entry, &mut io::sink())?;
        end_of_last_file = position.get();
    }

    if position.get() < end_of_last_file.next_multiple_of(BLOCK_BYTES) + BLOCK_BYTES {
        return Err(io::Error::other("it lacks the marker of a tar's end"));
    }
    allowance.charge_tar(position.get() - end_of_last_file)
}

/// Counts what is read, and fails past a limit that its owner moves on.
struct Metered<'a, R> {
    input: R,
    position: &'a Cell<u64>,
    limit: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position.get() > self.limit.get() {
            return Err(name_too_long());
        }
        let length = self.input.read(buffer)?;
        self.position.set(self.position.get() + length as u64);
        Ok(length)
    }
}

/// Like `MultiGzDecoder`, but it takes the zeros with which the tar of macOS pads what it pipes.
pub struct Gunzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Gunzip<R> {
    pub fn new(input: R) -> Self {
        Self(Some(GzDecoder::new(input)))
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(part) = &mut self.0 {
            let length = part.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = !matches!(part.get_mut().fill_buf()?, [] | [0, ..]);
            let rest = self.0.take().filter(|_| has_more);
            self.0 = rest.map(|part| GzDecoder::new(part.into_inner()));
        }
        Ok(0)
    }
}
