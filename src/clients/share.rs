//! What one client is using, and whether it may use more.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::bucket::Bucket;
use super::slots::{Slot, Slots};
use crate::config::{ByteSize, ClientLimits};
use crate::error::{Code, Error, Result};

const MINUTE: f64 = 60.0;
/// The requests of so many seconds may come at once.
const BURST_SECONDS: f64 = 2.0;
/// A client that has used up its work is told to wait until this part is free again.
const WORTH_RETURNING_FOR: f64 = 0.1;
/// Sessions stop at this part of a client's work, which leaves it the rest to pause or delete them.
const PART_FOR_SESSIONS: f64 = 0.5;
/// A connection can't be told from one of the key's until it has sent a request. So this many times
/// the limit are accepted.
const CONNECTIONS_ON_TRUST: u64 = 4;

/// A keyed hash of a client's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClientId(pub(crate) i64);

pub(crate) struct Share {
    pub(crate) id: ClientId,
    limits: ClientLimits,
    pub(crate) most_memory: u64,
    /// In seconds.
    work: Bucket,
    requests: Bucket,
    memory: AtomicU64,
    connections: Slots,
    under_way: Slots,
    streams: Slots,
}

impl Share {
    pub(super) fn new(id: ClientId, limits: ClientLimits, most_memory: u64) -> Self {
        Self {
            id,
            limits,
            most_memory,
            work: Bucket::new(limits.client_compute.as_secs_f64() / MINUTE),
            requests: Bucket::new(limits.client_requests as f64),
            memory: AtomicU64::new(0),
            connections: Slots::default(),
            under_way: Slots::default(),
            streams: Slots::default(),
        }
    }

    pub(crate) fn admit_connection(&self) -> Option<Slot> {
        self.connections
            .take(CONNECTIONS_ON_TRUST * self.limits.client_connections)
    }

    pub(crate) fn check_connections(&self) -> Result<()> {
        let limit = self.limits.client_connections;
        if self.connections.taken() > limit {
            return Err(over(format!("{limit} connections (--client-connections)")));
        }
        Ok(())
    }

    pub(crate) fn admit_request(&self) -> Result<Slot> {
        let ClientLimits {
            client_requests,
            client_connections,
            ..
        } = self.limits;
        if !self
            .requests
            .pour_up_to(1.0, BURST_SECONDS * client_requests as f64)
        {
            return Err(over(format!(
                "{client_requests} requests a second (--client-requests)"
            )));
        }
        let refusal = || {
            over(format!(
                "{client_connections} requests at once (--client-connections)"
            ))
        };
        self.under_way.take(client_connections).ok_or_else(refusal)
    }

    pub(crate) fn admit_stream(&self) -> Result<Slot> {
        let limit = self.limits.client_streams;
        let refusal = || {
            over(format!(
                "{limit} open streams and long polls (--client-streams)"
            ))
        };
        self.streams.take(limit).ok_or_else(refusal)
    }

    pub(crate) fn most_sessions(&self) -> u64 {
        self.limits.client_sessions
    }

    pub(crate) fn too_many_sessions(&self) -> Error {
        let limit = self.most_sessions();
        let detail = format!(
            "you have your share of {limit} sessions (--client-sessions); delete one first"
        );
        Code::RateLimited
            .error(detail)
            .with_retry_after(Duration::from_secs_f64(MINUTE))
    }

    pub(crate) fn charge(&self, work: Duration) {
        self.work.pour(work.as_secs_f64());
    }

    /// The work that has not yet drained away.
    pub(crate) fn recent_work(&self) -> Duration {
        Duration::from_secs_f64(self.work.level())
    }

    pub(crate) fn check_work(&self) -> Result<()> {
        let limit = self.limits.client_compute.as_secs_f64();
        if self.work.level() <= limit {
            return Ok(());
        }
        let wait = self.work.time_to(limit * (1.0 - WORTH_RETURNING_FOR));
        Err(over(format!("{limit} s of work a minute (--client-compute)")).with_retry_after(wait))
    }

    /// How long its sessions must rest before they are advanced again.
    pub(crate) fn rest_for_sessions(&self) -> Duration {
        self.work
            .time_to(self.limits.client_compute.as_secs_f64() * PART_FOR_SESSIONS)
    }

    /// Takes `more` bytes for a job, which then holds `own`.
    pub(crate) fn take_memory(&self, more: u64, own: u64) -> Result<()> {
        let limit = ByteSize(self.most_memory);
        if own > limit.0 {
            let detail = format!(
                "this request needs more than your share of {limit} of memory (--client-memory)"
            );
            return Err(Code::LimitExceeded.error(detail));
        }
        let take = |used: u64| (used + more <= limit.0).then_some(used + more);
        match self.memory.fetch_update(Relaxed, Relaxed, take) {
            Ok(_) => Ok(()),
            Err(_) => Err(over(format!("{limit} of memory (--client-memory)"))),
        }
    }

    pub(crate) fn release_memory(&self, bytes: u64) {
        self.memory.fetch_sub(bytes, Relaxed);
    }
}

fn over(share: String) -> Error {
    Code::RateLimited.error(format!(
        "that is more than your share of {share}; try again later"
    ))
}
