//! A session with its board at one generation, as an answer shows it.

use super::model::{Session, Snapshot, Version};
use super::world::SharedWorld;
use crate::compute::Job;
use crate::error::Result;

#[derive(Clone)]
pub(crate) struct Shown {
    pub(crate) snapshot: Snapshot,
    pub(crate) generation: u64,
    pub(crate) world: SharedWorld,
    /// Whether an earlier generation was asked for.
    is_past: bool,
}

impl Shown {
    pub(super) fn present(snapshot: Snapshot, generation: u64, world: SharedWorld) -> Self {
        Self {
            snapshot,
            generation,
            world,
            is_past: false,
        }
    }

    /// The past is shown under the rule of its time.
    pub(super) fn past(mut snapshot: Snapshot, generation: u64, world: SharedWorld) -> Self {
        snapshot.session.rule = world.rule();
        Self {
            snapshot,
            generation,
            world,
            is_past: true,
        }
    }

    pub(super) async fn advance_to(&mut self, generation: u64, job: &Job) -> Result<()> {
        self.world = self
            .world
            .advanced(generation - self.generation, job)
            .await?;
        self.generation = generation;
        Ok(())
    }

    pub(crate) fn session(&self) -> &Session {
        &self.snapshot.session
    }

    pub(crate) fn version(&self) -> Version {
        Version {
            revision: self.session().revision,
            generation: self.generation,
        }
    }

    /// The generations for which the world has evolved undisturbed.
    pub(super) fn age(&self) -> u64 {
        self.generation - self.session().history.origin.generation
    }

    /// How many generations it trails its clock.
    pub(crate) fn behind(&self) -> u64 {
        if self.is_past {
            return 0;
        }
        self.snapshot
            .clock_generation()
            .saturating_sub(self.generation)
    }

    /// Whether stepping has noticed a period that the checkpoint does not have.
    pub(super) fn has_new_period(&self) -> bool {
        self.world.period() != self.session().checkpoint.period
    }
}
