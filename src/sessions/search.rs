//! Finding when a session first repeats. Only what is stored is shown, so no replica or restart
//! sees it otherwise.
//!
//! A small, slow world is searched ahead of its clock, so that the answer is there when the clock
//! arrives. That costs a few times its stepping. Others wait until stepping them notices the
//! period, and then only its start is sought.

use std::num::NonZeroU64;
use std::sync::atomic::Ordering::Relaxed;

use life_engine::{CycleSearch, Known, World};

use super::boards::{decode, encode, reserve_stored};
use super::draft::Draft;
use super::session::SharedWorld;
use super::{Sessions, Version};
use crate::compute::{Effort, Job};
use crate::error::Result;
use crate::sessions::store::{Micros, NEVER, Repeat, Row, SECOND, Snapshot, StoredBoard};

const MOST_PROMPT_CELLS: u64 = 256 * 256;
const HIGHEST_PROMPT_RATE: f64 = 1000.0;
/// A search goes a second ahead of the clock, and at least this many generations.
const LEAST_LEAD: u64 = 32;
/// A jump may search for this many reads' budgets, so that its answer has the period that it found.
const JUMP_BUDGETS: u64 = 10;

impl Row {
    fn is_searched_ahead(&self) -> bool {
        self.cells() <= MOST_PROMPT_CELLS && self.rate <= HIGHEST_PROMPT_RATE
    }
}

impl Snapshot {
    /// When the search should go on.
    pub(super) fn search_due(&self) -> Micros {
        let row = &self.row;
        match () {
            () if row.repeat.is_some() || row.period.is_none() && !row.is_searched_ahead() => NEVER,
            () if row.period.is_some() || self.shown() > row.searched_to => self.now,
            () if row.paused => NEVER,
            () => row.time_of(row.searched_to).saturating_sub(SECOND / 2),
        }
    }

    /// When the evolver has anything to do.
    pub(super) fn visit_due(&self) -> Micros {
        self.row
            .checkpoint_due()
            .min(self.search_due())
            .min(self.row.reseed_due())
    }
}

/// Where a search starts.
struct Start {
    origin: SharedWorld,
    /// Whether the origin is a change, before which no cycle can have begun.
    is_change: bool,
    /// A search that was stored.
    state: Option<Vec<u8>>,
}

impl Draft {
    /// The first search, of a session whose board has just become its origin.
    pub(super) async fn search_from_here(&mut self, job: &Job) -> Result<()> {
        let start = Start {
            origin: self.session.world.clone(),
            is_change: true,
            state: None,
        };
        self.search(start, 1, false, job).await
    }

    /// Searches for up to `budgets` of a read's, if a search is due.
    async fn search(
        &mut self,
        start: Start,
        budgets: u64,
        keeps_state: bool,
        job: &Job,
    ) -> Result<()> {
        let (snapshot, generation, present) = (
            self.session.snapshot.clone(),
            self.session.generation,
            self.session.world.clone(),
        );
        if snapshot.search_due() > snapshot.now {
            return Ok(());
        }
        let row = snapshot.row;
        let lead = if row.paused { 0 } else { row.rate as u64 }.max(LEAST_LEAD);
        // The third more leaves time to find the start of a long cycle. Looking as far again spares
        // visits.
        let (age, is_change) = (generation - row.origin, start.is_change);
        let (until, most_work) = (
            (2 * age + lead).min(age + row.generations_per_read()),
            row.generations_per_read() * budgets,
        );
        let effort = Effort::stepping(
            row.cost(),
            if row.period.is_some() {
                most_work
            } else {
                11 * until
            },
            8,
        );
        if keeps_state {
            // Its state has two boards.
            self.memory
                .extend([reserve_stored(&row, job)?, reserve_stored(&row, job)?]);
        }

        let search = move |job: &Job| {
            let _worlds = job.memory().work(2 * start.origin.memory())?;
            let resumed = start
                .state
                .and_then(|state| resume(&state, &start.origin, &row, job));
            let mut search = resumed.unwrap_or_else(|| CycleSearch::new(&start.origin));
            if let Some(period) = present.period().filter(|_| search.period.is_none()) {
                search.skip_to(&start.origin, World::clone(&present), age, period);
            }
            let known = job
                .metered(|budget| search.search_to(&start.origin, until, most_work, budget))?
                .value;
            let (cycle, ruled_out) = match known {
                Known::Cycle(cycle) => (Some(cycle), 0),
                Known::NoRepeatUpTo(generation) => (None, generation),
            };
            job.compute()
                .cell_updates
                .fetch_add(search.work.saturating_mul(row.cells()), Relaxed);
            let state = (keeps_state && cycle.is_none())
                .then(|| suspend(&search, &row, job))
                .transpose()?;
            Ok((cycle, ruled_out, state))
        };
        let (cycle, ruled_out, state) = job.run(effort, search).await?;
        let row = self.row();
        row.searched_to = row.origin + ruled_out;
        row.repeat = cycle.map(|cycle| Repeat {
            generation: row.origin + cycle.start + cycle.period.get(),
            period: cycle.period.get(),
            settled_at: (is_change || cycle.start > 0).then_some(row.origin + cycle.start),
        });
        self.search = Some(state);
        Ok(())
    }
}

impl Sessions {
    /// Goes on with the search that is stored for `stored`, if that is due, after a jump of so many
    /// generations. None if the session was changed meanwhile.
    pub(super) async fn search_on(
        &self,
        draft: &mut Draft,
        stored: &Row,
        jumped: u64,
        job: &Job,
    ) -> Result<Option<()>> {
        if draft.session.snapshot.search_due() > draft.session.snapshot.now {
            return Ok(Some(()));
        }
        let Some(origin) = self
            .kept_versions(stored)
            .await?
            .and_then(|mut kept| kept.pop())
        else {
            return Ok(None);
        };
        let state = self.store.search(stored.uid, stored.revision).await?;
        let Some(start) = self.start_at(stored, origin, state, job).await? else {
            return Ok(None);
        };
        draft
            .search(
                start,
                (1 + jumped / stored.generations_per_read()).min(JUMP_BUDGETS),
                true,
                job,
            )
            .await
            .map(Some)
    }

    /// Starts a search from an earlier `origin`. None if the session was changed meanwhile.
    pub(super) async fn search_again(
        &self,
        draft: &mut Draft,
        stored: &Row,
        origin: Version,
        job: &Job,
    ) -> Result<Option<()>> {
        let Some(start) = self.start_at(stored, origin, None, job).await? else {
            return Ok(None);
        };
        draft.search(start, 1, true, job).await.map(Some)
    }

    async fn start_at(
        &self,
        stored: &Row,
        origin: Version,
        state: Option<Vec<u8>>,
        job: &Job,
    ) -> Result<Option<Start>> {
        let world = self.replay(stored, origin, origin.1, job).await?;
        Ok(world.map(|world| Start {
            origin: world,
            is_change: origin.0 > 0,
            state,
        }))
    }
}

/// Three numbers of eight bytes (the generations of the mark and the scout, and the period or 0),
/// then the two boards.
fn suspend(search: &CycleSearch, row: &Row, job: &Job) -> Result<Vec<u8>> {
    let numbers = [
        search.mark.1,
        search.scout.1,
        search.period.map_or(0, NonZeroU64::get),
    ];
    let mut state = numbers.map(u64::to_be_bytes).concat();
    for world in [&search.mark.0, &search.scout.0] {
        state.extend(encode(world, &format!("{} {numbers:?}", row.origin), job)?.0);
    }
    Ok(state)
}

/// None if the state is damaged, which costs only the work in it.
fn resume(state: &[u8], origin: &World, row: &Row, job: &Job) -> Option<CycleSearch> {
    let (numbers, boards) = state.split_at_checked(24)?;
    let numbers @ [mark, scout, period] = <[[u8; 8]; 3]>::try_from(numbers.as_chunks().0)
        .ok()?
        .map(u64::from_be_bytes);
    let world = |bytes: &[u8]| {
        decode(
            &StoredBoard(bytes.into()),
            &format!("{} {numbers:?}", row.origin),
            row,
            row.rule,
            job,
        )
        .ok()
    };
    let (first, second) = boards.split_at(boards.len() / 2);
    let mut search = CycleSearch::new(origin);
    (search.mark, search.scout, search.period) = (
        (world(first)?.value, mark),
        (world(second)?.value, scout),
        NonZeroU64::new(period),
    );
    Some(search)
}
