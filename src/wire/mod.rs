//! What clients send and get, whatever carries it: fields in, and boards out.

pub(crate) mod format;
pub(crate) mod input;
pub(crate) mod look;
pub(crate) mod media;
pub(crate) mod output;
pub(crate) mod viewport;
