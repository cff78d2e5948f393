//! A job as the engine sees it: a [`Budget`], which checks the job's time and grows one of its
//! reservations.

use std::sync::atomic::Ordering::Relaxed;

use life_engine::{AnyWorld, Budget, Error};

use super::{Held, Job, Reservation};
use crate::config::ByteSize;
use crate::error::{self, Code, Result};

struct Meter<'a> {
    job: &'a Job,
    memory: &'a Reservation,
    /// It may be less than the job could have.
    most_bytes: u64,
}

impl<'a> Meter<'a> {
    fn new(job: &'a Job, memory: &'a Reservation) -> Self {
        Self {
            job,
            memory,
            most_bytes: u64::MAX,
        }
    }
}

impl Budget for Meter<'_> {
    fn check(&self) -> life_engine::Result<()> {
        self.job.check().map_err(Error::stopped)
    }

    fn reserve(&self, bytes: u64) -> life_engine::Result<()> {
        if bytes > self.most_bytes {
            let most = ByteSize(self.most_bytes);
            return Err(Error::out_of_memory(Code::LimitExceeded.error(format!(
                "stepping the world needs more than {most} of memory, which is half of what one \
                 job may have (--max-request-memory)"
            ))));
        }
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
        let value = work(&Meter::new(self, &memory))?;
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
    pub(crate) fn copy_of(&self, world: &AnyWorld) -> Result<Held<AnyWorld>> {
        Ok(self.memory().work(world.memory())?.hold(world.clone()))
    }

    pub(crate) fn advance(&self, world: &mut Held<AnyWorld>, generations: u64) -> Result<()> {
        self.advance_within(world, generations, u64::MAX, u64::MAX)
    }

    /// For a world that is then copied or stored. HashLife would fill all memory before it
    /// collected its garbage, so it gets half. For `most_cost`, see [`AnyWorld::advance_up_to`].
    pub(crate) fn advance_to_keep(
        &self,
        world: &mut Held<AnyWorld>,
        generations: u64,
        most_cost: u64,
    ) -> Result<()> {
        let most_bytes = match world.edges() {
            Some(_) => u64::MAX,
            None => self.memory().most_work() / 2,
        };
        self.advance_within(world, generations, most_cost, most_bytes)
    }

    fn advance_within(
        &self,
        world: &mut Held<AnyWorld>,
        generations: u64,
        most_cost: u64,
        most_bytes: u64,
    ) -> Result<()> {
        let (world, memory) = world.with_reservation();
        let updates_before = world.cell_updates().unwrap_or(0);
        let outcome = world.advance_up_to(
            generations,
            most_cost,
            &Meter {
                job: self,
                memory,
                most_bytes,
            },
        );
        self.count_cell_updates(world.cell_updates().unwrap_or(0) - updates_before);
        outcome?;
        Ok(())
    }

    /// Readies the cells of a world that has advanced for being looked at.
    pub(crate) fn prepare_view(&self, world: &Held<AnyWorld>) -> Result<()> {
        Ok(world.prepare_view(&Meter::new(self, world.reservation()))?)
    }

    pub(crate) fn count_cell_updates(&self, updates: u64) {
        self.compute().cell_updates.fetch_add(updates, Relaxed);
    }
}
