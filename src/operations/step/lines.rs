//! The boards of a step as lines of JSON, a chunk at a time. Nothing is computed between chunks, so
//! the reader sets the pace.

use std::time::{Duration, Instant};

use bytes::Bytes;

use super::evolution::Evolution;
use crate::compute::Job;
use crate::error::{Error, Result};
use crate::wire::output::Output;

/// A chunk ends once it is this large or this old.
const CHUNK_BYTES: usize = 64 << 10;
const CHUNK_AGE: Duration = Duration::from_millis(2);

pub(crate) struct Chunk {
    /// At least one, and all whole.
    pub(crate) lines: Bytes,
    pub(crate) next: Next,
}

/// What comes after a chunk.
pub(crate) enum Next {
    More(Box<Evolution>),
    Failure(Error),
    End,
}

impl Evolution {
    pub(crate) fn next_chunk(mut self: Box<Self>, job: &Job) -> Result<Chunk> {
        let start = Instant::now();
        let mut out = Output::new(job)?;
        out.check_room(self.presentation.least_len(self.whole()))?;
        self.write_line(&mut out, job)?;

        // The limit of an answer is meant for a line, so a chunk must stay well under it.
        let full = CHUNK_BYTES.min(job.limits().max_answer.0 as usize / 4);
        while !self.is_finished() && out.len() < full && start.elapsed() < CHUNK_AGE {
            let whole_lines = out.len();
            if let Err(error) = self.write_line(&mut out, job) {
                out.truncate(whole_lines);
                return Ok(Chunk {
                    lines: out.finish(),
                    next: Next::Failure(error),
                });
            }
        }

        let next = if self.is_finished() {
            Next::End
        } else {
            Next::More(self)
        };
        Ok(Chunk {
            lines: out.finish(),
            next,
        })
    }

    /// The first line has them too.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn write_line(&mut self, out: &mut Output, job: &Job) -> Result<()> {
        self.advance(job)?;
        out.push("{")?;
        out.push_fields(&self.take_header())?;
        out.push(",")?;
        self.write_fields(out, job)?;
        out.push("}\n")
    }
}
