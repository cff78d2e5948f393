//! A session's world from its stored form and back, and further on.

use life_engine::{Grid, Rule, World};

use super::session::SharedWorld;
use crate::compute::{Effort, Held, Job, Reservation};
use crate::error::{Code, Result};
use crate::sessions::store::{KeptBoard, Row, StoredBoard};

/// A world of the size and the edges of `row`, with the cells that `cells` makes.
pub(super) fn world_of(
    row: &Row,
    rule: Rule,
    job: &Job,
    cells: impl FnOnce() -> Result<Grid>,
) -> Result<Held<World>> {
    let memory = job.memory().work(row.cells() / 8)?;
    Ok(memory
        .hold(World::try_finite(cells()?, row.edges, rule)?.with_threads(job.compute().threads)))
}

pub(super) fn decode(
    board: &StoredBoard,
    description: &str,
    row: &Row,
    rule: Rule,
    job: &Job,
) -> Result<Held<World>> {
    world_of(row, rule, job, || {
        Ok(job
            .metered(|budget| board.decode(row.width, row.height, description, budget))?
            .value)
    })
}

pub(super) fn encode(world: &World, description: &str, job: &Job) -> Result<StoredBoard> {
    Ok(job
        .metered(|budget| {
            StoredBoard::encode(&*world.view().to_grid(budget)?, description, budget)
        })?
        .value)
}

/// The effort of going once through the packed board.
pub(super) fn board_effort(row: &Row) -> Effort {
    Effort::bytes(row.board_len())
}

/// Room for a stored board, and for the copies that the driver makes of it.
pub(super) fn reserve_stored(row: &Row, job: &Job) -> Result<Reservation> {
    job.memory().work(3 * row.board_len())
}

pub(super) async fn checkpoint_world(
    row: Row,
    board: StoredBoard,
    job: &Job,
) -> Result<SharedWorld> {
    // A board of release 1 does not vouch for its period. One that a read can pay for is tried out.
    let unproven = row
        .period
        .map(u64::from)
        .filter(|&period| !board.is_described() && period <= row.generations_per_read());
    job.run(
        board_effort(&row).and(Effort::stepping(row.cost(), unproven.unwrap_or(0), 0)),
        move |job| {
            let world = decode(&board, &row.board_description(), &row, row.rule, job)?;
            if let Some(period) = unproven {
                let mut trial = job
                    .memory()
                    .work(world.memory())?
                    .hold(World::clone(&world));
                job.advance(&mut trial, period)?;
                if trial.grid() != world.grid() {
                    return Err(Code::Internal
                        .error(format!("the period of session {} is damaged", row.id)));
                }
            }
            Ok(world
                .map(|world| row.period.into_iter().fold(world, World::with_known_period))
                .into())
        },
    )
    .await
}

pub(super) async fn kept_world(
    row: Row,
    KeptBoard {
        generation,
        rule,
        board,
        ..
    }: KeptBoard,
    job: &Job,
) -> Result<SharedWorld> {
    job.run(board_effort(&row), move |job| {
        Ok(decode(
            &board,
            &KeptBoard::description(rule, generation),
            &row,
            rule,
            job,
        )?
        .into())
    })
    .await
}

pub(super) async fn advanced(
    world: &SharedWorld,
    generations: u64,
    row: &Row,
    job: &Job,
) -> Result<SharedWorld> {
    let (to_compute, world) = (
        world
            .period()
            .map_or(generations, |period| generations % period),
        world.clone(),
    );
    if to_compute == 0 {
        return Ok(world);
    }
    job.run(Effort::stepping(row.cost(), to_compute, 1), move |job| {
        let mut world = job
            .memory()
            .work(world.memory())?
            .hold(World::clone(&world));
        job.advance(&mut world, generations)?;
        job.prepare_view(&world).map(|()| world.into())
    })
    .await
}

/// The stored form of `world`.
pub(super) async fn stored(
    world: &SharedWorld,
    description: String,
    row: &Row,
    job: &Job,
) -> Result<Held<StoredBoard>> {
    let (world, memory) = (world.clone(), reserve_stored(row, job)?);
    Ok(memory.hold(
        job.run(board_effort(row), move |job| {
            encode(&world, &description, job)
        })
        .await?,
    ))
}
