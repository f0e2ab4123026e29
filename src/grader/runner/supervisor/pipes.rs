//! Collects a child's output in bounded memory.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::process::Child;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// A compiler's first complaint tells most, and a crash's last. A JVM's deepest trace fits.
const STDERR_HEAD_BYTES: usize = 8 * 1024;
const STDERR_TAIL_BYTES: usize = 128 * 1024;

pub struct Pipes {
    pub stdout: Pipe,
    pub stderr: Pipe,
}

impl Pipes {
    pub fn of(child: &mut Child, max_output_bytes: usize) -> Self {
        Self {
            stdout: Pipe::new(child.stdout.take().map(OwnedFd::from), max_output_bytes, 0),
            stderr: Pipe::new(
                child.stderr.take().map(OwnedFd::from),
                STDERR_HEAD_BYTES,
                STDERR_TAIL_BYTES,
            ),
        }
    }

    pub fn total_bytes(&self) -> usize {
        self.stdout.total_bytes + self.stderr.total_bytes
    }

    pub fn are_closed(&self) -> bool {
        self.stdout.source.is_none() && self.stderr.source.is_none()
    }

    /// Waits at most `pause` for output, and tells whether there was any.
    ///
    /// The grader says nothing during a run, so any event on our own input means that it has exited.
    pub fn read(&mut self, pause: Duration) -> io::Result<bool> {
        let requests = io::stdin();
        let mut open = [&mut self.stdout, &mut self.stderr];
        let mut polled = vec![PollFd::new(&requests, PollFlags::IN)];
        let sources = open.iter().filter_map(|pipe| pipe.source.as_ref());
        polled.extend(sources.map(|source| PollFd::new(source, PollFlags::IN)));

        let pause = Timespec::try_from(pause).map_err(io::Error::other)?;
        rustix::io::retry_on_intr(|| poll(&mut polled, Some(&pause)))?;
        let ready: Vec<_> = polled.iter().map(|one| !one.revents().is_empty()).collect();
        if ready[0] {
            return Err(io::ErrorKind::Interrupted.into());
        }

        let open = open.iter_mut().filter(|pipe| pipe.source.is_some());
        for (pipe, &is_ready) in open.zip(&ready[1..]) {
            if is_ready {
                pipe.read_once()?;
            }
        }
        Ok(ready.contains(&true))
    }
}

/// Keeps the start and the end of what comes through.
pub struct Pipe {
    /// `None` once it has ended.
    source: Option<File>,
    kept: Vec<u8>,
    head_bytes: usize,
    tail_bytes: usize,
    pub total_bytes: usize,
}

impl Pipe {
    fn new(source: Option<OwnedFd>, head_bytes: usize, tail_bytes: usize) -> Self {
        Self {
            source: source.map(File::from),
            kept: Vec::new(),
            head_bytes,
            tail_bytes,
            total_bytes: 0,
        }
    }

    fn read_once(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else {
            return Ok(());
        };
        let mut buffer = [0; 64 * 1024];
        let length = source.read(&mut buffer)?;
        if length == 0 {
            self.source = None;
        }
        self.total_bytes += length;
        self.kept.extend(&buffer[..length]);

        let excess = self
            .kept
            .len()
            .saturating_sub(self.head_bytes + self.tail_bytes);
        if excess > 0 {
            self.kept.drain(self.head_bytes..self.head_bytes + excess);
        }
        Ok(())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept).into_owned()
    }
}
