//! Changing sessions. A change is worked out and its answer made first; only then is it stored, in
//! one transaction. So a change that is refused for any reason has changed nothing.

use std::sync::Arc;
use std::time::Instant;

use life_engine::{Grid, Rule};

use super::boards::{advanced, board_effort, world_of};
use super::draft::Draft;
use super::settings::admit_rate;
use super::{Address, Precondition, Rewind, Session, Sessions, Settings};
use crate::compute::{Effort, Held, Job};
use crate::config::MAX_SAFE_INTEGER as LAST_GENERATION;
use crate::error::{Code, Result};
use crate::sessions::store::{Micros, Reseed, Row, Snapshot};

/// Grids have the world's size, and points are in it.
pub(crate) enum Change {
    Settings(Settings, Option<Rule>),
    Step(u64),
    Edit {
        alive: Arc<Held<Grid>>,
        dead: Arc<Held<Vec<(usize, usize)>>>,
    },
    /// With no grid, the world is cleared.
    Replace(Option<Arc<Held<Grid>>>),
    Rewind(Rewind),
    /// The evolver's own change.
    Reseed(Reseed),
}

/// Makes the board that a change leaves, on a compute thread.
type NewCells = Box<dyn FnOnce(&Job) -> Result<Grid> + Send>;

impl Sessions {
    /// Applies `change` at the generation shown, and returns what `answer` makes of the result.
    pub(crate) async fn change<T, F>(
        &self,
        address: &Address,
        change: &Change,
        precondition: &Precondition,
        job: &Job,
        answer: impl Fn(Session) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let (arrival, patience) = (Instant::now(), 2 * self.limits.max_compute_time);
        let contended = || {
            Code::Busy.error("other changes to this session kept coming first; try again shortly")
        };
        let in_turn = async {
            let row = self.snapshot(address).await?.row;
            let (address, locks) = (address.pinned_to(&row), self.locks.get_or_create(row.uid));
            let _changing = tokio::time::timeout(patience, locks.changing.lock())
                .await
                .map_err(|_| contended())?;
            for attempt in 0.. {
                // None means that another got in first, so this is known not to have been stored.
                match self
                    .try_change(
                        self.snapshots.get(&address).await?,
                        change,
                        precondition,
                        attempt > 0,
                        job,
                        &answer,
                    )
                    .await?
                {
                    Some(answer) => return Ok(answer),
                    None if arrival.elapsed() > patience => break,
                    None => {}
                }
            }
            Err(contended())
        };
        tokio::select! {
            outcome = in_turn => outcome,
            never = self.keep_alive(address) => match never {},
        }
    }

    /// `may_lack_room` says that an earlier attempt failed, perhaps for want of room for the
    /// history to grow.
    pub(super) async fn try_change<T, F>(
        &self,
        snapshot: Snapshot,
        change: &Change,
        precondition: &Precondition,
        may_lack_room: bool,
        job: &Job,
        answer: impl Fn(Session) -> F,
    ) -> Result<Option<T>>
    where
        F: Future<Output = Result<T>>,
    {
        let start = Instant::now();
        let mut draft = Draft::new(self.compute(snapshot, job).await?.0);
        let Snapshot {
            row: before,
            now: began,
        } = draft.session.snapshot.clone();
        precondition.check(&before)?;
        draft.row().revision += 1;
        let Some(()) = self
            .apply(change, &mut draft, &before, may_lack_room, job)
            .await?
        else {
            return Ok(None);
        };

        // The time to live counts from the end of a long step. A reseed is no use of the session.
        let (now, is_use) = (
            || began + start.elapsed().as_micros() as Micros,
            !matches!(change, Change::Reseed(_)),
        );
        draft.row().expires_at = draft.row().expiry_after(now());
        let answer = answer(draft.session.clone()).await?;
        let expires_at = is_use.then(|| draft.row().expiry_at_least(now()));
        if !self
            .store
            .commit(&draft.record(expires_at), self.limits.max_total_cells)
            .await?
        {
            return Ok(None);
        }
        self.remember(&draft.session);
        self.locks
            .get_or_create(before.uid)
            .changed
            .send_replace(());
        Ok(Some(answer))
    }

    /// None if the session was changed meanwhile.
    async fn apply(
        &self,
        change: &Change,
        draft: &mut Draft,
        before: &Row,
        may_lack_room: bool,
        job: &Job,
    ) -> Result<Option<()>> {
        let Session {
            snapshot: Snapshot { row, now },
            generation,
            world,
            ..
        } = &mut draft.session;
        let (old, width, height) = (world.clone(), row.width as usize, row.height as usize);
        let cells: NewCells = match change {
            Change::Settings(settings, rule) => {
                settings.apply(row);
                row.rule = rule.unwrap_or(row.rule);
                if settings.rate.is_some() || row.rule != before.rule {
                    admit_rate(row, &self.limits)?;
                }
                // Only a new pace moves the anchor, which drops the fraction of a generation and
                // any backlog.
                if (row.paused, row.rate) != (before.paused, before.rate) {
                    (row.anchor_generation, row.anchor_time) = (*generation, *now);
                }
                if row.rule == before.rule {
                    if world.period() != row.period {
                        draft.move_checkpoint(job).await?;
                    }
                    return self.search_on(draft, before, 0, job).await;
                }
                Box::new(move |_| Ok(old.cells().clone()))
            }
            &Change::Step(generations) => {
                if *generation + generations > LAST_GENERATION {
                    return Err(Code::LimitExceeded
                        .error("the step would pass generation 2^53 - 1, the last there is"));
                }
                *world = advanced(world, generations, row, job).await?;
                *generation += generations;
                row.anchor_generation = (row.anchor_generation + generations).min(LAST_GENERATION);
                draft.move_checkpoint(job).await?;
                return self.search_on(draft, before, generations, job).await;
            }
            &Change::Rewind(rewind) => return self.rewind(draft, before, rewind, job).await,
            Change::Edit { alive, dead } => {
                let (alive, dead) = (alive.clone(), dead.clone());
                Box::new(move |job| edited(old.cells().clone(), &alive, &dead, job))
            }
            Change::Replace(grid) => {
                let grid = grid.clone();
                Box::new(move |_| {
                    Ok(grid.map_or_else(|| Grid::new(width, height), |grid| Grid::clone(&grid)))
                })
            }
            &Change::Reseed(Reseed { density, seed, .. }) => {
                row.reseeds += 1;
                let seed = seed + row.reseeds;
                Box::new(move |job| {
                    Ok(job
                        .metered(|budget| {
                            Grid::random_within(width, height, density, seed, budget)
                        })?
                        .value)
                })
            }
        };

        let listed = if let Change::Edit { dead, .. } = change {
            dead.len() as u64
        } else {
            0
        };
        let (effort, shape) = (board_effort(row).and(Effort::bytes(listed)), row.clone());
        *world = job
            .run(effort, move |job| {
                world_of(&shape, shape.rule, job, || cells(job))
            })
            .await?
            .into();
        let Some(kept) = self.kept_versions(before).await? else {
            return Ok(None);
        };
        let mut most = before.most_kept(&self.limits).min(kept.len() as u64 + 1);
        if may_lack_room && most > kept.len() as u64 {
            // At the limit of all sessions' cells, the oldest board goes, so that the change need
            // not be refused.
            most -= u64::from(
                self.store.totals().await?.cells + before.cells() > self.limits.max_total_cells,
            );
        }
        draft.keep_board(kept, most, job).await?;
        draft.move_checkpoint(job).await?;
        draft.search_from_here(job).await.map(Some)
    }
}

fn edited(mut grid: Grid, alive: &Grid, dead: &[(usize, usize)], job: &Job) -> Result<Grid> {
    for some in dead.chunks(1 << 16) {
        job.check()?;
        some.iter().for_each(|&(x, y)| grid.set(x, y, false));
    }
    let add = |x, y, word| -> Result<()> {
        grid.add_word(x as usize, y as usize, word);
        Ok(())
    };
    job.metered(|budget| alive.view().for_each_word(budget, add))?;
    Ok(grid)
}
