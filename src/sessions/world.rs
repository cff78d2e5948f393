//! A session's world in memory. It never changes, so readers and the cache share it, and stepping
//! makes another.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use life_engine::{Grid, Rule, World};

use super::model::{Session, Shape};
use super::store::StoredBoard;
use crate::compute::{Effort, Held, Job, Reservation};
use crate::error::{Code, Result};

/// The database's work, for which a client of a public server is charged as for its own.
const STORING_A_BYTE: Duration = Duration::from_nanos(10);

#[derive(Clone)]
pub(crate) struct SharedWorld {
    world: Arc<World>,
    shape: Shape,
    /// The same world, as its job holds it. The cache has a limit of its own, and so does without.
    _held: Option<Arc<Held<Arc<World>>>>,
}

impl SharedWorld {
    pub(super) fn new(world: Held<World>, shape: Shape) -> Self {
        let held = world.map(|world| Arc::new(world.with_eager_period_watch()));
        Self {
            world: Arc::clone(&held),
            shape,
            _held: Some(Arc::new(held)),
        }
    }

    pub(super) fn for_the_cache(&self) -> Self {
        Self {
            _held: None,
            ..self.clone()
        }
    }

    /// The world of the board that was stored with `session`.
    pub(super) async fn of_checkpoint(
        session: &Session,
        board: StoredBoard,
        job: &Job,
    ) -> Result<Self> {
        let session = session.clone();
        let Session { shape, rule, .. } = session;
        let period = session.checkpoint.period;

        // A board of release 1 does not vouch for its period. One that a read can pay for is tried
        // out.
        let unproven_period = period
            .map(u64::from)
            .filter(|&period| !board.is_described() && period <= session.generations_per_read());
        let trial = Effort::stepping(shape.cost(rule), unproven_period.unwrap_or(0), 0);

        job.run(pass_over(shape).and(trial), move |job| {
            let description = StoredBoard::describe_checkpoint(&session);
            let mut world = decode(&board, &description, shape, rule, job)?;
            if let Some(period) = unproven_period
                && !comes_back(&world, period, job)?
            {
                let id = session.id;
                return Err(Code::Internal.error(format!("the period of session {id} is damaged")));
            }
            if let Some(period) = period {
                world = world.map(|world| world.with_known_period(period));
            }
            Ok(Self::new(world, shape))
        })
        .await
    }

    /// A world of the same shape under `rule`, with the cells that `make` makes. `extra` is the
    /// effort of that beyond a pass over the board.
    pub(super) async fn with_cells(
        &self,
        rule: Rule,
        extra: Effort,
        job: &Job,
        make: impl FnOnce(&Self, &Job) -> Result<Grid> + Send + 'static,
    ) -> Result<Self> {
        let old = self.clone();
        job.run(pass_over(self.shape).and(extra), move |job| {
            let world = build(old.shape, rule, job, || make(&old, job))?;
            Ok(Self::new(world, old.shape))
        })
        .await
    }

    pub(super) fn copy_cells(&self, job: &Job) -> Result<Grid> {
        Ok(job
            .with_budget(|budget| self.view().to_grid(budget))?
            .into_owned())
    }

    pub(super) async fn advanced(&self, generations: u64, job: &Job) -> Result<Self> {
        let to_compute = match self.period() {
            Some(period) => generations % period,
            None => generations,
        };
        let start = self.clone();
        if to_compute == 0 {
            return Ok(start);
        }

        let effort = Effort::stepping(self.shape.cost(self.rule()), to_compute, 1);
        job.run(effort, move |job| {
            let mut world = job.copy_of(&start)?;
            job.advance(&mut world, generations)?;
            job.prepare_view(&world)?;
            Ok(Self::new(world, start.shape))
        })
        .await
    }

    /// Its stored form.
    pub(super) async fn encoded(
        &self,
        description: String,
        job: &Job,
    ) -> Result<Held<StoredBoard>> {
        let memory = reserve_stored(self.shape, 1, job)?;
        job.charge(STORING_A_BYTE.mul_f64(StoredBoard::len(self.shape) as f64));
        let world = self.clone();
        let board = job
            .run(pass_over(self.shape), move |job| {
                encode(&world, &description, job)
            })
            .await?;
        Ok(memory.hold(board))
    }
}

impl Deref for SharedWorld {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

/// Room for so many stored boards, and for the two copies that the database's driver makes of each.
pub(super) fn reserve_stored(shape: Shape, boards: u64, job: &Job) -> Result<Reservation> {
    job.memory().work(3 * boards * StoredBoard::len(shape))
}

pub(super) fn encode(world: &World, description: &str, job: &Job) -> Result<StoredBoard> {
    job.with_budget(|budget| {
        StoredBoard::encode(&*world.view().to_grid(budget)?, description, budget)
    })
}

pub(super) fn decode(
    board: &StoredBoard,
    description: &str,
    shape: Shape,
    rule: Rule,
    job: &Job,
) -> Result<Held<World>> {
    build(shape, rule, job, || {
        job.with_budget(|budget| board.decode(shape, description, budget))
    })
}

/// `cells` is called once their memory has been admitted.
pub(super) fn build(
    shape: Shape,
    rule: Rule,
    job: &Job,
    cells: impl FnOnce() -> Result<Grid>,
) -> Result<Held<World>> {
    let memory = job.memory().work(shape.cells() / 8)?;
    let world = World::try_finite(cells()?, shape.edges, rule)?;
    Ok(memory.hold(world.with_threads(job.compute().threads)))
}

fn comes_back(world: &World, period: u64, job: &Job) -> Result<bool> {
    let mut later = job.copy_of(world)?;
    job.advance(&mut later, period)?;
    Ok(later.grid() == world.grid())
}

/// The effort of going once through the packed board.
pub(super) fn pass_over(shape: Shape) -> Effort {
    Effort::bytes(StoredBoard::len(shape))
}
