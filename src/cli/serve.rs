//! `life-server` with no command: serving until a signal says to stop.

use std::pin::pin;

use life_engine::Backend;
use tokio::net::TcpListener;

use super::process;
use crate::app::App;
use crate::config::Config;
use crate::error::StartError;

pub(super) fn serve(config: Config) -> Result<(), StartError> {
    let address = config.listen;
    let threads = config.threads();
    process::raise_file_limit();
    process::return_freed_memory();
    process::trust_only_own_authorities(&[config.database_url.expose()]);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(config.most_jobs())
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let listener = listen(address)
            .map_err(|cause| format!("can't listen on {address} (--listen): {cause}"))?;
        #[cfg(unix)]
        process::survive_file_size_limit()?;
        // A container's first process ignores any signal that it does not listen for.
        let mut shutdown = pin!(stop_signal()?);
        let app = tokio::select! {
            app = App::start(config) => app?,
            () = &mut shutdown => return Ok(()),
        };
        let version = env!("CARGO_PKG_VERSION");
        let backend = Backend::detect();
        let address = listener.local_addr()?;
        tracing::info!(version, %backend, threads, "listening on http://{address}");
        app.serve(listener, shutdown).await;
        Ok(())
    });
    // Work that was told to stop may still be finishing a slice, and nothing depends on it.
    runtime.shutdown_background();
    outcome
}

fn listen(address: std::net::SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        tokio::net::TcpSocket::new_v4()
    } else {
        tokio::net::TcpSocket::new_v6()
    }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // The default backlog of 128 drops connections when many streams reconnect at once.
    socket.listen(4096)
}

/// Completes on Ctrl-C or SIGTERM. The handlers are in place when this returns.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
