//! Readers and writers that check their job, for libraries that know nothing of jobs.

use std::io::{self, Read, Write};

use super::Job;

const BYTES_PER_SLICE: usize = 256 << 10;

pub(crate) struct Paced<'a, T> {
    inner: T,
    job: &'a Job,
    unchecked: usize,
}

impl Job {
    pub(crate) fn paced<T>(&self, inner: T) -> Paced<'_, T> {
        Paced { inner, job: self, unchecked: 0 }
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
        self.inner.read(&mut buffer[..len]).inspect(|len| self.unchecked += len)
    }
}

impl<T: Write> Write for Paced<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.allow(bytes.len())?;
        self.inner.write(&bytes[..len]).inspect(|len| self.unchecked += len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
