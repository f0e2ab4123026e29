//! Divides JSON input into requests: one on each line, or a single one over many lines.

use std::io::{self, BufRead, BufReader, Read};

use serde::de::IgnoredAny;

/// The service's default limit on a body.
pub const MAX_REQUEST_BYTES: usize = 32 << 20;
/// Enough requests to make handing them to a thread free.
const CHUNK_BYTES: usize = 32 * 1024;

pub struct RequestText {
    /// Where it begins, from 1.
    pub line: usize,
    /// `None` if it is over the limit.
    pub bytes: Option<Vec<u8>>,
}

/// Yields the requests that have arrived, so that a program can send one and wait for its answer.
pub struct Chunks<R> {
    input: BufReader<R>,
    lines_read: usize,
    has_begun: bool,
    has_ended: bool,
    is_inside_long_line: bool,
}

impl<R: Read> Chunks<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(CHUNK_BYTES, input),
            lines_read: 0,
            has_begun: false,
            has_ended: false,
            is_inside_long_line: false,
        }
    }

    fn read_chunk(&mut self) -> io::Result<Vec<RequestText>> {
        let mut chunk = Vec::new();
        while !self.has_ended && (chunk.is_empty() || self.input.buffer().contains(&b'\n')) {
            let Some(request) = self.read_line()? else {
                continue;
            };
            chunk.push(request);
            if !std::mem::replace(&mut self.has_begun, true) {
                self.finish_first(&mut chunk)?;
            }
        }
        Ok(chunk)
    }

    /// `None` for a blank line, and at the end.
    fn read_line(&mut self) -> io::Result<Option<RequestText>> {
        if std::mem::take(&mut self.is_inside_long_line) {
            self.input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        self.limited().read_until(b'\n', &mut bytes)?;
        self.lines_read += 1;
        if bytes.pop_if(|last| *last == b'\n').is_none() {
            self.is_inside_long_line = bytes.len() > MAX_REQUEST_BYTES;
            self.has_ended = !self.is_inside_long_line;
        }
        let is_blank = bytes.trim_ascii().is_empty() && !self.is_inside_long_line;
        Ok((!is_blank).then(|| RequestText {
            line: self.lines_read,
            bytes: (!self.is_inside_long_line).then_some(bytes),
        }))
    }

    /// If the first line breaks off and the next begins no new request, all the input is one request.
    fn finish_first(&mut self, chunk: &mut Vec<RequestText>) -> io::Result<()> {
        let breaks_off = |bytes: &mut Vec<u8>| {
            serde_json::from_slice::<IgnoredAny>(bytes).is_err_and(|error| error.is_eof())
        };
        let Some(mut whole) = chunk[0].bytes.take_if(breaks_off) else {
            return Ok(());
        };
        let mut next = None;
        while next.is_none() && !self.has_ended {
            next = self.read_line()?;
        }

        match next {
            Some(RequestText {
                line,
                bytes: Some(bytes),
            }) if !bytes.trim_ascii_start().starts_with(b"{") => {
                whole.resize(
                    whole.len() + (line - chunk[0].line).min(MAX_REQUEST_BYTES),
                    b'\n',
                );
                whole.extend(bytes);
                if !std::mem::replace(&mut self.has_ended, true) {
                    whole.push(b'\n');
                    self.limited().read_to_end(&mut whole)?;
                }
            }
            next => chunk.extend(next),
        }
        chunk[0].bytes = (whole.len() <= MAX_REQUEST_BYTES).then_some(whole);
        Ok(())
    }

    fn limited(&mut self) -> impl BufRead {
        self.input.by_ref().take(MAX_REQUEST_BYTES as u64 + 1)
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = io::Result<Vec<RequestText>>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_chunk() {
            Ok(chunk) => (!chunk.is_empty()).then_some(Ok(chunk)),
            Err(error) => {
                self.has_ended = true;
                Some(Err(error))
            }
        }
    }
}
