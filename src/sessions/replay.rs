//! Computing a board of the past. Life is deterministic, so it follows from the last board that was
//! kept before it, and the edits since. A waypoint on the way spares the stretch before it.

use life_engine::{AnyRule, AnyWorld};

use super::Sessions;
use super::model::{Session, Shape, Version};
use super::setback::Attempt;
use super::store::{Kept, KeptCells, StoredBoard};
use super::world::{self, SharedWorld, build, decode, pass_over, reserve_stored, stepping};
use crate::compute::{Effort, Held, Job};
use crate::error::{Code, Error, Result};
use crate::placement::Placed;

struct Replay {
    shape: Shape,
    rule: AnyRule,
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
        let _copies = reserve_stored(self.len_of_old_board(session), job)?;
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

    /// It is not known before the board is read, which may have had another rule. A kept one is
    /// within both of these, and a waypoint is mostly like the checkpoint.
    fn len_of_old_board(&self, session: &Session) -> u64 {
        let history = session.history;
        let of_kept = match session.shape.least_board_len() {
            None => history.bytes.min(self.limits.max_session_bytes.0),
            Some(least) => history.bytes.saturating_sub((history.boards - 1) * least),
        };
        of_kept.max(StoredBoard::len_of_checkpoint(session))
    }
}

impl Replay {
    fn effort(&self) -> Effort {
        let generations = self.end_generation.saturating_sub(self.start_generation);
        let advances = self.edits.len() as u64 + 1;
        stepping(self.shape, &self.rule, generations, advances)
            .and(pass_over(self.shape, &self.rule))
    }

    fn run(self, job: &Job) -> Result<SharedWorld> {
        let describe = |generation| StoredBoard::describe_kept(&self.rule, generation);
        let mut generation = self.start_generation;
        let mut world = decode(
            &self.start,
            &describe(generation),
            self.shape,
            &self.rule,
            job,
        )?;

        for kept in &self.edits {
            let KeptCells::Edit(edit) = &kept.cells else {
                return Err(damaged());
            };
            advance(&mut world, generation, kept.version.generation, job)?;
            generation = kept.version.generation;
            world = build(self.shape, world.rule(), job, |budget| {
                let mut cells = Placed::of(&world, budget)?;
                cells.set(&edit.decode(&describe(generation))?, budget)?;
                Ok(cells)
            })?;
        }

        advance(&mut world, generation, self.end_generation, job)?;
        SharedWorld::new(world, job)
    }
}

fn advance(world: &mut Held<AnyWorld>, from: u64, to: u64, job: &Job) -> Result<()> {
    job.check()?;
    world::advance(world, to.checked_sub(from).ok_or_else(damaged)?, job)
}

fn damaged() -> Error {
    Code::Internal.error("the history of a session is damaged")
}
