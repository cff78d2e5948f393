//! Creating and changing sessions. A change is worked out and its answer made first; only then is it stored, in one
//! statement. So a change that is refused for any reason has changed nothing.

use std::sync::Arc;
use std::time::Instant;

use life_engine::{Grid, Rule, World};
use uuid::Uuid;

use super::cache::Moment;
use super::read::{advanced, board_effort, world_of};
use super::{Frame, Sessions};
use crate::compute::{Effort, Job};
use crate::config::{Limits, MAX_SAFE_INTEGER as LAST_GENERATION};
use crate::error::{Code, Result};
use crate::store::{Head, Micros, Record, Row, StoredBoard};

const DEFAULT_RATE: f64 = 10.0;
const DEFAULT_TTL_SECONDS: u64 = 7 * 24 * 3600;

/// The settings that a client gave; the others stay as they are.
pub(crate) struct Settings {
    pub(crate) paused: Option<bool>,
    pub(crate) rate: Option<f64>,
    /// An empty name is no name.
    pub(crate) name: Option<String>,
    pub(crate) ttl_seconds: Option<u64>,
}

pub(crate) enum Change {
    Settings(Settings, Option<Rule>),
    Step(u64),
    /// `alive` has the world's size, and all of `dead` are in it.
    Cells {
        alive: Arc<Grid>,
        dead: Arc<[(usize, usize)]>,
    },
}

impl Sessions {
    pub(crate) fn admit_size(limits: &Limits, (width, height): (u64, u64)) -> Result<()> {
        match (width.saturating_mul(height), limits.max_session_cells) {
            (0, _) => Err(Code::InvalidBoard.error("a session needs at least one cell; give `width` and `height`")),
            (cells, limit) if cells > limit => Err(Code::LimitExceeded.error(format!(
                "a session of {width}×{height} has more than the limit of {limit} cells (--max-session-cells)"
            ))),
            _ => Ok(()),
        }
    }

    /// Stores `world` as a new session, and returns what `answer` makes of it.
    pub(crate) async fn create<T, F>(
        &self,
        world: World,
        settings: &Settings,
        job: &Job,
        answer: impl FnOnce(Frame) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let (bounds, now) = (world.view().bounds(), self.store.now().await?);
        let mut row = Row {
            id: Uuid::now_v7(),
            name: None,
            rule: world.rule(),
            topology: world.topology(),
            width: bounds.width,
            height: bounds.height,
            revision: 1,
            rate: DEFAULT_RATE,
            paused: false,
            anchor_generation: 0,
            anchor_time: now,
            checkpoint: 0,
            horizon: 0,
            period: None,
            ttl_seconds: DEFAULT_TTL_SECONDS,
            created_at: now,
            expires_at: now,
        };
        settings.apply(&mut row);
        self.admit_rate(&row)?;
        row.expires_at = row.expiry_after(now);
        let mut frame = Frame { head: Head { row, now }, generation: 0, world: Arc::new(world) };
        let record = record(&mut frame, job).await?;
        let answer = answer(frame.clone()).await?;

        let (max_sessions, max_cells) = (self.limits.max_sessions, self.limits.max_total_cells);
        if !self.store.insert(&record, max_sessions, max_cells).await? {
            return Err(Code::LimitExceeded.error(format!(
                "the server is at its limit of {max_sessions} sessions (--max-sessions) or of {max_cells} cells in \
                 all (--max-total-cells); delete a session first"
            )));
        }
        self.remember(frame);
        Ok(answer)
    }

    /// Applies `change` at the generation shown, and returns what `answer` makes of the result.
    pub(crate) async fn change<T, F>(
        &self,
        id: Uuid,
        change: &Change,
        if_revision: Option<u64>,
        job: &Job,
        answer: impl Fn(Frame) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let (desk, patience) = (self.desks.join(id), self.limits.max_compute_time);
        let contended = || Code::Busy.error("other changes to this session kept coming first; try again shortly");
        let arrival = Instant::now();
        let _changing = tokio::time::timeout(2 * patience, desk.changing.lock()).await.map_err(|_| contended())?;
        loop {
            let start = Instant::now();
            let (mut frame, _) = self.compute_frame(self.head(id).await?, job).await?;
            let revision = frame.head.row.revision;
            if let Some(expected) = if_revision.filter(|&expected| expected != revision) {
                return Err(Code::Conflict.error(format!("the session is at revision {revision}, not {expected}")));
            }
            self.apply(change, &mut frame, job).await?;
            let Head { row, now } = &mut frame.head;
            row.revision += 1;
            // The time to live counts from the end of a long step. Whole seconds will do, given the expiry's slack.
            row.expires_at = row.expiry_after(*now + start.elapsed().as_secs() as Micros * super::SECOND);
            let record = record(&mut frame, job).await?;
            let answer = answer(frame.clone()).await?;
            if self.store.commit(&record).await? {
                self.remember(frame);
                desk.changed.send_replace(());
                return Ok(answer);
            }
            // Another replica got in first, so this is known not to have been stored, and can be done again.
            if arrival.elapsed() > 2 * patience {
                return Err(contended());
            }
        }
    }

    async fn apply(&self, change: &Change, frame: &mut Frame, job: &Job) -> Result<()> {
        let Head { row, now } = &mut frame.head;
        match change {
            Change::Settings(settings, rule) => {
                let pace = (row.paused, row.rate);
                settings.apply(row);
                if settings.rate.is_some() {
                    self.admit_rate(row)?;
                }
                // Only a new pace moves the anchor, which drops the fraction of a generation and any backlog.
                if (row.paused, row.rate) != pace {
                    (row.anchor_generation, row.anchor_time) = (frame.generation, *now);
                }
                if let Some(rule) = rule.filter(|&rule| rule != row.rule) {
                    row.rule = rule;
                    redraw(frame, Effort::bytes(0), job, |_| Ok(())).await?;
                }
            }
            &Change::Step(generations) => {
                if frame.generation + generations > LAST_GENERATION {
                    return Err(Code::LimitExceeded.error("the step would pass generation 2^53 - 1, the last there is"));
                }
                frame.world = advanced(frame.world.clone(), generations, row, job).await?;
                frame.generation += generations;
                row.anchor_generation = (row.anchor_generation + generations).min(LAST_GENERATION);
                row.period = frame.world.period();
            }
            Change::Cells { alive, dead } => {
                let (alive, dead, job_copy) = (alive.clone(), dead.clone(), job.clone());
                redraw(frame, Effort::bytes(dead.len() as u64), job, move |grid| {
                    dead.iter().for_each(|&(x, y)| grid.set(x, y, false));
                    alive.view().for_each_word(&job_copy, |x, y, word| {
                        grid.add_word(x as usize, y as usize, word);
                        Ok(())
                    })
                })
                .await?;
            }
        }
        Ok(())
    }

    fn admit_rate(&self, row: &Row) -> Result<()> {
        let (rate, cells) = (row.rate, row.width * row.height);
        let (max_rate, max_cell_rate) = (self.limits.max_rate, self.limits.max_cell_rate);
        let fault = if rate > max_rate as f64 {
            format!("`rate` is above the limit of {max_rate} (--max-rate)")
        } else if rate * cells as f64 > max_cell_rate as f64 {
            let most = max_cell_rate as f64 / cells as f64;
            format!(
                "cells × `rate` is above the limit of {max_cell_rate} (--max-cell-rate); {cells} cells can go at {most}"
            )
        } else {
            return Ok(());
        };
        Err(Code::LimitExceeded.error(fault))
    }

    fn remember(&self, Frame { head, generation, world }: Frame) {
        self.cache.put(head.row.id, Moment { revision: head.row.revision, generation, world });
    }
}

impl Settings {
    fn apply(&self, row: &mut Row) {
        row.paused = self.paused.unwrap_or(row.paused);
        row.rate = self.rate.unwrap_or(row.rate);
        row.ttl_seconds = self.ttl_seconds.unwrap_or(row.ttl_seconds);
        if let Some(name) = &self.name {
            row.name = Some(name.clone()).filter(|name| !name.is_empty());
        }
    }
}

/// Gives the frame a new world, under its row's rule and with its cells edited. The old period no longer holds.
async fn redraw(
    frame: &mut Frame,
    effort: Effort,
    job: &Job,
    edit: impl FnOnce(&mut Grid) -> Result<()> + Send + 'static,
) -> Result<()> {
    frame.head.row.period = None;
    let old = frame.clone();
    let redraw = move |job: &Job| {
        job.claim(old.world.memory())?;
        let mut grid = old.grid().clone();
        edit(&mut grid)?;
        Ok(Arc::new(world_of(grid, &old.head.row, job)))
    };
    frame.world = job.run(board_effort(&frame.head.row).and(effort), redraw).await?;
    Ok(())
}

/// Makes the frame the checkpoint, and returns what is to be stored.
pub(super) async fn record(frame: &mut Frame, job: &Job) -> Result<Record> {
    let due_at = frame.head.row.move_checkpoint(frame.generation);
    let (row, frame) = (frame.head.row.clone(), frame.clone());
    job.claim(frame.world.memory() + 3 * StoredBoard::len(row.width, row.height))?;
    let board = job.run(board_effort(&row), move |_| StoredBoard::encode(frame.grid())).await?;
    Ok(Record { row, due_at, board })
}
