//! The buffer that an answer is written to, which grows only within the limits.

use std::io;

use bytes::Bytes;
use serde::Serialize;

use crate::compute::{Held, Job};
use crate::config::ByteSize;
use crate::error::{Advice, Code, Error, Result};

const LESS_IN_ONE_BOARD: &str = "use `window` or `reduce`, or a smaller `format` such as `packed`, \
    `rle`, `macrocell` or `none`";

pub(crate) struct Output {
    bytes: Held<Vec<u8>>,
    limit: ByteSize,
    /// Whether the answer has several boards, so that asking for fewer would help.
    several_boards: bool,
}

impl Output {
    pub(crate) fn new(job: &Job) -> Result<Self> {
        Ok(Self {
            bytes: job.memory().buffer(0)?.hold(Vec::new()),
            limit: job.limits().max_answer,
            several_boards: false,
        })
    }

    pub(crate) fn for_boards(boards: u64, job: &Job) -> Result<Self> {
        let limit = job.limits().max_boards;
        if boards > limit {
            let fault = format!(
                "the answer would have {boards} boards, and the limit is {limit} (--max-boards)"
            );
            return Err(too_many(&fault, "`last_only` or `every`"));
        }
        Ok(Self {
            several_boards: boards > 1,
            ..Self::new(job)?
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.bytes.truncate(len);
    }

    /// Fails unless `more` bytes would be within the limit of an answer.
    pub(crate) fn check_room(&self, more: u64) -> Result<()> {
        let len = more.saturating_add(self.bytes.len() as u64);
        let max_answer = self.limit;
        if len <= max_answer.0 {
            return Ok(());
        }
        let len = ByteSize(len);
        let fault = format!(
            "the answer would take at least {len}, and the limit is {max_answer} (--max-answer)"
        );
        Err(if self.several_boards {
            too_many(&fault, "`last_only`, `every` or `window`")
        } else {
            Code::LimitExceeded.error(format!("{fault}; {LESS_IN_ONE_BOARD}"))
        })
    }

    /// The buffer, admitted to grow by `more` bytes.
    #[inline]
    pub(crate) fn room_for(&mut self, more: u64) -> Result<&mut Vec<u8>> {
        let admitted = (self.bytes.capacity() as u64).min(self.limit.0);
        if more.saturating_add(self.len() as u64) > admitted {
            self.check_room(more)?;
            self.bytes.make_room(more as usize)?;
        }
        Ok(&mut self.bytes)
    }

    #[inline]
    pub(crate) fn push(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.room_for(bytes.as_ref().len() as u64)?
            .extend_from_slice(bytes.as_ref());
        Ok(())
    }

    pub(crate) fn push_json(&mut self, value: &impl Serialize) -> Result<()> {
        Ok(serde_json::to_writer(self, value).map_err(io::Error::from)?)
    }

    /// Writes a struct's fields without the braces, so that others can join them in one object.
    pub(crate) fn push_fields(&mut self, fields: &impl Serialize) -> Result<()> {
        let object = serde_json::to_vec(fields).map_err(io::Error::from)?;
        self.push(&object[1..object.len() - 1])
    }

    /// Writes a JSON array, with what `write` writes for each of `items`.
    pub(crate) fn push_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.push("[")?;
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(",")?;
            }
            write(self, item)?;
        }
        self.push("]")
    }

    /// Writes a JSON array whose `items` each end in a comma.
    pub(crate) fn push_array(&mut self, items: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.push("[")?;
        let start = self.len();
        items(self)?;
        self.truncate(start.max(self.len() - 1));
        self.push("]")
    }

    pub(crate) fn finish(self) -> Bytes {
        self.bytes.into_bytes()
    }
}

impl io::Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes)
            .map(|()| bytes.len())
            .map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn too_many(fault: &str, fields: &str) -> Error {
    let error = Code::LimitExceeded.error(format!("{fault}; ask for less with {fields}"));
    error.with_advice(Advice::Stream)
}
