//! Every setting, each a flag and a `LIFE_*` variable.

mod machine;
mod public;
mod terminal;
mod units;

use std::fmt;
use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{BoolishValueParser, NonEmptyStringValueParser, TypedValueParser};
use clap::{ArgAction, Args};
pub(crate) use public::{ClientLimits, Public};
pub(crate) use terminal::TerminalConfig;
pub(crate) use units::ByteSize;
use units::{count, seconds};

/// The largest integer that every JSON reader holds exactly, and so the last generation.
pub(crate) const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// The settings of a server.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Config {
    /// The address to listen on. With no port, it is that of the variable PORT, or 8080
    #[arg(
        long,
        env = "LIFE_LISTEN",
        value_name = "ADDRESS",
        default_value = "127.0.0.1",
        value_parser = address
    )]
    pub listen: SocketAddr,

    /// Where sessions are kept: sqlite://FILE or postgres://…; created and migrated at start
    #[arg(
        long,
        env = "LIFE_DATABASE_URL",
        value_name = "URL",
        default_value = "sqlite://life.db"
    )]
    #[arg(hide_env_values = true, value_parser = secret())]
    pub(crate) database_url: Secret,

    /// Require `Authorization: Bearer KEY` on all but the health, docs and viewer pages
    #[arg(
        long,
        env = "LIFE_API_KEY",
        value_name = "KEY",
        hide_env_values = true,
        value_parser = secret()
    )]
    api_key: Option<Secret>,

    /// An origin whose pages may call the API, such as `https://example.com`, or `*`; repeatable
    #[arg(
        long,
        env = "LIFE_CORS_ORIGIN",
        value_name = "ORIGIN",
        value_delimiter = ','
    )]
    pub(crate) cors_origin: Vec<String>,

    /// A folder of pattern files, which `pattern` takes by name and which name a census's objects
    #[arg(long, env = "LIFE_PATTERNS", value_name = "DIR")]
    pub(crate) patterns: Option<PathBuf>,

    /// A folder of Golly's .rule files, which `rule` and pattern files may name
    #[arg(long, env = "LIFE_RULES", value_name = "DIR")]
    pub(crate) rules: Option<PathBuf>,

    /// Compute threads [default: the cores it may use]
    #[arg(long, env = "LIFE_THREADS", value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Gzip answers of at least this size for clients that accept it; 0 never does
    #[arg(
        long,
        env = "LIFE_COMPRESS_FROM",
        value_name = "BYTES",
        default_value = "64KiB"
    )]
    pub(crate) compress_from: ByteSize,

    /// error, warn, info, or debug, which adds a line for each request
    #[arg(
        long,
        env = "LIFE_LOG_LEVEL",
        value_name = "LEVEL",
        default_value = "info"
    )]
    pub log_level: tracing::Level,

    /// Log JSON lines
    #[arg(
        long,
        env = "LIFE_LOG_JSON",
        action = ArgAction::SetTrue,
        value_parser = BoolishValueParser::new()
    )]
    pub log_json: bool,

    #[command(
        flatten,
        next_help_heading = "Limits (counts may be written like 2^28, bytes like 64MiB)"
    )]
    pub(crate) limits: Limits,

    #[command(flatten, next_help_heading = "A public server")]
    pub(crate) public: Public,
}

#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct Limits {
    /// A request's body, after inflating
    #[arg(
        long,
        env = "LIFE_MAX_BODY",
        value_name = "BYTES",
        default_value = "64MiB"
    )]
    pub(crate) max_body: ByteSize,

    /// The cells of a finite board
    #[arg(
        long,
        env = "LIFE_MAX_CELLS",
        value_name = "N",
        default_value = "2^28",
        value_parser = count
    )]
    pub(crate) max_cells: u64,

    /// A request's compute time, and also the time that it may wait for a thread
    #[arg(
        long,
        env = "LIFE_MAX_COMPUTE_TIME",
        value_name = "SECONDS",
        default_value = "30",
        value_parser = seconds
    )]
    pub(crate) max_compute_time: Duration,

    /// A request's working memory
    #[arg(
        long,
        env = "LIFE_MAX_REQUEST_MEMORY",
        value_name = "BYTES",
        default_value = "1GiB"
    )]
    pub(crate) max_request_memory: ByteSize,

    /// The boards in a buffered answer, and the frames of an animation
    #[arg(
        long,
        env = "LIFE_MAX_BOARDS",
        value_name = "N",
        default_value = "10000",
        value_parser = count
    )]
    pub(crate) max_boards: u64,

    /// A buffered answer, and one line or event of a stream
    #[arg(
        long,
        env = "LIFE_MAX_ANSWER",
        value_name = "BYTES",
        default_value = "256MiB"
    )]
    pub(crate) max_answer: ByteSize,

    /// The pixels of a picture; an animation's frames together may have 64 times as many
    #[arg(
        long,
        env = "LIFE_MAX_PIXELS",
        value_name = "N",
        default_value = "2^24",
        value_parser = count
    )]
    pub(crate) max_pixels: u64,

    /// The cells of a session
    #[arg(
        long,
        env = "LIFE_MAX_SESSION_CELLS",
        value_name = "N",
        default_value = "2^24",
        value_parser = count
    )]
    pub(crate) max_session_cells: u64,

    /// A session's generations a second
    #[arg(
        long,
        env = "LIFE_MAX_RATE",
        value_name = "N",
        default_value = "10^6",
        value_parser = count
    )]
    pub(crate) max_rate: u64,

    /// A session's cells times its rate
    #[arg(
        long,
        env = "LIFE_MAX_CELL_RATE",
        value_name = "N",
        default_value = "2^34",
        value_parser = count
    )]
    pub(crate) max_cell_rate: u64,

    /// The number of sessions
    #[arg(
        long,
        env = "LIFE_MAX_SESSIONS",
        value_name = "N",
        default_value = "10000",
        value_parser = count
    )]
    pub(crate) max_sessions: u64,

    /// The boards that a session keeps, to look back and to undo; the latest is always kept
    #[arg(long, env = "LIFE_MAX_HISTORY", value_name = "N", default_value = "32")]
    pub(crate) max_history: u16,

    /// The bytes of those boards, and of the small edits between them
    #[arg(
        long,
        env = "LIFE_MAX_HISTORY_BYTES",
        value_name = "BYTES",
        default_value = "16MiB"
    )]
    pub(crate) max_history_bytes: ByteSize,

    /// The stored size of a session's board on the plane; one that grows to it stalls
    #[arg(
        long,
        env = "LIFE_MAX_SESSION_BYTES",
        value_name = "BYTES",
        default_value = "4MiB"
    )]
    pub(crate) max_session_bytes: ByteSize,

    /// The cells of all sessions together, each kept board counted
    #[arg(
        long,
        env = "LIFE_MAX_TOTAL_CELLS",
        value_name = "N",
        default_value = "2^33",
        value_parser = count
    )]
    pub(crate) max_total_cells: u64,

    /// The memory of all work at once, bodies and answers included [default: half the machine's or
    /// container's]
    #[arg(long, env = "LIFE_MAX_MEMORY", value_name = "BYTES")]
    max_memory: Option<ByteSize>,

    /// The cache of sessions' worlds [default: 256MiB, or a quarter of --max-memory if that is
    /// less]
    #[arg(long, env = "LIFE_MAX_CACHE", value_name = "BYTES")]
    max_cache: Option<ByteSize>,

    /// The jobs that may wait for a compute thread
    #[arg(
        long,
        env = "LIFE_MAX_QUEUE",
        value_name = "N",
        default_value = "256",
        value_parser = count
    )]
    pub(crate) max_queue: u64,

    /// Open connections; more wait to be accepted
    #[arg(
        long,
        env = "LIFE_MAX_CONNECTIONS",
        value_name = "N",
        default_value = "4096",
        value_parser = count
    )]
    pub(crate) max_connections: u64,

    /// Open event streams, NDJSON streams and long polls
    #[arg(
        long,
        env = "LIFE_MAX_STREAMS",
        value_name = "N",
        default_value = "2048",
        value_parser = count
    )]
    pub(crate) max_streams: u64,

    /// How long a connection is kept between requests; set it above a load balancer's own
    #[arg(
        long,
        env = "LIFE_IDLE_TIMEOUT",
        value_name = "SECONDS",
        default_value = "620",
        value_parser = seconds
    )]
    pub(crate) idle_timeout: Duration,

    /// How long a client may take over its headers, or stall in its body
    #[arg(
        long,
        env = "LIFE_READ_TIMEOUT",
        value_name = "SECONDS",
        default_value = "10",
        value_parser = seconds
    )]
    pub(crate) read_timeout: Duration,

    /// How long a client may leave an answer unread
    #[arg(
        long,
        env = "LIFE_WRITE_TIMEOUT",
        value_name = "SECONDS",
        default_value = "30",
        value_parser = seconds
    )]
    pub(crate) write_timeout: Duration,
}

impl Config {
    /// The number of compute threads.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(machine::cores, usize::from)
    }

    /// A key read from a file tends to end in a line end, which no header can carry.
    pub(crate) fn api_key(&self) -> Option<&str> {
        self.api_key.as_ref().map(|key| key.expose().trim())
    }

    /// The most jobs that can be under way at once, each of which holds a blocking thread.
    pub fn most_jobs(&self) -> usize {
        (self.limits.max_queue + self.limits.max_streams) as usize + 2 * self.threads()
    }
}

impl Limits {
    #[cfg(test)]
    pub(crate) fn defaults() -> Self {
        use clap::{Command, FromArgMatches};
        let no_flags = Self::augment_args(Command::new("test")).get_matches_from(["test"]);
        Self::from_arg_matches(&no_flags).unwrap()
    }

    pub(crate) fn max_memory(&self) -> u64 {
        self.max_memory
            .map_or_else(|| machine::memory() / 2, |bytes| bytes.0)
    }

    pub(crate) fn max_cache(&self) -> u64 {
        self.max_cache
            .map_or_else(|| (self.max_memory() / 4).min(256 << 20), |bytes| bytes.0)
    }
}

/// A setting that must not reach a log.
#[derive(Clone)]
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<hidden>")
    }
}

fn secret() -> impl TypedValueParser<Value = Secret> {
    NonEmptyStringValueParser::new().try_map(|text| {
        if text.trim().is_empty() {
            Err("it is blank")
        } else {
            Ok(Secret(text))
        }
    })
}

/// An address with no port gets that of the variable `PORT`, which hosting platforms set.
pub(crate) fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = match text.to_socket_addrs() {
        Ok(found) => found,
        Err(_) => {
            let host = text.trim_start_matches('[').trim_end_matches(']');
            (host, default_port()?)
                .to_socket_addrs()
                .unwrap_or_default()
        }
    };
    // IPv4 sorts first.
    found
        .min()
        .ok_or("write an address and a port, like 0.0.0.0:8080")
}

fn default_port() -> Result<u16, &'static str> {
    match std::env::var("PORT") {
        Ok(port) if !port.is_empty() => port
            .trim()
            .parse()
            .map_err(|_| "the variable PORT is not a port"),
        _ => Ok(8080),
    }
}
