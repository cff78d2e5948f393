//! Creating and changing sessions. A change is worked out and its answer made first; only then is it stored, in one
//! statement. So a change that is refused for any reason has changed nothing.

use std::sync::Arc;
use std::time::Instant;

use life_engine::{Algorithm, Cost, Edges, Grid, Rule, World};
use uuid::Uuid;

use super::read::{advanced, board_effort, world_of};
use super::{Precondition, Session, Sessions};
use crate::compute::{Effort, Held, Job};
use crate::config::MAX_SAFE_INTEGER as LAST_GENERATION;
use crate::error::{Code, Result};
use crate::store::{Micros, Record, Row, Snapshot, StoredBoard};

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
        alive: Arc<Held<Grid>>,
        dead: Arc<Held<Vec<(usize, usize)>>>,
    },
}

impl Sessions {
    /// Stores `world` as a new session, and returns what `answer` makes of it.
    pub(crate) async fn create<T, F>(
        &self,
        world: Held<World>,
        settings: &Settings,
        job: &Job,
        answer: impl FnOnce(Session) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let (bounds, now) = (world.view().bounds(), self.store.now().await?);
        let mut row = Row {
            id: Uuid::now_v7(),
            name: None,
            rule: world.rule(),
            edges: world.edges().expect("a session's world is finite"),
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
        let mut session = Session { snapshot: Snapshot { row, now }, generation: 0, world: world.into() };
        let record = checkpoint(&mut session, job).await?;
        let answer = answer(session.clone()).await?;

        let (max_sessions, max_cells) = (self.limits.max_sessions, self.limits.max_total_cells);
        if !self.store.insert(&record, max_sessions, max_cells).await? {
            return Err(Code::LimitExceeded.error(format!(
                "the server is at its limit of {max_sessions} sessions (--max-sessions) or of {max_cells} cells in \
                 all (--max-total-cells); delete a session first"
            )));
        }
        self.remember(&session);
        Ok(answer)
    }

    /// Applies `change` at the generation shown, and returns what `answer` makes of the result.
    pub(crate) async fn change<T, F>(
        &self,
        id: Uuid,
        change: &Change,
        precondition: &Precondition,
        job: &Job,
        answer: impl Fn(Session) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        tokio::select! {
            outcome = self.change_in_turn(id, change, precondition, job, answer) => outcome,
            never = self.keep_alive(id) => match never {},
        }
    }

    async fn change_in_turn<T, F>(
        &self,
        id: Uuid,
        change: &Change,
        precondition: &Precondition,
        job: &Job,
        answer: impl Fn(Session) -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let (locks, patience) = (self.locks.join(id), self.limits.max_compute_time);
        let contended = || Code::Busy.error("other changes to this session kept coming first; try again shortly");
        let arrival = Instant::now();
        let _changing = tokio::time::timeout(2 * patience, locks.changing.lock()).await.map_err(|_| contended())?;
        loop {
            let start = Instant::now();
            let stored = self.snapshot(id).await?;
            let stored_period = stored.row.period;
            let (mut session, _) = self.compute(stored, job).await?;
            let found_period = session.snapshot.row.period != stored_period;
            precondition.check(&session.snapshot.row)?;
            self.apply(change, &mut session, job).await?;
            let Snapshot { row, now } = &mut session.snapshot;
            row.revision += 1;
            // The time to live counts from the end of a long step.
            let (began, time) = (*now, |began: Micros| began + start.elapsed().as_micros() as Micros);
            row.expires_at = row.expiry_after(time(began));
            let mut record = match change {
                Change::Settings(_, None) if !found_period => {
                    job.memory().work(0)?.hold(Record { due_at: row.due_at(), row: row.clone(), board: None })
                }
                _ => checkpoint(&mut session, job).await?,
            };
            let answer = answer(session.clone()).await?;
            if record.row.needs_extending(time(began)) {
                record.row.expires_at = record.row.expiry_after(time(began));
            }
            if self.store.commit(&record).await? {
                self.remember(&session);
                locks.changed.send_replace(());
                return Ok(answer);
            }
            // Another replica got in first, so this is known not to have been stored, and can be done again.
            if arrival.elapsed() > 2 * patience {
                return Err(contended());
            }
        }
    }

    async fn apply(&self, change: &Change, session: &mut Session, job: &Job) -> Result<()> {
        let Snapshot { row, now } = &mut session.snapshot;
        match change {
            Change::Settings(settings, rule) => {
                let pace = (row.paused, row.rate);
                settings.apply(row);
                if settings.rate.is_some() || rule.is_some() {
                    self.admit_rate(&Row { rule: rule.unwrap_or(row.rule), ..row.clone() })?;
                }
                // Only a new pace moves the anchor, which drops the fraction of a generation and any backlog.
                if (row.paused, row.rate) != pace {
                    (row.anchor_generation, row.anchor_time) = (session.generation, *now);
                }
                if let Some(rule) = rule.filter(|&rule| rule != row.rule) {
                    row.rule = rule;
                    redraw(session, Effort::bytes(0), job, |_, _| Ok(())).await?;
                }
            }
            &Change::Step(generations) => {
                if session.generation + generations > LAST_GENERATION {
                    return Err(Code::LimitExceeded.error("the step would pass generation 2^53 - 1, the last there is"));
                }
                session.world = advanced(&session.world, generations, row, job).await?;
                session.generation += generations;
                row.anchor_generation = (row.anchor_generation + generations).min(LAST_GENERATION);
                row.period = session.world.period();
            }
            Change::Cells { alive, dead } => {
                let (alive, dead) = (alive.clone(), dead.clone());
                redraw(session, Effort::bytes(dead.len() as u64), job, move |grid, job| {
                    dead.iter().for_each(|&(x, y)| grid.set(x, y, false));
                    let add = |x, y, word| -> Result<()> {
                        grid.add_word(x as usize, y as usize, word);
                        Ok(())
                    };
                    job.metered(|budget| alive.view().for_each_word(budget, add)).map(drop)
                })
                .await?;
            }
        }
        Ok(())
    }

    fn admit_rate(&self, row: &Row) -> Result<()> {
        // A thin world, or one with a dear rule, counts as the square Life torus that would take as long.
        let (rate, cells) = (row.rate, (row.width * row.height) as f64);
        let side = cells.sqrt().ceil() as u64;
        let square = Cost::new(side, side, Edges::Torus, Rule::LIFE, Algorithm::Auto);
        let weight = (row.cost().of(1, 0) as f64 / square.of(1, 0) as f64).round().max(1.0);
        let (max_rate, max_cell_rate) = (self.limits.max_rate, self.limits.max_cell_rate);
        let fault = if rate > max_rate as f64 {
            format!("`rate` is above the limit of {max_rate} (--max-rate)")
        } else if rate * cells * weight > max_cell_rate as f64 {
            let (most, limit) = (max_cell_rate as f64 / cells / weight, format!("{max_cell_rate} (--max-cell-rate)"));
            let why = if weight > 1.0 {
                format!(", which for their shape and rule count {weight} times,")
            } else {
                String::new()
            };
            format!("cells × `rate` is above the limit of {limit}; {cells} cells{why} can go at {most}")
        } else {
            return Ok(());
        };
        Err(Code::LimitExceeded.error(fault))
    }

    fn remember(&self, session: &Session) {
        self.cache.put(session.snapshot.row.id, session.version(), &session.world);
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

/// Gives the session a new world, under its row's rule and with its cells edited. The old period no longer holds.
async fn redraw(
    session: &mut Session,
    effort: Effort,
    job: &Job,
    edit: impl FnOnce(&mut Grid, &Job) -> Result<()> + Send + 'static,
) -> Result<()> {
    session.snapshot.row.period = None;
    let old = session.clone();
    let redraw = move |job: &Job| {
        world_of(&old.snapshot.row, job, || {
            let mut grid = old.world.cells().clone();
            edit(&mut grid, job).map(|()| grid)
        })
    };
    session.world = job.run(board_effort(&session.snapshot.row).and(effort), redraw).await?.into();
    Ok(())
}

/// Makes the session's board the checkpoint, and returns what is to be stored.
pub(super) async fn checkpoint(session: &mut Session, job: &Job) -> Result<Held<Record>> {
    session.snapshot.row.move_checkpoint(session.generation);
    let (row, world) = (session.snapshot.row.clone(), session.world.clone());
    let description = row.board_description();
    // The driver holds a copy or two of its own.
    let memory = job.memory().work(3 * StoredBoard::len(row.width, row.height))?;
    let board = job
        .run(board_effort(&row), move |job| {
            Ok(job.metered(|budget| StoredBoard::encode(world.cells(), &description, budget))?.value)
        })
        .await?;
    Ok(memory.hold(Record { due_at: row.due_at(), row, board: Some(board) }))
}
