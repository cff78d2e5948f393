//! A world on its way through the generations that are to be shown.

use life_engine::{AnyWorld, Rect};

use crate::compute::{Held, Job};
use crate::error::Result;
use crate::operations::schedule::Schedule;
use crate::wire::output::board::{LongLists, Presentation};
use crate::wire::output::{Baseline, Header, Origin, Output};

pub(crate) struct Evolution {
    pub(super) world: Held<AnyWorld>,
    pub(super) presentation: Presentation,
    pub(super) schedule: Schedule,
    /// How many of its boards have been.
    pub(super) shown: u64,
    /// If not, the cells can stay in the algorithm's own form.
    pub(super) shows_cells: bool,
    /// For `format=changes`, the board before the present one.
    pub(super) baseline: Option<Baseline>,
    /// These two are taken by the first part of the answer.
    pub(super) origin: Option<Origin>,
    pub(super) warnings: Vec<String>,
}

impl Evolution {
    pub(super) fn take_header(&mut self) -> Header {
        Header::new(&self.world, std::mem::take(&mut self.warnings)).with_origin(self.origin.take())
    }

    pub(super) fn is_finished(&self) -> bool {
        self.shown == self.schedule.count()
    }

    /// Moves to the next board to be shown.
    pub(super) fn advance(&mut self, job: &Job) -> Result<()> {
        // A settled world does no work that would ask, yet its boards could go on for ever.
        job.check()?;
        let generations = self.schedule.generation(self.shown) - self.world.generation();
        job.advance(&mut self.world, generations)?;
        self.shown += 1;

        if self.shows_cells {
            job.prepare_view(&self.world)?;
        }
        Ok(())
    }

    /// Writes the present board's JSON fields, without braces.
    pub(super) fn write_fields(&mut self, out: &mut Output, job: &Job) -> Result<()> {
        let Self {
            world,
            presentation,
            ..
        } = self;
        let generation = world.generation();
        let Some(before) = &mut self.baseline else {
            return presentation.write_fields(world, generation, out, job);
        };
        *before =
            presentation.write_changes(world, generation, before, LongLists::Keep, out, job)?;
        Ok(())
    }

    /// The whole of a finite world.
    pub(super) fn whole(&self) -> Option<Rect> {
        self.world.edges().map(|_| self.world.bounds())
    }

    /// The frame of every board, if that is known in advance.
    pub(super) fn fixed_frame(&self) -> Option<Rect> {
        self.presentation.viewport.fixed_frame(&self.world)
    }

    /// That of the present board.
    pub(super) fn frame(&self) -> Rect {
        self.presentation.viewport.frame(self.world.bounds())
    }

    /// One frame that holds all the boards to come. On the plane it takes a rehearsal to find
    /// it.
    pub(super) fn territory(&self, job: &Job) -> Result<Rect> {
        if let Some(frame) = self.fixed_frame() {
            return Ok(frame);
        }

        let mut rehearsal = Self {
            world: job.copy_of(&self.world)?,
            shows_cells: false,
            baseline: None,
            origin: None,
            warnings: Vec::new(),
            ..*self
        };
        let mut covered = Rect::default();
        while !rehearsal.is_finished() {
            rehearsal.advance(job)?;
            covered = covered.union(rehearsal.frame());
        }
        Ok(covered)
    }
}
