//! Text as editors, spreadsheets and archivers save it, Korean Windows above all.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Never fails, and keeps every ASCII character.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _, _) = encoding_of(bytes).decode(bytes);
    text
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // The web's EUC-KR is CP949.
    let is_korean = || {
        EUC_KR
            .decode_without_bom_handling_and_without_replacement(bytes)
            .is_some()
    };
    match bytes {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ if is_korean() => EUC_KR,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_windows_saves() {
        let text = "// 똠방각하 구슬\nint n;";
        let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{bom}{text}")
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        for bytes in [
            format!("\u{FEFF}{text}").into_bytes(),
            EUC_KR.encode(text).0.into_owned(),
            utf16("\u{FEFF}", u16::to_le_bytes),
            utf16("\u{FEFF}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes), text);
        }
        assert_eq!(decode(b"caf\xE9;"), "café;");
    }
}
