//! Taking gzip, UTF-16 and a byte-order mark off a body.

use std::borrow::Cow;

use bytes::Bytes;
use life_engine::{ErrorKind, formats};

use crate::compute::Job;
use crate::error::{Code, Error, Result};

pub(crate) fn unpack(body: Bytes, job: &Job) -> Result<Bytes> {
    let limit = job.limits().max_body.0 as usize;
    let unpacked = job.with_budget(|budget| match formats::unpack(&body, limit, budget) {
        Err(error) if error.kind() == ErrorKind::TooLarge => Err(too_large(job)),
        outcome => Ok(outcome?),
    })?;

    Ok(match unpacked {
        Cow::Borrowed(text) => body.slice_ref(text),
        Cow::Owned(text) => job
            .memory()
            .buffer(text.len() as u64)?
            .hold(text)
            .into_bytes(),
    })
}

pub(crate) fn too_large(job: &Job) -> Error {
    let limit = job.limits().max_body;
    let advice = "`packed` takes a twelfth of the room of `board`";
    Code::BodyTooLarge.error(format!(
        "the body, once inflated, is larger than {limit} (--max-body); {advice}"
    ))
}
