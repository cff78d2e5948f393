//! The clients of a public server, and the [`Share`] of it that each may use. Each replica keeps
//! its own count.

mod bucket;
mod share;
mod slots;

use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use hashlink::LruCache;
use hmac::{Hmac, KeyInit, Mac};
use ipnet::IpNet;
use sha2::Sha256;
pub(crate) use share::{ClientId, Share};
pub(crate) use slots::Slot;

use crate::config::{ClientLimits, Config};
use crate::error::StartError;
use crate::sync::lock;

/// The one that was heard from longest ago is forgotten. By then its share has mostly filled again.
const MOST_CLIENTS: usize = 1 << 16;
/// By default a client may have so small a part of the server's memory.
const MEMORY_SHARES: u64 = 8;

pub(crate) struct Clients {
    limits: ClientLimits,
    memory: u64,
    proxies: Vec<IpNet>,
    /// It has the API key, without which an id tells nothing of an address.
    hasher: Hmac<Sha256>,
    shares: Mutex<LruCache<ClientId, Arc<Share>>>,
}

impl Clients {
    /// None unless the server is public.
    pub(crate) fn new(config: &Config) -> Result<Option<Arc<Self>>, StartError> {
        if !config.public.is_on {
            return Ok(None);
        }
        let key = config
            .api_key()
            .ok_or("--public needs --api-key, which signs the visitors' tokens")?;
        let limits = config.public.share;
        let usual_memory = config.limits.max_memory() / MEMORY_SHARES;
        Ok(Some(Arc::new(Self {
            limits,
            memory: limits.client_memory.map_or(usual_memory, |bytes| bytes.0),
            proxies: config.public.trusted_proxy.clone(),
            hasher: Hmac::new_from_slice(key.as_bytes())?.chain_update(b"life-server client 1"),
            shares: Mutex::new(LruCache::new(MOST_CLIENTS)),
        })))
    }

    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies
            .iter()
            .any(|proxy| proxy.contains(&address.to_canonical()))
    }

    /// All of an IPv6 /64 are one client, since a home gets at least that.
    pub(crate) fn share_of_address(&self, address: IpAddr) -> Arc<Share> {
        let network = match address.to_canonical() {
            IpAddr::V4(address) => address.to_ipv6_mapped(),
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64),
        };
        let digest = self
            .hasher
            .clone()
            .chain_update(network.octets())
            .finalize()
            .into_bytes();
        self.share_of(ClientId(i64::from_be_bytes(std::array::from_fn(|byte| {
            digest[byte]
        }))))
    }

    pub(crate) fn share_of(&self, id: ClientId) -> Arc<Share> {
        let mut shares = lock(&self.shares);
        if let Some(share) = shares.get(&id) {
            return share.clone();
        }
        let share = Arc::new(Share::new(id, self.limits, self.memory));
        shares.insert(id, share.clone());
        share
    }

    pub(crate) fn count(&self) -> u64 {
        lock(&self.shares).len() as u64
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    fn clients(key: &str) -> Arc<Clients> {
        let command = Config::augment_args(Command::new("test"));
        let matches = command.get_matches_from(["test", "--public", "--api-key", key]);
        Clients::new(&Config::from_arg_matches(&matches).unwrap())
            .unwrap()
            .unwrap()
    }

    #[test]
    fn a_client_is_an_address_or_a_network_of_64_bits_under_the_key() {
        let id = |key, address: &str| clients(key).share_of_address(address.parse().unwrap()).id;
        assert_eq!(id("a", "192.0.2.1"), id("a", "::ffff:192.0.2.1"));
        assert_eq!(id("a", "2001:db8:0:1::1"), id("a", "2001:db8:0:1:ffff::2"));
        assert_ne!(id("a", "2001:db8:0:1::1"), id("a", "2001:db8:0:2::1"));
        assert_ne!(id("a", "192.0.2.1"), id("a", "192.0.2.2"));
        assert_ne!(id("a", "192.0.2.1"), id("b", "192.0.2.1"));
    }

    #[test]
    fn the_table_is_bounded_and_keeps_those_who_keep_coming() {
        let clients = clients("a");
        let regular = clients.share_of(ClientId(-1));
        for id in 0..2 * MOST_CLIENTS as i64 {
            clients.share_of(ClientId(id));
            if id % 1000 == 0 {
                assert!(Arc::ptr_eq(&regular, &clients.share_of(ClientId(-1))));
            }
        }
        assert_eq!(clients.count(), MOST_CLIENTS as u64);
    }
}
