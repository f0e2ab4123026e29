//! Writes a reply, and stops as soon as it is over a limit or no longer wanted.

use std::io;

use serde::Serialize;

use super::{ApiError, Work};

const BYTES_PER_CHECK: usize = 64 * 1024;

pub(super) struct Output<'a> {
    work: &'a Work,
    bytes: Vec<u8>,
    /// How many of `bytes` are already counted against the limits.
    held: usize,
    failure: Option<ApiError>,
}

impl<'a> Output<'a> {
    pub fn new(work: &'a Work) -> Self {
        Self {
            work,
            bytes: Vec::with_capacity(1000),
            held: 0,
            failure: None,
        }
    }

    pub fn raw(&mut self, json: &str) {
        self.bytes.extend_from_slice(json.as_bytes());
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<(), ApiError> {
        serde_json::to_writer(&mut *self, value)
            .map_err(|_| self.failure.take().unwrap_or(ApiError::Internal))
    }

    pub fn finish(self) -> Result<Vec<u8>, ApiError> {
        self.work.hold_reply(self.bytes.len() - self.held)?;
        Ok(self.bytes)
    }

    #[cold]
    fn check(&mut self) -> io::Result<()> {
        let added = self.bytes.len() - self.held;
        self.held = self.bytes.len();
        self.failure = self
            .work
            .hold_reply(added)
            .and_then(|()| self.work.check())
            .err();
        if self.failure.is_some() {
            Err(io::ErrorKind::Other.into())
        } else {
            Ok(())
        }
    }
}

impl io::Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() - self.held < BYTES_PER_CHECK {
            Ok(())
        } else {
            self.check()
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
