//! Reads CRLF and a lone CR as LF. Neither can stand inside a JSON string, so no request is changed.

use std::io::{self, Read};

use memchr::memchr;

pub struct UnixLineEndings<R> {
    input: R,
    is_after_cr: bool,
}

impl<R> UnixLineEndings<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            is_after_cr: false,
        }
    }

    /// Converts in place, and gives the new length.
    fn convert(&mut self, bytes: &mut [u8]) -> usize {
        if !self.is_after_cr && memchr(b'\r', bytes).is_none() {
            return bytes.len();
        }
        let mut length = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            let ends_a_crlf = self.is_after_cr && byte == b'\n';
            self.is_after_cr = byte == b'\r';
            if !ends_a_crlf {
                bytes[length] = if self.is_after_cr { b'\n' } else { byte };
                length += 1;
            }
        }
        length
    }
}

impl<R: Read> Read for UnixLineEndings<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.input.read(buffer)?;
            let converted = self.convert(&mut buffer[..length]);
            // A read of only the LF of a CRLF leaves nothing, and must not pass for the end.
            if converted > 0 || length == 0 {
                return Ok(converted);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crlf_is_one_ending_wherever_the_reads_split_it() {
        let text = b"a\r\nb\rc\n\r\n\r\rd\r";
        for first in 0..=text.len() {
            for second in first..=text.len() {
                let pieces = text[..first]
                    .chain(&text[first..second])
                    .chain(&text[second..]);
                let converted = io::read_to_string(UnixLineEndings::new(pieces)).unwrap();
                assert_eq!(converted, "a\nb\nc\n\n\n\nd\n");
            }
        }
    }
}
