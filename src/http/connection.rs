//! Accepting connections, and dropping clients that stall. `axum::serve` has no cap and no timeouts.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Sleep, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::config::Limits;

/// Bounds a request's headers, and what is queued for a client in this process and again in the kernel. A slow
/// reader of an event stream can skip ahead only past what is queued.
const BUFFER_BYTES: usize = 64 << 10;
/// How long the rest of a refused upload is read and discarded. Closing on unread data resets the connection, and the
/// client would never see why it was refused.
const LINGER: Duration = Duration::from_secs(2);

pub(crate) struct Connections {
    router: Router,
    limits: Limits,
    draining: CancellationToken,
    open: TaskTracker,
}

impl Connections {
    pub(crate) fn new(router: Router, limits: Limits, draining: CancellationToken) -> Self {
        Self { router, limits, draining, open: TaskTracker::new() }
    }

    /// Accepts until dropped.
    pub(crate) async fn accept(&self, listener: TcpListener) {
        let slots = Arc::new(Semaphore::new(self.limits.max_connections as usize));
        while let Ok(slot) = slots.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => {
                    // A token of its own, since polling a shared one would take a lock that all connections want.
                    let served = serve(stream, self.router.clone(), self.limits, self.draining.child_token());
                    self.open.spawn(async move { (served.await, slot) });
                }
                Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(cause) => {
                    tracing::warn!(%cause, "can't accept a connection");
                    sleep(Duration::from_millis(250)).await;
                }
            }
        }
    }

    pub(crate) async fn closed(&self) {
        self.open.close();
        self.open.wait().await;
    }
}

async fn serve(mut stream: TcpStream, router: Router, limits: Limits, draining: CancellationToken) {
    // Both are only tuning, and a socket that refuses them is about to fail anyway.
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(2 * BUFFER_BYTES as u32);

    let ended_well = {
        let socket = WriteTimeout { stream: &mut stream, patience: limits.write_timeout, stall: None };
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(limits.read_timeout).max_buf_size(BUFFER_BYTES);
        let mut connection = pin!(builder.serve_connection(TokioIo::new(socket), TowerToHyperService::new(router)));
        match draining.run_until_cancelled(connection.as_mut()).await {
            Some(outcome) => outcome.is_ok(),
            None => {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
                false
            }
        }
    };
    if ended_well {
        let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    }
}

/// A socket whose writes fail once they have made no progress for a time.
struct WriteTimeout<'a> {
    stream: &'a mut TcpStream,
    patience: Duration,
    stall: Option<Pin<Box<Sleep>>>,
}

impl AsyncRead for WriteTimeout<'_> {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for WriteTimeout<'_> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(outcome) = Pin::new(&mut self.stream).poll_write_vectored(cx, slices) {
            self.stall = None;
            return Poll::Ready(outcome);
        }
        let patience = self.patience;
        ready!(self.stall.get_or_insert_with(|| Box::pin(sleep(patience))).as_mut().poll(cx));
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
