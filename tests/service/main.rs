//! The service, through real sockets.
//!
//! The tests that need other programs, such as PostgreSQL (each starts a throwaway cluster), are
//! ignored unless asked for: `cargo test --test service -- --ignored`

mod access;
mod analysis;
mod batch;
mod boundaries;
mod changes;
mod collection;
mod durability;
mod errors;
mod fairness;
mod families;
mod grids;
mod guards;
mod harness;
mod history;
mod identity;
mod limits;
mod live;
mod logos;
mod migration;
mod pictures;
mod plane;
mod plane_limits;
mod plane_simulation;
mod postgres;
mod program;
mod proxy;
mod reading;
mod readme;
mod reduce;
mod replicas;
mod research;
mod scale;
mod schemas;
mod sessions;
mod settling;
mod shares;
mod simulation;
mod step;
mod streaming;
mod terminal;
mod tokens;
mod urls;
mod watching;
