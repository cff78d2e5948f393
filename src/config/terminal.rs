//! The settings of a command that runs with no server. Nobody else needs its time or its memory, so
//! its limits only catch slips.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::units::{ByteSize, count, seconds};
use super::{Limits, machine};

#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "Settings")]
pub(crate) struct TerminalConfig {
    /// A folder of pattern files, which --pattern takes by name and which name a census's objects
    #[arg(long, env = "LIFE_PATTERNS", value_name = "DIR")]
    pub(crate) patterns: Option<PathBuf>,

    /// A folder of Golly's .rule files, which --rule and pattern files may name
    #[arg(long, env = "LIFE_RULES", value_name = "DIR")]
    pub(crate) rules: Option<PathBuf>,

    /// Compute threads [default: the cores it may use]
    #[arg(long, env = "LIFE_THREADS", value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The time for one file, or for a census [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_compute_time: Option<Duration>,

    /// The memory of all work at once [default: half the machine's or container's]
    #[arg(long, value_name = "BYTES", hide_short_help = true)]
    max_memory: Option<ByteSize>,

    /// The working memory for one file [default: an equal share]
    #[arg(long, value_name = "BYTES", hide_short_help = true)]
    max_request_memory: Option<ByteSize>,

    /// A file, after inflating
    #[arg(
        long,
        value_name = "BYTES",
        default_value = "4GiB",
        hide_short_help = true
    )]
    max_body: ByteSize,

    /// The cells of a finite board
    #[arg(long, value_name = "N", default_value = "2^36", value_parser = count, hide_short_help = true)]
    max_cells: u64,

    /// The boards of a result, and the frames of an animation
    #[arg(long, value_name = "N", default_value = "10^6", value_parser = count, hide_short_help = true)]
    max_boards: u64,

    /// A result
    #[arg(
        long,
        value_name = "BYTES",
        default_value = "2GiB",
        hide_short_help = true
    )]
    max_answer: ByteSize,

    /// The pixels of a picture [default: as on a server]
    #[arg(long, value_name = "N", value_parser = count, hide_short_help = true)]
    max_pixels: Option<u64>,
}

impl TerminalConfig {
    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(machine::cores, usize::from)
    }

    /// For so many jobs at once. Those that are not set here are a server's.
    pub(crate) fn limits(&self, jobs: usize, of_server: Limits) -> Limits {
        let memory = self
            .max_memory
            .map_or_else(|| of_server.max_memory(), |bytes| bytes.0);
        // A quarter is left for files and results.
        let share = ByteSize(memory / 4 * 3 / jobs.max(1) as u64);
        Limits {
            max_compute_time: self.max_compute_time.unwrap_or(Duration::MAX),
            max_memory: Some(ByteSize(memory)),
            max_request_memory: self.max_request_memory.unwrap_or(share),
            max_body: self.max_body,
            max_cells: self.max_cells,
            max_boards: self.max_boards,
            max_answer: self.max_answer,
            max_pixels: self.max_pixels.unwrap_or(of_server.max_pixels),
            ..of_server
        }
    }
}
