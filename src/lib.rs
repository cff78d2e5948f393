//! Conway's Game of Life as an HTTP JSON service.
//!
//! This library exists for the `life-server` binary, its tests and its benchmarks, and its items
//! may change in any release. To run Life inside a program, use the `life-engine` crate.

mod app;
mod cli;
mod clients;
mod collection;
mod compute;
mod config;
mod error;
mod http;
mod operations;
mod placement;
mod sessions;
mod suggest;
mod sync;
mod wire;

pub use app::App;
pub use cli::run;
pub use config::Config;
pub use error::StartError;
pub use sessions::ManualClock;
