//! Flags in, server up.

mod probe;
mod process;
mod transfer;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use life_engine::Backend;
use life_server::{App, Config, StartError};
use tokio::net::TcpListener;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Conway's Game of Life as an HTTP JSON service
#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Ask the server at --listen whether it is alive, and exit with 0 if it is
    Healthcheck,
    /// Copy every session from one database to another; the first may be being served
    Copy {
        /// sqlite://FILE or postgres://…
        from_url: String,
        /// The same; created if need be
        to_url: String,
    },
    /// Print the OpenAPI document
    Openapi,
}

fn main() -> ExitCode {
    let Cli { command, config } = Cli::parse();
    let outcome = match command {
        None => serve(config),
        Some(Command::Healthcheck) => probe::check_health(config.listen),
        Some(Command::Copy { from_url, to_url }) => {
            start_logging(&config);
            transfer::copy(&from_url, &to_url)
        }
        Some(Command::Openapi) => std::io::stdout()
            .write_all(life_server::openapi_yaml().as_bytes())
            .map_err(Into::into),
    };
    outcome
        .inspect_err(|error| eprintln!("life-server: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn serve(config: Config) -> Result<(), StartError> {
    start_logging(&config);
    let (address, threads) = (config.listen, config.threads());
    process::raise_file_limit();
    process::return_freed_memory();
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(config.most_jobs())
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let listener = listen(address).map_err(|cause| format!("can't listen on {address} (--listen): {cause}"))?;
        #[cfg(unix)]
        process::survive_file_size_limit()?;
        let app = App::start(config).await?;
        let shutdown = stop_signal()?;
        let (version, backend) = (env!("CARGO_PKG_VERSION"), Backend::detect());
        tracing::info!(version, %backend, threads, "listening on http://{}", listener.local_addr()?);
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

fn start_logging(config: &Config) {
    // Libraries log statements and connection strings at their lower levels.
    let filter = Targets::new()
        .with_target("life_server", config.log_level)
        .with_default(Level::ERROR);
    let lines = tracing_subscriber::fmt::layer().with_target(false);
    let lines = match config.log_json {
        true => lines
            .json()
            .flatten_event(true)
            .with_span_list(false)
            .boxed(),
        false => lines.with_ansi(std::io::stdout().is_terminal()).boxed(),
    };
    tracing_subscriber::registry()
        .with(lines)
        .with(filter)
        .init();
}

/// Completes on Ctrl-C or SIGTERM. The handlers are in place when this returns.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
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
