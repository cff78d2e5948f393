//! Which part of a world is shown, and from how far. Its *bounds* are in the world's cells. Its
//! *frame* is the same rectangle in the cells that are shown, each of which may stand for many.

use life_engine::{AnyWorld, Grid, Rect, View};

use crate::compute::{Held, Job};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Viewport {
    pub(crate) window: Option<Rect>,
    /// A cell that is shown stands for so many each way. It is a power of two.
    pub(crate) reduce: u64,
}

impl Viewport {
    pub(crate) fn is_whole(self) -> bool {
        self.window.is_none() && self.reduce == 1
    }

    /// `whole` is the world's own rectangle.
    pub(crate) fn bounds(self, whole: Rect) -> Rect {
        self.window.unwrap_or(whole).widened(self.reduce)
    }

    pub(crate) fn frame(self, whole: Rect) -> Rect {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.bounds(whole);
        let shift = self.reduce.ilog2();
        Rect::new(x >> shift, y >> shift, width >> shift, height >> shift)
    }

    /// The frame, if it is the same for every board of `world`.
    pub(crate) fn fixed_frame(self, world: &AnyWorld) -> Option<Rect> {
        let fixed = self
            .window
            .or_else(|| world.edges().map(|_| world.bounds()));
        fixed.map(|bounds| self.frame(bounds))
    }

    /// Gives `look` the cells that are shown.
    pub(crate) fn look<T>(
        self,
        world: &AnyWorld,
        job: &Job,
        look: impl FnOnce(View<'_>) -> Result<T>,
    ) -> Result<T> {
        self.look_at(self.frame(world.bounds()), world, job, look)
    }

    /// The same, in a `frame` of the caller's.
    pub(crate) fn look_at<T>(
        self,
        frame: Rect,
        world: &AnyWorld,
        job: &Job,
        look: impl FnOnce(View<'_>) -> Result<T>,
    ) -> Result<T> {
        if self.reduce == 1 {
            return look(world.view().window(frame));
        }
        // A margin may take a frame further out than any cell can be.
        let occupied = Self {
            window: None,
            ..self
        }
        .frame(world.bounds());
        let Rect {
            x,
            y,
            width,
            height,
        } = frame.intersection(occupied);
        let shift = self.reduce.ilog2();
        let view = world.view().window(Rect::new(
            x << shift,
            y << shift,
            width << shift,
            height << shift,
        ));

        let reduced = job.metered(|budget| view.reduced(self.reduce, budget))?;
        look(reduced.view().window(frame))
    }

    /// Gives `look` the cells in `frame` as a grid.
    pub(crate) fn look_at_grid<T>(
        self,
        frame: Rect,
        world: &AnyWorld,
        job: &Job,
        look: impl FnOnce(&Grid) -> Result<T>,
    ) -> Result<T> {
        self.look_at(frame, world, job, |view| {
            look(&*job.metered(|budget| view.to_grid(budget))?)
        })
    }
}

/// The cells of `view`, in a grid of their own.
pub(crate) fn copy_grid(view: View<'_>, job: &Job) -> Result<Held<Grid>> {
    job.metered(|budget| {
        budget.reserve(view.bounds().area() / 8 * view.bits_per_cell() as u64)?;
        view.to_grid(budget).map(|cells| cells.into_owned())
    })
}
