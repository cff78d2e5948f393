//! A session's world in memory. It never changes, so readers and the cache share it, and stepping
//! makes another.

use std::ops::Deref;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use life_engine::{AnyRule, AnyWorld, Budget};

use super::model::{Session, Shape};
use super::store::StoredBoard;
use crate::compute::{Effort, Held, Job, Reservation};
use crate::error::{Code, Result};
use crate::placement::Placed;
use crate::sync::lock;

/// The database's work, for which a client of a public server is charged as for its own.
const STORING_A_BYTE: Duration = Duration::from_nanos(10);
/// A stepper is dropped once it takes this many times the memory of its cells, and this much more.
/// By then it is mostly garbage.
const STEPPER_FACTOR: u64 = 16;
const STEPPER_ALLOWANCE: u64 = 256 << 10;

#[derive(Clone)]
pub(crate) struct SharedWorld {
    parts: Arc<Parts>,
    /// The same, as its job holds it. The cache has a limit of its own, and so does without.
    _held: Option<Arc<Held<Arc<Parts>>>>,
}

struct Parts {
    world: Arc<AnyWorld>,
    shape: Shape,
    /// On the plane, `world` has only the cells. This is the same world with its tiles or
    /// HashLife's tables. The first to step on takes it, so that those are never copied.
    stepper: Mutex<Option<AnyWorld>>,
    bytes: u64,
}

impl SharedWorld {
    pub(super) fn new(world: Held<AnyWorld>, job: &Job) -> Result<Self> {
        let held = match Shape::of(&world) {
            Shape::Finite(_) => {
                world.map(|world| Parts::new(world.with_eager_period_watch(), None))
            }
            Shape::Plane => {
                let cells = job.metered(|budget| world.compacted(budget))?;
                let most = STEPPER_FACTOR * cells.memory() + STEPPER_ALLOWANCE;
                let stepper = world.consume(|world| (world.memory() <= most).then_some(world));
                let parts = cells.map(|cells| Parts::new(cells, stepper));
                parts.reservation().grow_to(parts.bytes)?;
                parts
            }
        };
        let held = held.map(Arc::new);
        Ok(Self {
            parts: Arc::clone(&held),
            _held: Some(Arc::new(held)),
        })
    }

    pub(super) fn for_the_cache(&self) -> Self {
        Self {
            _held: None,
            ..self.clone()
        }
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> u64 {
        self.parts.bytes
    }

    /// The world of the board that was stored with `session`.
    pub(super) async fn of_checkpoint(
        session: &Session,
        board: StoredBoard,
        job: &Job,
    ) -> Result<Self> {
        let session = session.clone();
        let shape = session.shape;
        let period = session.checkpoint.period;

        // A board of release 1 does not vouch for its period. One that a read can pay for is tried
        // out.
        let unproven_period = period
            .map(u64::from)
            .filter(|&period| !board.is_described() && period <= session.generations_per_read());
        let trial = stepping(shape, &session.rule, unproven_period.unwrap_or(0), 0);

        job.run(pass_over(shape, &session.rule).and(trial), move |job| {
            let description = StoredBoard::describe_checkpoint(&session);
            let mut world = decode(&board, &description, shape, &session.rule, job)?;
            if let Some(period) = unproven_period
                && !comes_back(&world, period, job)?
            {
                let id = session.id;
                return Err(Code::Internal.error(format!("the period of session {id} is damaged")));
            }
            if let Some(period) = period {
                world = world.map(|world| world.with_known_period(period));
            }
            Self::new(world, job)
        })
        .await
    }

    /// A world of the same shape under `rule`, with the cells that `make` makes. `extra` is the
    /// effort of that beyond a pass over the board.
    pub(super) async fn with_cells(
        &self,
        rule: AnyRule,
        extra: Effort,
        job: &Job,
        make: impl FnOnce(&AnyWorld, &dyn Budget) -> Result<Placed> + Send + 'static,
    ) -> Result<Self> {
        let (old, shape) = (self.clone(), self.parts.shape);
        job.run(pass_over(shape, &rule).and(extra), move |job| {
            Self::new(build(shape, rule, job, |budget| make(&old, budget))?, job)
        })
        .await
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

        job.run(
            stepping(self.parts.shape, &self.rule(), to_compute, 1),
            move |job| {
                let stepper = lock(&start.parts.stepper).take();
                let mut world = match stepper {
                    Some(world) => job.memory().work(world.memory())?.hold(world),
                    None => job.copy_of(&start)?,
                };
                advance(&mut world, generations, job)?;
                Self::new(world, job)
            },
        )
        .await
    }

    /// Its stored form.
    pub(super) async fn encoded(
        &self,
        description: String,
        job: &Job,
    ) -> Result<Held<StoredBoard>> {
        let world = self.clone();
        let board = job
            .run(pass_over(self.parts.shape, &self.rule()), move |job| {
                encode(&world, &description, job)
            })
            .await?;
        job.charge(STORING_A_BYTE.mul_f64(board.len() as f64));
        Ok(reserve_stored(board.len(), job)?.hold(board))
    }
}

impl Parts {
    fn new(world: AnyWorld, stepper: Option<AnyWorld>) -> Self {
        Self {
            shape: Shape::of(&world),
            bytes: world.memory() + stepper.as_ref().map_or(0, AnyWorld::memory),
            world: Arc::new(world),
            stepper: Mutex::new(stepper),
        }
    }
}

impl Deref for SharedWorld {
    type Target = Arc<AnyWorld>;

    fn deref(&self) -> &Arc<AnyWorld> {
        &self.parts.world
    }
}

/// Room for so many stored bytes, and for the two copies that the database's driver makes of them.
pub(super) fn reserve_stored(bytes: u64, job: &Job) -> Result<Reservation> {
    job.memory().work(3 * bytes)
}

pub(super) fn encode(world: &AnyWorld, description: &str, job: &Job) -> Result<StoredBoard> {
    job.with_budget(|budget| StoredBoard::encode(world, description, budget))
}

pub(super) fn decode(
    board: &StoredBoard,
    description: &str,
    shape: Shape,
    rule: &AnyRule,
    job: &Job,
) -> Result<Held<AnyWorld>> {
    let tables = &job.compute().collection.rules;
    assemble(shape, rule.bits_per_cell(), job, |budget| {
        board.decode(shape, rule, description, tables, budget)
    })
}

pub(super) fn build(
    shape: Shape,
    rule: AnyRule,
    job: &Job,
    cells: impl FnOnce(&dyn Budget) -> Result<Placed>,
) -> Result<Held<AnyWorld>> {
    assemble(shape, rule.bits_per_cell(), job, |budget| {
        Ok((cells(budget)?, rule))
    })
}

/// `parts` is called once the memory of a finite board has been admitted.
fn assemble(
    shape: Shape,
    bits_per_cell: usize,
    job: &Job,
    parts: impl FnOnce(&dyn Budget) -> Result<(Placed, AnyRule)>,
) -> Result<Held<AnyWorld>> {
    job.metered(|budget| -> Result<AnyWorld> {
        budget.reserve(shape.nominal_size().cells() / 8 * bits_per_cell as u64)?;
        let (cells, rule) = parts(budget)?;
        let world = cells.into_world(shape.edges(), rule, budget)?;
        Ok(world.with_threads(job.compute().threads))
    })
}

pub(super) fn advance(world: &mut Held<AnyWorld>, generations: u64, job: &Job) -> Result<()> {
    job.advance_to_keep(world, generations, u64::MAX)?;
    // The plane's cells are copied out of its stepper.
    match world.edges() {
        Some(_) => job.prepare_view(world),
        None => Ok(()),
    }
}

fn comes_back(world: &AnyWorld, period: u64, job: &Job) -> Result<bool> {
    let mut later = job.copy_of(world)?;
    job.advance(&mut later, period)?;
    Ok(later.grid() == world.grid())
}

/// The effort of going once through the stored board. A table may have to be compiled.
pub(super) fn pass_over(shape: Shape, rule: &AnyRule) -> Effort {
    match shape.least_board_len() {
        Some(len) if !rule.is_table() => Effort::bytes(len * rule.bits_per_cell() as u64),
        _ => Effort::UNKNOWN,
    }
}

pub(super) fn stepping(shape: Shape, rule: &AnyRule, generations: u64, advances: u64) -> Effort {
    shape.cost(rule).map_or(Effort::UNKNOWN, |cost| {
        Effort::stepping(cost, generations, advances)
    })
}
