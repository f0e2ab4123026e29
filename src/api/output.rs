//! Writes a reply, and stops as soon as it is over a limit or no longer wanted.

use std::io;

use serde::Serialize;

use super::plain_json::Raw;
use super::{ApiError, RequestBudget};

const BYTES_PER_CHECK: usize = 64 * 1024;

/// A JSON object that has members.
///
/// Most are written by serde. Those that every solve sends write themselves: serde_json escapes each
/// name and copies it in three pieces, which was a tenth of a request's time.
pub trait Reply {
    fn write(&self, output: &mut Output<'_>) -> Result<(), ApiError>;
}

impl<T: Serialize> Reply for T {
    fn write(&self, output: &mut Output<'_>) -> Result<(), ApiError> {
        output.json(self)
    }
}

pub struct Output<'a> {
    budget: &'a RequestBudget,
    bytes: Vec<u8>,
    /// How many of `bytes` are already counted against the limits.
    held: usize,
    /// Why a write failed, which `io::Error` cannot carry through serde_json.
    failure: Option<ApiError>,
}

impl<'a> Output<'a> {
    pub fn new(budget: &'a RequestBudget) -> Self {
        Self {
            budget,
            bytes: Vec::with_capacity(1000),
            held: 0,
            failure: None,
        }
    }

    #[inline(always)]
    pub fn raw(&mut self, json: &str) {
        self.bytes.extend_from_slice(json.as_bytes());
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) {
        // Byte by byte, since most have one digit and a call to copy them costs more.
        for digit in itoa::Buffer::new().format(number).bytes() {
            self.bytes.push(digit);
        }
    }

    /// Puts a batch item's `id` before the reply's own members.
    pub(super) fn reply_with_id(
        &mut self,
        id: Option<Raw<'_>>,
        reply: &impl Reply,
    ) -> Result<(), ApiError> {
        let Some(id) = id else {
            return reply.write(self);
        };
        self.raw(r#"{"id":"#);
        self.raw(id.get());
        let opening_brace = self.bytes.len();
        reply.write(self)?;
        self.bytes[opening_brace] = b',';
        Ok(())
    }

    /// Fails if what is written so far is over a limit or no longer wanted.
    #[inline]
    pub fn check_now_and_then(&mut self) -> Result<(), ApiError> {
        if self.bytes.len() - self.held < BYTES_PER_CHECK {
            Ok(())
        } else {
            self.check()
        }
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<(), ApiError> {
        serde_json::to_writer(&mut *self, value)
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

impl io::Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(bytes);
        self.check_now_and_then().map_err(|failure| {
            self.failure = Some(failure);
            io::ErrorKind::Other.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
