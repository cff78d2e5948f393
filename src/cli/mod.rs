//! The command line: flags in, and a file here for each command.

mod copy;
mod healthcheck;
mod logging;
mod process;
mod serve;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::config::Config;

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

/// Runs the command that the arguments of this process name.
pub fn run() -> ExitCode {
    let Cli { command, config } = Cli::parse();
    let outcome = match command {
        None => {
            logging::start(&config);
            serve::serve(config)
        }
        Some(Command::Healthcheck) => healthcheck::check_health(config.listen),
        Some(Command::Copy { from_url, to_url }) => {
            logging::start(&config);
            copy::copy(&from_url, &to_url)
        }
        Some(Command::Openapi) => std::io::stdout()
            .write_all(crate::http::openapi_yaml().as_bytes())
            .map_err(Into::into),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("life-server: {error}");
            ExitCode::FAILURE
        }
    }
}
