//! The settings of a public server, and each client's share of it.

use std::net::IpAddr;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args};
use ipnet::IpNet;

use super::units::{ByteSize, count, seconds};

#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct Public {
    /// Let visitors with no key step boards and make sessions of their own; needs --api-key
    #[arg(
        long = "public",
        env = "LIFE_PUBLIC",
        action = ArgAction::SetTrue,
        value_parser = BoolishValueParser::new()
    )]
    pub(crate) is_on: bool,

    /// A proxy whose X-Forwarded-For is believed, such as 127.0.0.1 or 10.0.0.0/8; repeatable
    #[arg(
        long,
        env = "LIFE_TRUSTED_PROXY",
        value_name = "ADDRESS",
        value_delimiter = ',',
        value_parser = network
    )]
    pub(crate) trusted_proxy: Vec<IpNet>,

    #[command(flatten)]
    pub(crate) share: ClientLimits,
}

#[derive(Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct ClientLimits {
    /// A client's work in a minute, that of its sessions included
    #[arg(long, env = "LIFE_CLIENT_COMPUTE", value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub(crate) client_compute: Duration,

    /// A client's requests in a second; twice as many may come at once
    #[arg(long, env = "LIFE_CLIENT_REQUESTS", value_name = "N", default_value = "50", value_parser = positive)]
    pub(crate) client_requests: u64,

    /// The sessions that a client has made
    #[arg(long, env = "LIFE_CLIENT_SESSIONS", value_name = "N", default_value = "20", value_parser = count)]
    pub(crate) client_sessions: u64,

    /// A client's open streams and long polls
    #[arg(long, env = "LIFE_CLIENT_STREAMS", value_name = "N", default_value = "16", value_parser = count)]
    pub(crate) client_streams: u64,

    /// The memory of a client's work [default: an eighth of --max-memory]
    #[arg(long, env = "LIFE_CLIENT_MEMORY", value_name = "BYTES")]
    pub(crate) client_memory: Option<ByteSize>,

    /// A client's open connections, and also its requests under way
    #[arg(long, env = "LIFE_CLIENT_CONNECTIONS", value_name = "N", default_value = "64", value_parser = positive)]
    pub(crate) client_connections: u64,
}

fn positive(text: &str) -> Result<u64, &'static str> {
    match count(text)? {
        0 => Err("it must be at least 1"),
        number => Ok(number),
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = || {
        text.parse()
            .map(|address: IpAddr| address.to_canonical().into())
    };
    text.parse()
        .or_else(|_| single())
        .map_err(|_| "write an address, or a network like 10.0.0.0/8")
}
