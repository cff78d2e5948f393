//! What the handlers share. They keep no state of their own.

use std::sync::Arc;

use super::metrics::Metrics;
use super::streams::Streams;
use crate::clients::Clients;
use crate::compute::Compute;
use crate::config::Config;
use crate::sessions::Sessions;

pub(crate) type AppState = Arc<Services>;

pub(crate) struct Services {
    pub(crate) config: Config,
    pub(crate) compute: Arc<Compute>,
    pub(crate) sessions: Arc<Sessions>,
    /// None unless the server is public.
    pub(crate) clients: Option<Arc<Clients>>,
    pub(crate) streams: Streams,
    pub(super) metrics: Metrics,
}

impl Services {
    pub(crate) fn new(
        config: Config,
        compute: Arc<Compute>,
        sessions: Arc<Sessions>,
        clients: Option<Arc<Clients>>,
    ) -> AppState {
        let streams = Streams::new(config.limits.max_streams);
        Arc::new(Self {
            config,
            compute,
            sessions,
            clients,
            streams,
            metrics: Metrics::new(),
        })
    }
}
