//! Who is at the other end of a connection to a public server.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use crate::clients::{Clients, Share, Slot};
use crate::sync::lock;

/// It is among the extensions of each of the connection's requests.
pub(in crate::http) struct Peer {
    pub(in crate::http) address: IpAddr,
    /// None for a trusted proxy, whose connections carry many clients.
    pub(in crate::http) share: Option<Arc<Share>>,
    slot: Mutex<Option<Slot>>,
}

impl Peer {
    /// None if the client has far too many connections.
    pub(super) fn admit(address: IpAddr, clients: &Clients) -> Option<Arc<Self>> {
        let share = (!clients.is_proxy(address)).then(|| clients.share_of_address(address));
        let slot = match &share {
            Some(share) => Some(share.admit_connection()?),
            None => None,
        };
        Some(Arc::new(Self {
            address,
            share,
            slot: Mutex::new(slot),
        }))
    }

    /// Stops counting the connection, which has shown the key.
    pub(in crate::http) fn exempt(&self) {
        lock(&self.slot).take();
    }
}
