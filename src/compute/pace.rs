//! Checking a job now and then. Every long loop of the server does so through a [`Pace`].

use std::io::{self, Read, Write};

use super::Job;
use crate::error::Result;

/// A few milliseconds of each kind of work.
pub(crate) const CELLS_PER_SLICE: usize = 1 << 22;
pub(crate) const POINTS_PER_SLICE: usize = 1 << 16;
pub(crate) const TEXT_BYTES_PER_SLICE: usize = 1 << 20;
const STREAMED_BYTES_PER_SLICE: usize = 1 << 18;

/// Checks a job once for each slice of work, in loops whose rounds are too short to check every
/// time.
pub(crate) struct Pace<'a> {
    job: &'a Job,
    slice: usize,
    done: usize,
}

impl Pace<'_> {
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<()> {
        self.done += work;
        if self.done < self.slice {
            return Ok(());
        }
        self.done = 0;
        self.job.check()
    }
}

/// A reader or a writer that keeps a pace, for a library that knows nothing of jobs.
pub(crate) struct Paced<'a, T> {
    inner: T,
    pace: Pace<'a>,
}

impl Job {
    pub(crate) fn pace(&self, slice: usize) -> Pace<'_> {
        Pace {
            job: self,
            slice,
            done: 0,
        }
    }

    pub(crate) fn paced<T>(&self, inner: T) -> Paced<'_, T> {
        Paced {
            inner,
            pace: self.pace(STREAMED_BYTES_PER_SLICE),
        }
    }
}

impl<T: Read> Read for Paced<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(STREAMED_BYTES_PER_SLICE);
        let len = self.inner.read(&mut buffer[..most])?;
        self.pace.spend(len).map_err(io::Error::other)?;
        Ok(len)
    }
}

impl<T: Write> Write for Paced<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let most = bytes.len().min(STREAMED_BYTES_PER_SLICE);
        let len = self.inner.write(&bytes[..most])?;
        self.pace.spend(len).map_err(io::Error::other)?;
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
