//! A job as the engine sees it: a [`Budget`].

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
        self.job.compute().threads_per_job()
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

    pub(crate) fn advance(&self, world: &mut Held<World>, generations: u64) -> Result<()> {
        let Held {
            value: world,
            memory,
        } = world;
        let before = world.cell_updates().unwrap_or(0);
        let outcome = world.advance_within(generations, &Meter { job: self, memory });
        self.compute()
            .cell_updates
            .fetch_add(world.cell_updates().unwrap_or(0) - before, Relaxed);
        Ok(outcome?)
    }

    /// Readies the cells of a world that has advanced for being looked at.
    pub(crate) fn prepare_view(&self, world: &Held<World>) -> Result<()> {
        Ok(world.prepare_view(&Meter {
            job: self,
            memory: &world.memory,
        })?)
    }
}
