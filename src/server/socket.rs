//! Wraps a connection's socket, so that each read has a time limit: one for an idle connection, and
//! another within a request.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use crossbeam_utils::atomic::AtomicCell;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep_until};

/// A client that has only closed its sending half looks just like one that has left. Quick work is
/// not worth stopping, so for that long the end of input is held back, and the client gets its reply.
const MAX_HELD_BACK: Duration = Duration::from_millis(500);
const HELD_BACK_STEP: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Default)]
pub enum Phase {
    /// Between requests.
    Idle,
    /// A request's headers have begun.
    #[default]
    Headers,
    /// The handler has its own limits.
    QuickWork,
    LongWork,
}

/// Shared by a socket and its requests.
pub type SharedPhase = Arc<AtomicCell<Phase>>;

pub struct Socket<'a> {
    stream: &'a mut TcpStream,
    phase: SharedPhase,
    header_timeout: Duration,
    idle_timeout: Duration,
    /// When the headers began, or else when we last wrote.
    since: Instant,
    input_ended: Option<Instant>,
    alarm: Pin<Box<Sleep>>,
}

impl<'a> Socket<'a> {
    pub fn new(
        stream: &'a mut TcpStream,
        phase: SharedPhase,
        header_timeout: Duration,
        idle_timeout: Duration,
    ) -> Self {
        let since = Instant::now();
        let alarm = Box::pin(sleep_until(since + header_timeout));
        Self {
            stream,
            phase,
            header_timeout,
            idle_timeout,
            since,
            input_ended: None,
            alarm,
        }
    }

    /// An alarm that is too early is set again only when it rings, so most requests touch no timer.
    fn poll_deadline(&mut self, deadline: Instant, context: &mut Context<'_>) -> Poll<()> {
        if self.alarm.deadline() > deadline {
            self.alarm.as_mut().reset(deadline);
        }
        loop {
            ready!(self.alarm.as_mut().poll(context));
            if self.alarm.deadline() >= deadline {
                return Poll::Ready(());
            }
            self.alarm.as_mut().reset(deadline);
        }
    }

    fn poll_end_of_input(&mut self, context: &mut Context<'_>) -> Poll<()> {
        let ended = *self.input_ended.get_or_insert_with(Instant::now);
        while matches!(self.phase.load(), Phase::QuickWork) && ended.elapsed() < MAX_HELD_BACK {
            ready!(self.poll_deadline(Instant::now() + HELD_BACK_STEP, context));
        }
        Poll::Ready(())
    }
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        if Pin::new(&mut *self.stream)
            .poll_read(context, buffer)?
            .is_ready()
        {
            if buffer.filled().len() == before {
                return self.poll_end_of_input(context).map(Ok);
            }
            if let Phase::Idle = self.phase.load() {
                self.phase.store(Phase::Headers);
                self.since = Instant::now();
            }
            return Poll::Ready(Ok(()));
        }

        let deadline = match self.phase.load() {
            Phase::Idle => self.since + self.idle_timeout,
            Phase::Headers => self.since + self.header_timeout,
            Phase::QuickWork | Phase::LongWork => return Poll::Pending,
        };
        ready!(self.poll_deadline(deadline, context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[io::IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.since = Instant::now();
        Pin::new(&mut *self.stream).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes after a reply, but may not poll for a read until more bytes arrive, so the idle
    /// timer is reset here too.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if let Phase::Idle = self.phase.load() {
            let deadline = self.since + self.idle_timeout;
            if self.poll_deadline(deadline, context).is_ready() {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
        }
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream).poll_shutdown(context)
    }
}
