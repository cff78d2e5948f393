//! Computing a board of the past. Life is deterministic, so it follows from the last board that was
//! kept before it, and the edits since. A waypoint on the way spares the stretch before it.

use life_engine::{Rule, World};

use super::Sessions;
use super::model::{Session, Shape, Version};
use super::setback::Attempt;
use super::store::{Kept, KeptCells, StoredBoard};
use super::world::{SharedWorld, build, decode, reserve_stored};
use crate::compute::{Effort, Held, Job};
use crate::error::{Code, Error, Result};

struct Replay {
    shape: Shape,
    rule: Rule,
    start: StoredBoard,
    start_generation: u64,
    edits: Vec<Kept>,
    end_generation: u64,
}

impl Sessions {
    /// The board at the generation of `end`, without the changes after its revision.
    pub(super) async fn replay(
        &self,
        session: &Session,
        end: Version,
        job: &Job,
    ) -> Attempt<SharedWorld> {
        let _copies = reserve_stored(session.shape, 1, job)?;
        let mut way = self.store.way_to(session, end).await?.into_iter();
        let Some(Kept {
            version,
            rule,
            cells: KeptCells::Board(board),
        }) = way.next()
        else {
            return Err(self.explain_lost_history(session).await);
        };
        let mut replay = Replay {
            shape: session.shape,
            rule,
            start: board,
            start_generation: version.generation,
            edits: way.collect(),
            end_generation: end.generation,
        };

        // At either end, a waypoint might be from the wrong side of a change.
        let between = version.generation + 1..end.generation;
        if !between.is_empty()
            && let Some(waypoint) = self.store.waypoints(session, between, 1).await?.pop()
        {
            replay.start = waypoint.board;
            replay.start_generation = waypoint.generation;
            // It may have the edits of its own generation already, but repeating them does no harm.
            replay
                .edits
                .retain(|edit| edit.version.generation >= waypoint.generation);
        }
        Ok(job.run(replay.effort(), move |job| replay.run(job)).await?)
    }
}

impl Replay {
    fn effort(&self) -> Effort {
        let generations = self.end_generation.saturating_sub(self.start_generation);
        let advances = self.edits.len() as u64 + 1;
        Effort::stepping(self.shape.cost(self.rule), generations, advances)
    }

    fn run(self, job: &Job) -> Result<SharedWorld> {
        let describe = |generation| StoredBoard::describe_kept(self.rule, generation);
        let mut generation = self.start_generation;
        let mut world = decode(
            &self.start,
            &describe(generation),
            self.shape,
            self.rule,
            job,
        )?;

        for kept in &self.edits {
            let KeptCells::Edit(edit) = &kept.cells else {
                return Err(damaged());
            };
            advance(&mut world, generation, kept.version.generation, job)?;
            generation = kept.version.generation;
            world = build(self.shape, self.rule, job, || {
                let mut grid = job
                    .with_budget(|budget| world.view().to_grid(budget))?
                    .into_owned();
                edit.apply_to(&mut grid, &describe(generation))?;
                Ok(grid)
            })?;
        }

        advance(&mut world, generation, self.end_generation, job)?;
        Ok(SharedWorld::new(world, self.shape))
    }
}

fn advance(world: &mut Held<World>, from: u64, to: u64, job: &Job) -> Result<()> {
    job.check()?;
    job.advance(world, to.checked_sub(from).ok_or_else(damaged)?)?;
    job.prepare_view(world)
}

fn damaged() -> Error {
    Code::Internal.error("the history of a session is damaged")
}
