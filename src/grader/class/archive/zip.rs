//! Reads a zip. Only its files' contents have checksums, so its index is held against their own headers.

use std::io::{self, Read, Seek};

use zip::ZipArchive;

use super::allowance::Allowance;
use super::{Member, VisitMember, read_exactly};

const MAX_LINK_BYTES: u64 = 4096;

pub fn members(
    zip: impl Read + Seek,
    allowance: &mut Allowance,
    visit: VisitMember<'_>,
) -> io::Result<()> {
    let mut zip = ZipArchive::new(zip)?;
    zip.validate_header_consistency()?;

    // It is told at the end, so that every walk visits the same files, whichever of them it unpacks.
    let mut damage = None;
    for index in 0..zip.len() {
        let header = zip.by_index_raw(index)?;
        let name = header.name_raw().to_owned();
        let size = header.size();
        let is_marked_as_link = header.is_symlink();
        drop(header);

        let mut unpack = || {
            // A password or an unknown method spoils only this file.
            read_exactly(zip.by_index(index)?, size).inspect_err(|error| {
                damage.get_or_insert_with(|| io::Error::other(error.to_string()));
            })
        };
        // Nothing guards that mark, so the contents must bear it out.
        let is_link = is_marked_as_link
            && size <= MAX_LINK_BYTES
            && unpack().is_ok_and(|target| !target.contains(&b'\n'));
        let member = match is_link {
            true => Member::Link,
            false => Member::File(size, &mut unpack),
        };
        visit(&name, member, allowance)?;
    }
    damage.map_or(Ok(()), Err)
}
