//! The command line: flags in, and a file here for each command. Those that compute with no server
//! are in [`local`].

mod copy;
mod healthcheck;
mod local;
mod logging;
mod process;
mod serve;

use std::net::SocketAddr;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::config::{self, Config};
use crate::error::StartError;

const EXAMPLES: &str = "Examples:
  life-server                                         serve on http://localhost:8080
  life-server step gun.rle --generations 120 -o gun.gif
  life-server analyze patterns/
  life-server census --seed k_demo --soups 1000000";

/// Conway's Game of Life as an HTTP JSON service
///
/// With no command, it serves. The options are those of the server.
#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Local(Box<local::Command>),
    /// Ask a server whether it is alive, and exit with 0 if it is
    Healthcheck {
        /// The server's address [default: the one that it would listen on]
        #[arg(long, value_name = "ADDRESS", value_parser = config::address)]
        listen: Option<SocketAddr>,
    },
    /// Copy every session from one database to another; the first may be being served
    Copy {
        /// sqlite://FILE or postgres://…
        from_url: String,
        /// The same; created if need be
        to_url: String,
    },
    /// Print the OpenAPI document
    Openapi,
    /// Print a script that completes these commands and flags in a shell
    Completions { shell: Shell },
}

/// Runs the command that the arguments of this process name.
pub fn run() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    dispatch(cli, &matches).unwrap_or_else(|error| {
        eprintln!("life-server: {error}");
        ExitCode::FAILURE
    })
}

fn dispatch(Cli { command, config }: Cli, matches: &ArgMatches) -> Result<ExitCode, StartError> {
    match command {
        None => {
            logging::start(&config);
            serve::serve(config)?;
        }
        Some(Command::Local(command)) => {
            refuse_server_flags(matches);
            logging::start_for_terminal();
            let (_, own_matches) = matches.subcommand().ok_or("there is no command")?;
            return command.run(own_matches, config.limits);
        }
        Some(Command::Healthcheck { listen }) => {
            healthcheck::check_health(listen.unwrap_or(config.listen))?;
        }
        Some(Command::Copy { from_url, to_url }) => {
            logging::start(&config);
            copy::copy(&from_url, &to_url)?;
        }
        Some(Command::Openapi) => process::print(crate::http::openapi_yaml().as_bytes())?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "life-server", &mut script);
            process::print(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A flag before a command that has its own would be ignored.
fn refuse_server_flags(matches: &ArgMatches) {
    let mut command = Cli::command();
    let is_typed = |flag: &&clap::Arg| {
        matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let typed = command
        .get_arguments()
        .find(is_typed)
        .and_then(clap::Arg::get_long);
    if let Some(message) =
        typed.map(|flag| format!("--{flag} stands before the command; put it after"))
    {
        command.error(ErrorKind::ArgumentConflict, message).exit();
    }
}
