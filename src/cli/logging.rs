//! The log: lines of text or of JSON, on standard output. A command whose output is its result logs
//! only warnings, on standard error.

use std::io::IsTerminal;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::config::Config;

pub(super) fn start(config: &Config) {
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

pub(super) fn start_for_terminal() {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .with_target(false)
        .with_level(false)
        .without_time();
    let filter = Targets::new().with_target("life_server", Level::WARN);
    tracing_subscriber::registry()
        .with(lines)
        .with(filter)
        .init();
}
