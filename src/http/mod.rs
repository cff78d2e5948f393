//! The HTTP face of the service. `routes` stands on the rest, which knows no route.

mod access;
mod connection;
mod format;
mod metrics;
mod middleware;
mod openapi;
mod problem;
mod request;
mod response;
mod router;
mod routes;
mod state;
mod streams;
mod token;

pub(crate) use connection::Connections;
pub use router::openapi_yaml;
pub(crate) use router::router;
pub(crate) use state::{AppState, Services};
