//! Which client a request is from, when it may have come through proxies.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::http::HeaderMap;

use crate::clients::{Clients, Share};
use crate::http::connection::Peer;

/// A request that came through no socket has no `peer`.
pub(super) fn share_of(peer: Option<&Peer>, headers: &HeaderMap, clients: &Clients) -> Arc<Share> {
    if let Some(direct) = peer.and_then(|peer| peer.share.clone()) {
        return direct;
    }
    let mut address = peer.map_or(Ipv6Addr::UNSPECIFIED.into(), |peer| peer.address);

    // Each proxy adds at the right whom it heard from. What is left of that, anyone may have
    // written.
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    while clients.is_proxy(address)
        && let Some(earlier) = hops.next().and_then(parse)
    {
        address = earlier;
    }
    clients.share_of_address(address)
}

/// Some proxies add the port.
fn parse(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse().map(|address: SocketAddr| address.ip());
    hop.trim_matches(['[', ']'])
        .parse()
        .or_else(|_| with_port())
        .ok()
}
