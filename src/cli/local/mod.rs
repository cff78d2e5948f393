//! The commands that compute here, with no server and no database. Each takes its route's fields as
//! [flags], and runs the same operation, so its result is the route's.

mod analyze;
mod census;
mod destination;
mod flags;
mod input;
mod kinds;
mod patterns;
mod report;
mod step;
mod workshop;

use std::process::ExitCode;

use clap::{ArgMatches, Subcommand};

use crate::config::Limits;
use crate::error::StartError;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run pattern files for some generations, and write what they become
    Step(step::Step),
    /// Tell how pattern files end: their period, speed or lifespan, and what they leave
    Analyze(analyze::Analyze),
    /// Run random soups, and count the objects that they leave
    Census(census::Census),
    /// List the names that --pattern takes
    Patterns(patterns::Patterns),
}

impl Command {
    /// `matches` are the command's own, and `limits` those that a server would have.
    pub(super) fn run(self, matches: &ArgMatches, limits: Limits) -> Result<ExitCode, StartError> {
        match self {
            Self::Step(step) => step.run(matches, limits),
            Self::Analyze(analyze) => analyze.run(matches, limits),
            Self::Census(census) => census.run(matches, limits),
            Self::Patterns(patterns) => patterns.run(limits),
        }
    }
}
