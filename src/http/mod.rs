//! The HTTP face of the service. `routes` stands on the rest, which knows no route.

mod access;
mod connection;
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

pub(crate) use connection::Connections;
pub(crate) use router::{openapi_yaml, router};
pub(crate) use state::{AppState, Services};
