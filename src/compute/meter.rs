//! A job as the engine sees it: a [`Budget`], which checks the job's time and grows one of its
//! reservations.

use std::sync::atomic::Ordering::Relaxed;

use life_engine::{Budget, Error, World};

use super::{Held, Job, Reservation};
use crate::error::{self, Result};

struct Meter<'a> {
    job: &'a Job,
    memory: &'a Reservation,
}

impl Budget for Meter<'_> {
    fn check(&self) -> life_engine::Result<()> {
        self.job.check().map_err(Error::stopped)
    }

    fn reserve(&self, bytes: u64) -> life_engine::Result<()> {
        self.memory.grow_to(bytes).map_err(Error::out_of_memory)
    }

    fn threads(&self) -> usize {
        match self.job.share() {
            // A share pays for the time of one.
            Some(_) => 1,
            None => self.job.compute().threads_per_job(),
        }
    }
}

impl Job {
    /// Runs work of the engine. The memory that it asks for stays reserved as long as its result
    /// lives.
    pub(crate) fn metered<T, E>(
        &self,
        work: impl FnOnce(&dyn Budget) -> Result<T, E>,
    ) -> Result<Held<T>>
    where
        error::Error: From<E>,
    {
        let memory = self.memory().work(0)?;
        let value = work(&Meter {
            job: self,
            memory: &memory,
        })?;
        Ok(memory.hold(value))
    }

    /// The same, for work whose result is small, or has its memory reserved already.
    pub(crate) fn with_budget<T, E>(
        &self,
        work: impl FnOnce(&dyn Budget) -> Result<T, E>,
    ) -> Result<T>
    where
        error::Error: From<E>,
    {
        Ok(self.metered(work)?.consume(|value| value))
    }

    /// A copy of `world`, with memory of its own.
    pub(crate) fn copy_of(&self, world: &World) -> Result<Held<World>> {
        Ok(self.memory().work(world.memory())?.hold(world.clone()))
    }

    pub(crate) fn advance(&self, world: &mut Held<World>, generations: u64) -> Result<()> {
        let (world, memory) = world.with_reservation();
        let updates_before = world.cell_updates().unwrap_or(0);
        let outcome = world.advance_within(generations, &Meter { job: self, memory });
        self.count_cell_updates(world.cell_updates().unwrap_or(0) - updates_before);
        Ok(outcome?)
    }

    /// Readies the cells of a world that has advanced for being looked at.
    pub(crate) fn prepare_view(&self, world: &Held<World>) -> Result<()> {
        Ok(world.prepare_view(&Meter {
            job: self,
            memory: world.reservation(),
        })?)
    }

    pub(crate) fn count_cell_updates(&self, updates: u64) {
        self.compute().cell_updates.fetch_add(updates, Relaxed);
    }
}
