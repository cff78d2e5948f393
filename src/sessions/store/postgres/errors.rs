//! What PostgreSQL's errors mean here.

use std::borrow::Cow;

pub(super) const CANNOT_CONNECT_NOW: &str = "57P03";
pub(super) const LOCK_NOT_AVAILABLE: &str = "55P03";
pub(super) const DEADLOCK: &str = "40P01";
/// The schema's own trigger raises this one.
pub(super) const OVER_CAPACITY: &str = "53400";
const DUPLICATE_STATEMENT: &str = "42P05";
const UNKNOWN_STATEMENT: &str = "26000";
const PROTOCOL_VIOLATION: &str = "08P01";
const NO_PRIVILEGE: &str = "42501";

/// PostgreSQL's own code for `error`, or nothing.
pub(super) fn code_of(error: &sqlx::Error) -> Cow<'_, str> {
    let code = error.as_database_error().and_then(|error| error.code());
    code.unwrap_or_default()
}

/// What an operator can do about `error`, where its own words do not say.
pub(crate) fn advice(error: &sqlx::Error) -> &'static str {
    match (&*code_of(error), error.to_string()) {
        (DUPLICATE_STATEMENT | UNKNOWN_STATEMENT | PROTOCOL_VIOLATION, _) => {
            "; behind PgBouncer or another pooler of transactions, add pgbouncer=true to the URL"
        }
        (NO_PRIVILEGE, _) => {
            "; to create or migrate the tables, start once as their owner. After that a role \
             needs only SELECT, INSERT, UPDATE and DELETE on all of them"
        }
        (_, text) if text.contains("UnsupportedCertVersion") => {
            "; the database's certificate is of version 1. Issue it again with an extension, \
             such as subjectAltName, which makes it version 3"
        }
        (_, text) if text.contains("CaUsedAsEndEntity") => {
            "; the database's certificate is marked as an authority's. Make it again with -addext \
             basicConstraints=critical,CA:FALSE and a subjectAltName, and give it as sslrootcert"
        }
        (_, text) if text.contains("invalid peer certificate") => {
            "; its authority must be in sslrootcert, or in the system's store if there is none, \
             and for verify-full its subjectAltName must be the URL's host"
        }
        _ => "",
    }
}
