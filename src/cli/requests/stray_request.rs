//! Refuses a JSON request that stands inside other text, such as an array or a `curl` command. The board
//! reader would take the board out of it, and drop the fields that decide the answer.

use std::io::{self, Read};

use memchr::{memchr, memmem};

/// A name may be split between two reads.
const KEPT_BYTES: usize = 16;

pub struct RefuseRequests<R> {
    input: R,
    deciding_fields: &'static [&'static str],
    tail: Vec<u8>,
    has_board: bool,
    has_deciding_field: bool,
}

impl<R> RefuseRequests<R> {
    pub fn new(input: R, deciding_fields: &'static [&'static str]) -> Self {
        Self {
            input,
            deciding_fields,
            tail: Vec::new(),
            has_board: false,
            has_deciding_field: false,
        }
    }
}

impl<R: Read> Read for RefuseRequests<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        if self.tail.is_empty() && memchr(b'"', &buffer[..length]).is_none() {
            return Ok(length);
        }

        let text = [&self.tail, &buffer[..length]].concat();
        let has = |name: &str| memmem::find(&text, format!("\"{name}\"").as_bytes()).is_some();
        self.has_board |= has("board");
        self.has_deciding_field |= self.deciding_fields.iter().copied().any(has);
        self.tail = text[text.len().saturating_sub(KEPT_BYTES)..].to_vec();
        if self.has_board && self.has_deciding_field {
            return Err(io::Error::other(
                "it has a JSON request inside other text; give the request alone, or one on each line",
            ));
        }
        Ok(length)
    }
}
