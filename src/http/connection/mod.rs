//! Accepting connections, and dropping clients that stall. `axum::serve` has no cap and no
//! timeouts.

mod peer;
mod progress;
mod socket;
mod timer;

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use progress::{Phase, Progress};
use socket::Socket;
use timer::HeadTimer;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub(super) use peer::Peer;

use crate::clients::Clients;
use crate::config::Limits;
use crate::sync::lock;

/// Bounds a request's headers, and what is queued for a client in this process and again in the
/// kernel. A slow reader of an event stream can skip ahead only past what is queued.
const BUFFER_BYTES: usize = 64 << 10;
/// How long the rest of a refused upload is read and discarded. Closing on unread data resets the
/// connection, and the client would never see why it was refused.
const LINGER: Duration = Duration::from_secs(2);

pub(crate) struct Connections {
    router: Router,
    limits: Limits,
    clients: Option<Arc<Clients>>,
    draining: CancellationToken,
    open: TaskTracker,
}

impl Connections {
    pub(crate) fn new(
        router: Router,
        limits: Limits,
        clients: Option<Arc<Clients>>,
        draining: CancellationToken,
    ) -> Self {
        Self {
            router,
            limits,
            clients,
            draining,
            open: TaskTracker::new(),
        }
    }

    /// Accepts until dropped.
    pub(crate) async fn accept(&self, listener: TcpListener) {
        let slots = Arc::new(Semaphore::new(self.limits.max_connections as usize));
        while let Ok(slot) = slots.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, address)) => {
                    let peer = match &self.clients {
                        Some(clients) => match Peer::admit(address.ip(), clients) {
                            None => continue,
                            admitted => admitted,
                        },
                        None => None,
                    };
                    // A token of its own, since polling a shared one would take a lock that all
                    // connections want.
                    let served = serve(
                        stream,
                        peer,
                        self.router.clone(),
                        self.limits,
                        slots.clone(),
                        self.draining.child_token(),
                    );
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

async fn serve(
    mut stream: TcpStream,
    peer: Option<Arc<Peer>>,
    router: Router,
    limits: Limits,
    slots: Arc<Semaphore>,
    draining: CancellationToken,
) {
    // Both are only tuning, and a socket that refuses them is about to fail anyway.
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(2 * BUFFER_BYTES as u32);

    let ended_well =
        answer_requests(&mut stream, peer.clone(), router, limits, slots, draining).await;
    if ended_well {
        let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    }
}

/// Says whether the connection came to its own end, with no error and no shutdown.
async fn answer_requests(
    stream: &mut TcpStream,
    peer: Option<Arc<Peer>>,
    router: Router,
    limits: Limits,
    slots: Arc<Semaphore>,
    draining: CancellationToken,
) -> bool {
    let progress = Progress::new(Phase::Head.into());
    let socket = Socket::new(stream, progress.clone(), limits.write_timeout);
    let timer = HeadTimer {
        progress: progress.clone(),
        read_timeout: limits.read_timeout,
        idle_timeout: limits.idle_timeout,
        slots,
    };

    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        if let Some(peer) = &peer {
            request.extensions_mut().insert(peer.clone());
        }
        let progress = progress.clone();
        let arrival = Instant::now();
        *lock(&progress) = Phase::Handling;
        router
            .call(request)
            .inspect(move |_| *lock(&progress) = Phase::Answering(arrival))
    });

    let connection = http1::Builder::new()
        .timer(timer)
        .header_read_timeout(limits.read_timeout)
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(socket), service);
    let mut connection = pin!(connection);
    if let Some(outcome) = draining.run_until_cancelled(connection.as_mut()).await {
        return outcome.is_ok();
    }

    connection.as_mut().graceful_shutdown();
    let _ = connection.await;
    false
}
