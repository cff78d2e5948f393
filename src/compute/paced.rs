//! Checking a job now and then: in the server's own loops, and in readers and writers for libraries
//! that know nothing of jobs.

use std::io::{self, Read, Write};

use super::Job;
use crate::error::Result;

const BYTES_PER_SLICE: usize = 256 << 10;
const CELLS_PER_SLICE: u64 = 1 << 22;

pub(crate) struct Paced<'a, T> {
    inner: T,
    job: &'a Job,
    unchecked: usize,
}

/// Checks a job once for every few million cells, in loops whose rounds are too short to check
/// every time.
pub(crate) struct CellPace<'a> {
    job: &'a Job,
    unchecked: u64,
}

impl CellPace<'_> {
    #[inline]
    pub(crate) fn spend(&mut self, cells: u64) -> Result<()> {
        self.unchecked += cells;
        if self.unchecked < CELLS_PER_SLICE {
            return Ok(());
        }
        self.unchecked = 0;
        self.job.check()
    }
}

impl Job {
    pub(crate) fn cell_pace(&self) -> CellPace<'_> {
        CellPace {
            job: self,
            unchecked: 0,
        }
    }

    pub(crate) fn paced<T>(&self, inner: T) -> Paced<'_, T> {
        Paced {
            inner,
            job: self,
            unchecked: 0,
        }
    }
}

impl<T> Paced<'_, T> {
    /// How many of `len` bytes may pass now.
    fn allow(&mut self, len: usize) -> io::Result<usize> {
        if self.unchecked >= BYTES_PER_SLICE {
            self.unchecked = 0;
            self.job.check().map_err(io::Error::other)?;
        }
        Ok(len.min(BYTES_PER_SLICE))
    }
}

impl<T: Read> Read for Paced<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.allow(buffer.len())?;
        self.inner
            .read(&mut buffer[..len])
            .inspect(|len| self.unchecked += len)
    }
}

impl<T: Write> Write for Paced<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.allow(bytes.len())?;
        self.inner
            .write(&bytes[..len])
            .inspect(|len| self.unchecked += len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
