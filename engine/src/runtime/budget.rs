//! How a caller bounds the time and memory of long work. The engine has no clock of its own.

use crate::error::{Error, ErrorKind, Result};

/// Consulted by long work, so that the caller can stop it, pause it or cap its memory.
///
/// Any `Fn() -> bool` is a budget that stops the work once it returns `false`.
pub trait Budget {
    /// Called between slices of work, a few milliseconds apart. Returning `false` ends the work
    /// with [`ErrorKind::Stopped`]; blocking pauses it.
    fn proceed(&self) -> bool {
        true
    }

    /// Called before the work's memory grows to about `bytes` in total: what it makes and what it
    /// changes, but not what it only reads. After a refusal HashLife collects its garbage and goes
    /// on if it can; other work ends with [`ErrorKind::OutOfMemory`].
    fn permit_memory(&self, bytes: u64) -> bool {
        let _ = bytes;
        true
    }

    /// The most threads that the next slice may use, so that worlds can share the cores. It never
    /// raises the number given to [`World::with_threads`](crate::World::with_threads).
    fn threads(&self) -> usize {
        usize::MAX
    }

    /// [`proceed`](Self::proceed), as the work asks it. Replace this one to give a reason, with
    /// [`Error::stopped`].
    fn check(&self) -> Result<()> {
        if self.proceed() {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::Stopped, "the work was stopped"))
        }
    }

    /// [`permit_memory`](Self::permit_memory), as the work asks it. Replace this one to give a
    /// reason, with [`Error::out_of_memory`].
    fn reserve(&self, bytes: u64) -> Result<()> {
        if self.permit_memory(bytes) {
            Ok(())
        } else {
            Err(Error::too_little_memory())
        }
    }
}

/// The budget that permits everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unlimited;

impl Budget for Unlimited {}

/// A budget of so many bytes and unlimited time.
#[derive(Clone, Copy, Debug)]
pub struct MemoryLimit(pub u64);

impl Budget for MemoryLimit {
    fn permit_memory(&self, bytes: u64) -> bool {
        bytes <= self.0
    }
}

impl<F: Fn() -> bool> Budget for F {
    fn proceed(&self) -> bool {
        self()
    }
}

/// The budget of one part of some work, while the other parts hold memory of their own.
pub(crate) struct SubBudget<'a> {
    whole: &'a dyn Budget,
    held_elsewhere: u64,
}

impl<'a> SubBudget<'a> {
    pub(crate) fn new(whole: &'a dyn Budget, held_elsewhere: u64) -> Self {
        Self {
            whole,
            held_elsewhere,
        }
    }
}

impl Budget for SubBudget<'_> {
    fn check(&self) -> Result<()> {
        self.whole.check()
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        self.whole
            .reserve(bytes.saturating_add(self.held_elsewhere))
    }

    fn threads(&self) -> usize {
        self.whole.threads()
    }
}

/// Appends to a list that grows by an eighth and not by doubling, so that its length tells its
/// memory.
#[inline]
pub(crate) fn push_tightly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 8);
    }
    list.push(item);
}

/// The outcome of work that only its budget could have ended.
pub(crate) fn unlimited<T>(work: impl FnOnce(&dyn Budget) -> Result<T>) -> T {
    work(&Unlimited).expect("nothing is refused")
}

/// None in place of a refusal of memory, for work that can be done without.
pub(crate) fn if_it_fits<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(None),
        Err(error) => Err(error),
    }
}
