//! Reads files whose size and encoding nobody has told us.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// A larger file, or a device in its place, is `FileTooLarge`.
pub fn read_within(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(max_bytes + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        let cause = format!("it is over {max_bytes} bytes");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// What the detector should expect where the bytes alone leave doubt.
#[derive(Clone, Copy)]
pub enum Region {
    Unknown,
    /// For sources and file names. Their few words of Korean would often pass for Russian or Chinese.
    Korea,
}

/// A byte order mark decides, if there is one. It never fails.
pub fn decode(bytes: &[u8], region: Region) -> Cow<'_, str> {
    let domain = match region {
        Region::Unknown => None,
        Region::Korea => Some(&b"kr"[..]),
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(domain, Utf8Detection::Allow).decode(bytes).0
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, WINDOWS_1252};

    use super::*;

    #[test]
    fn reads_what_korean_windows_saves() {
        for text in ["// 똠방각하 구슬\nint n;", "구슬.c", "이름 = '똠'"] {
            let with_bom = format!("\u{FEFF}{text}");
            for bytes in [
                text.as_bytes().to_vec(),
                with_bom.as_bytes().to_vec(),
                EUC_KR.encode(text).0.into_owned(),
                with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ] {
                assert_eq!(decode(&bytes, Region::Korea), text);
            }
        }
        assert_eq!(decode(b"caf\xE9;", Region::Korea), "café;");
    }

    #[test]
    fn a_worksheets_names_come_out_as_written() {
        for (encoding, name) in [
            (WINDOWS_1252, "Álvarez"),
            (WINDOWS_1252, "Åsa Müller"),
            (EUC_KR, "김민수"),
        ] {
            let sheet = format!("Identifier,Full name\nParticipant 7,{name}\n");
            assert_eq!(decode(&encoding.encode(&sheet).0, Region::Unknown), sheet);
        }
    }
}
