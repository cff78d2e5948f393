//! A socket that gives up on a client that stops reading, and tells one that has left from one that
//! has only finished sending.
//!
//! Both of those look like the end of the stream. So the first byte of the answer, which is always
//! `H`, is sent ahead: a client that has left answers it with a reset.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

use super::progress::{Phase, Progress};
use crate::sync::lock;

/// A client that closes its sending side does so with its request. One that does so later, in a
/// stream, has left.
const HALF_CLOSE_WINDOW: Duration = Duration::from_millis(250);
/// No event tells of a reset after the end of the stream.
const RESET_POLL: Duration = Duration::from_millis(25);

pub(super) struct Socket<'a> {
    stream: &'a mut TcpStream,
    progress: Progress,
    write_timeout: Duration,
    stalled_write: Option<Pin<Box<Sleep>>>,
    /// Present once the client is taken to have half closed.
    next_look: Option<Pin<Box<Sleep>>>,
    first_byte_sent: bool,
}

impl<'a> Socket<'a> {
    pub(super) fn new(
        stream: &'a mut TcpStream,
        progress: Progress,
        write_timeout: Duration,
    ) -> Self {
        Self {
            stream,
            progress,
            write_timeout,
            stalled_write: None,
            next_look: None,
            first_byte_sent: false,
        }
    }

    /// Hides the end of the stream from hyper, which would drop the request, as long as the client
    /// may be listening.
    fn poll_end(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        // A write that is under way will find out by itself.
        let phase = *lock(&self.progress);
        let undecided = self.next_look.is_none() && self.stalled_write.is_none();
        match phase {
            Phase::Idle | Phase::Head => return Poll::Ready(Ok(())),
            Phase::Answering(since) if undecided && since.elapsed() > HALF_CLOSE_WINDOW => {
                return Poll::Ready(Ok(()));
            }
            Phase::Handling if undecided => {
                self.first_byte_sent = self.stream.try_write(b"H").is_ok()
            }
            Phase::Handling | Phase::Answering(_) => {}
        }
        loop {
            if let Some(reset) = self.stream.take_error()? {
                return Poll::Ready(Err(reset));
            }
            let look = self
                .next_look
                .get_or_insert_with(|| Box::pin(sleep(RESET_POLL)));
            ready!(look.as_mut().poll(cx));
            look.set(sleep(RESET_POLL));
        }
    }
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        if buffer.remaining() == room {
            return self.poll_end(cx);
        }
        let mut phase = lock(&self.progress);
        if *phase == Phase::Idle {
            *phase = Phase::Head;
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if std::mem::take(&mut self.first_byte_sent) {
            return Poll::Ready(Ok(1));
        }
        if let Poll::Ready(outcome) = Pin::new(&mut self.stream).poll_write_vectored(cx, slices) {
            self.stalled_write = None;
            return Poll::Ready(outcome);
        }
        let patience = self.write_timeout;
        let stall = self
            .stalled_write
            .get_or_insert_with(|| Box::pin(sleep(patience)));
        ready!(stall.as_mut().poll(cx));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
