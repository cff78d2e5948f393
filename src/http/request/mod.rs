//! Receiving a request, and handing its query and its body to [`crate::wire::input`].

mod body;
mod multipart;
mod read;

pub(super) use read::read;
