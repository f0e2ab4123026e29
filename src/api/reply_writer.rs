//! Writes a reply, and stops as soon as it is over a limit or no longer wanted.

use std::io;

use serde::Serialize;
use serde_json::Serializer;

use super::step_shortcut::VerbatimBytes;
use super::{ApiError, RequestBudget};

const BYTES_PER_CHECK: usize = 64 * 1024;

pub struct ReplyWriter<'a> {
    budget: &'a RequestBudget,
    bytes: Vec<u8>,
    /// How many of `bytes` are already counted against the limits.
    held: usize,
    /// Why a write failed, which `io::Error` cannot carry through serde_json.
    failure: Option<ApiError>,
}

impl<'a> ReplyWriter<'a> {
    pub fn new(budget: &'a RequestBudget) -> Self {
        Self {
            budget,
            bytes: Vec::with_capacity(1000),
            held: 0,
            failure: None,
        }
    }

    pub fn comma(&mut self) {
        self.bytes.push(b',');
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<(), ApiError> {
        value
            .serialize(&mut Serializer::with_formatter(&mut *self, VerbatimBytes))
            .map_err(|_| self.failure.take().unwrap_or(ApiError::Internal))
    }

    pub fn finish(self) -> Result<Vec<u8>, ApiError> {
        self.budget.usage.hold_reply(self.bytes.len() - self.held)?;
        Ok(self.bytes)
    }

    #[cold]
    fn check(&mut self) -> Result<(), ApiError> {
        let added = self.bytes.len() - self.held;
        self.held = self.bytes.len();
        self.budget.usage.hold_reply(added)?;
        self.budget.check()
    }
}

impl io::Write for ReplyWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() - self.held < BYTES_PER_CHECK {
            return Ok(());
        }
        self.check().map_err(|failure| {
            self.failure = Some(failure);
            io::ErrorKind::Other.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
