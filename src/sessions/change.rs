//! What each kind of change does to a draft. Storing it, and all else that follows any change, is
//! in [`commit`](super::commit).

use std::sync::Arc;

use life_engine::{AnyRule, AnyWorld, Budget, Grid, Unlimited};

use super::Sessions;
use super::draft::Draft;
use super::history::check_in_history;
use super::model::{History, LAST_GENERATION, Reseed, Settings, Version};
use super::setback::Attempt;
use super::store::Dropped;
use crate::compute::{Effort, Held, Job};
use crate::error::{Code, Result};
use crate::placement::{Placed, Point, Points};

/// Cells are in their places in the session's world.
pub(crate) enum Change {
    Settings {
        settings: Settings,
        rule: Option<AnyRule>,
    },
    Step(u64),
    Edit(Arc<Edit>),
    Replace(Arc<Held<Placed>>),
    Clear,
    Rewind(Rewind),
    /// A return to that generation, and a change made there. Both are stored, or neither.
    InPast(u64, Box<Change>),
    /// The evolver's own change.
    Reseed(Reseed),
}

pub(crate) struct Edit {
    pub(crate) alive: Held<Placed>,
    pub(crate) dead: Points,
}

#[derive(Clone, Copy)]
pub(crate) enum Rewind {
    To(u64),
    /// To just before the last change of cells or rule.
    Undo,
}

/// What a change has done to the world.
pub(super) enum Effect {
    Nothing,
    /// It went so many generations ahead.
    Jumped(u64),
    /// It has new cells, or a new rule.
    NewBoard,
    /// This edit has set some of its cells.
    Edited(Arc<Edit>),
    /// It went back, and its history was cut off there.
    Rewound,
}

impl Sessions {
    pub(super) async fn apply(
        &self,
        change: &Change,
        draft: &mut Draft,
        job: &Job,
    ) -> Attempt<Effect> {
        Ok(match change {
            Change::Settings { settings, rule } => {
                configure(draft, settings, rule.as_ref(), job).await?
            }
            Change::Step(generations) => jump(draft, *generations, job).await?,
            Change::Edit(cells) => edit(draft, cells.clone(), job).await?,
            Change::Replace(cells) => replace(draft, cells.clone(), job).await?,
            Change::Clear => clear(draft, job).await?,
            Change::Rewind(rewind) => self.rewind(draft, *rewind, job).await?,
            Change::InPast(generation, change) => {
                self.rewind(draft, Rewind::To(*generation), job).await?;
                match Box::pin(self.apply(change, draft, job)).await? {
                    Effect::Nothing => Effect::Rewound,
                    effect => effect,
                }
            }
            Change::Reseed(soup) => reseed(draft, *soup, job).await?,
        })
    }

    async fn rewind(&self, draft: &mut Draft, rewind: Rewind, job: &Job) -> Attempt<Effect> {
        let all = self.entries(&draft.stored).await?;
        let (kept, generation) = match (rewind, &all[..]) {
            (Rewind::To(generation), _) => {
                check_in_history(&draft.stored, generation, draft.shown.generation)?;
                let count = all.partition_point(|entry| entry.version.generation <= generation);
                (&all[..count.max(1)], generation)
            }
            (Rewind::Undo, [earlier @ .., latest]) if !earlier.is_empty() => {
                (earlier, latest.version.generation)
            }
            (Rewind::Undo, [only]) if only.version.revision > 1 => {
                let detail = "there is no earlier board to undo to, since older changes are no \
                              longer kept (--max-history)";
                return Err(Code::InvalidRequest.error(detail).into());
            }
            (Rewind::Undo, _) => {
                let detail = "there is no change of cells or rule left to undo";
                return Err(Code::InvalidRequest.error(detail).into());
            }
        };

        let history = History::of(kept, draft.stored.shape);
        let end = Version {
            revision: history.origin.revision,
            generation,
        };
        let world = self.replay(&draft.stored, end, job).await?;
        draft.session().rule = world.rule();
        draft.shown.world = world;
        draft.shown.generation = generation;
        draft.restart_clock();
        draft.set_history(history, Some(Dropped::After(end)), None);
        Ok(Effect::Rewound)
    }
}

async fn configure(
    draft: &mut Draft,
    settings: &Settings,
    rule: Option<&AnyRule>,
    job: &Job,
) -> Result<Effect> {
    let new_rule = rule.filter(|&rule| *rule != draft.shown.session().rule);
    draft.session().apply(settings);

    // Restarting drops the fraction of a generation. If every change did, frequent ones would
    // freeze a slow world.
    if !draft.shown.session().clock.has_pace_of(&draft.stored.clock) {
        draft.restart_clock();
    }

    let Some(rule) = new_rule else {
        return Ok(Effect::Nothing);
    };
    draft.session().rule = rule.clone();
    draft.shown.world = draft
        .shown
        .world
        .with_cells(rule.clone(), Effort::NONE, job, Placed::of)
        .await?;
    Ok(Effect::NewBoard)
}

async fn jump(draft: &mut Draft, generations: u64, job: &Job) -> Result<Effect> {
    let start = draft.shown.generation;
    let end = start + generations;
    if end > LAST_GENERATION {
        return Err(
            Code::LimitExceeded.error("the step would pass generation 2^53 - 1, the last there is")
        );
    }

    // It stops for the last two waypoints on its way. A world with a known period needs none.
    let spacing = draft.stored.waypoint_spacing();
    let last = end.saturating_sub(1) / spacing * spacing;
    for stop in [last.saturating_sub(spacing), last] {
        if stop >= start.max(1) && draft.shown.world.period().is_none() {
            draft.shown.advance_to(stop, job).await?;
            draft.leave_waypoint(job).await?;
        }
    }

    draft.shown.advance_to(end, job).await?;
    draft.session().clock.jump(generations);
    Ok(Effect::Jumped(generations))
}

async fn edit(draft: &mut Draft, edit: Arc<Edit>, job: &Job) -> Result<Effect> {
    let effort = Effort::bytes(edit.dead.len() as u64);
    let effect = Effect::Edited(edit.clone());
    set_cells(draft, effort, job, move |old, budget| {
        let mut cells = Placed::of(old, budget)?;
        cells.set(&edit.dead, budget)?;
        cells.add(&edit.alive, budget)?;
        Ok(cells)
    })
    .await?;
    Ok(effect)
}

async fn replace(draft: &mut Draft, cells: Arc<Held<Placed>>, job: &Job) -> Result<Effect> {
    set_cells(draft, Effort::NONE, job, move |_, budget| {
        cells.copy(budget)
    })
    .await
}

async fn clear(draft: &mut Draft, job: &Job) -> Result<Effect> {
    let size = draft.stored.shape.size();
    set_cells(draft, Effort::NONE, job, move |_, _| {
        Ok(Placed::empty(size))
    })
    .await
}

async fn reseed(draft: &mut Draft, soup: Reseed, job: &Job) -> Result<Effect> {
    let session = draft.session();
    session.reseeds += 1;
    let seed = soup.seed + session.reseeds;
    let size = session.shape.nominal_size();
    let (width, height) = (size.width as usize, size.height as usize);
    set_cells(draft, Effort::NONE, job, move |_, budget| {
        Ok(Placed::Grid(Grid::random_within(
            width,
            height,
            soup.density,
            seed,
            budget,
        )?))
    })
    .await
}

/// Gives the draft the cells that `make` makes of the old world.
async fn set_cells(
    draft: &mut Draft,
    extra: Effort,
    job: &Job,
    make: impl FnOnce(&AnyWorld, &dyn Budget) -> Result<Placed> + Send + 'static,
) -> Result<Effect> {
    let rule = draft.shown.world.rule();
    draft.shown.world = draft.shown.world.with_cells(rule, extra, job, make).await?;
    Ok(Effect::NewBoard)
}

impl Edit {
    /// How many cells it sets.
    pub(crate) fn size(&self) -> u128 {
        self.alive.population() + self.dead.len() as u128
    }

    /// The cells that it sets, unless there are more than `most`.
    pub(super) fn cells_if_at_most(&self, most: u64) -> Result<Option<Vec<Point>>> {
        if self.size() > most.into() {
            return Ok(None);
        }
        let mut cells = self.dead.clone();
        self.alive
            .view()
            .for_each_state(&Unlimited, |x, y, state| -> Result<()> {
                cells.push((x, y, state));
                Ok(())
            })?;
        Ok(Some(cells))
    }
}
