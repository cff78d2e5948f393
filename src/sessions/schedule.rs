//! When the evolver should come to a session. It has four jobs there, and comes for whichever is
//! due first.

use super::model::{Micros, NEVER, Queue, Reseed, SECOND, Session, Shape, Snapshot, Visit};

/// A world up to this large and this fast is searched for its period ahead of its clock.
const MOST_CELLS_SEARCHED_AHEAD: u64 = 256 * 256;
const HIGHEST_RATE_SEARCHED_AHEAD: f64 = 1000.0;
/// That search goes on this long before the clock would catch up with it.
const SEARCH_NOTICE: Micros = SECOND / 2;
/// A quick visit is to a world of up to this size, whose life so far has had up to this cost.
const MOST_CELLS_OF_A_QUICK_VISIT: u64 = 1 << 19;
const MOST_COST_OF_A_QUICK_VISIT: u64 = 1 << 27;
/// A visit to a larger board of the plane takes longer than any to a finite one.
const MOST_BYTES_OF_A_LONG_VISIT: u64 = 128 << 10;
/// The time between two looks for a period is at least this share of the checkpoint's age. Looks
/// that all have to start from the checkpoint then cost only a few times the last of them.
const LOOKS_PER_AGE: u64 = 4;
/// A world whose checkpoint is due this soon needs no look before that.
const SOON: Micros = 4 * SECOND;

pub(super) fn next_visit(snapshot: &Snapshot) -> Visit {
    let session = &snapshot.session;
    let due = checkpoint_due(session)
        .min(search_due(snapshot))
        .min(look_due(snapshot))
        .min(reseed_due(session));

    // One that is due already goes to the back of its queue, so that all get their turns.
    let at = due.max(snapshot.now);
    let queue = if is_quick(session, at) {
        Queue::Quick
    } else if due > snapshot.now && session.checkpoint.reserved_bytes <= MOST_BYTES_OF_A_LONG_VISIT
    {
        Queue::Long
    } else {
        Queue::Backlog
    };
    Visit { queue, at }
}

fn is_quick(session: &Session, at: Micros) -> bool {
    let origin = session.history.origin.generation;
    let age = session.clock.generation_at(at).saturating_sub(origin);
    has_at_most(session, MOST_CELLS_OF_A_QUICK_VISIT)
        && session.cost_of_replay(age, 0) <= MOST_COST_OF_A_QUICK_VISIT
}

fn has_at_most(session: &Session, cells: u64) -> bool {
    session
        .shape
        .size()
        .is_some_and(|size| size.cells() <= cells)
}

pub(super) fn is_checkpoint_due(snapshot: &Snapshot) -> bool {
    checkpoint_due(&snapshot.session) <= snapshot.now
}

pub(super) fn is_search_due(snapshot: &Snapshot) -> bool {
    search_due(snapshot) <= snapshot.now
}

/// The reseed that is due now. A world that is behind its clock must first have been shown to
/// repeat.
pub(super) fn due_reseed(snapshot: &Snapshot) -> Option<Reseed> {
    let session = &snapshot.session;
    session.repetition.seen_by(snapshot.shown_generation())?;
    session
        .reseeding
        .if_on()
        .filter(|_| reseed_due(session) <= snapshot.now)
}

fn checkpoint_due(session: &Session) -> Micros {
    match session.checkpoint.due_generation() {
        Some(generation) => session.clock.time_of(generation),
        None => NEVER,
    }
}

fn search_due(snapshot: &Snapshot) -> Micros {
    let session = &snapshot.session;
    if session.repetition.first.is_some() {
        return NEVER;
    }
    // Stepping has noticed the period, and only its start is left to find.
    if session.checkpoint.period.is_some() {
        return snapshot.now;
    }
    if !is_searched_ahead(session) {
        return NEVER;
    }

    let searched_to = session.repetition.searched_to;
    if snapshot.shown_generation() > searched_to {
        return snapshot.now;
    }
    if session.clock.paused {
        return NEVER;
    }
    session
        .clock
        .time_of(searched_to)
        .saturating_sub(SEARCH_NOTICE)
}

/// A world that is not searched ahead notices its period as it is stepped. If nobody reads it, the
/// evolver has to step it, at most once a second. On the plane, only a new checkpoint is looked at.
fn look_due(snapshot: &Snapshot) -> Micros {
    let session = &snapshot.session;
    let is_stepped_soon = checkpoint_due(session) <= snapshot.now + SOON;
    let is_watched = session.shape != Shape::Plane && !is_searched_ahead(session);
    if session.repetition.first.is_some() || !is_watched || is_stepped_soon {
        return NEVER;
    }
    let shown = snapshot.shown_generation();
    let checkpoint_age = shown - session.checkpoint.generation;
    let one_second = session.clock.rate.ceil() as u64;
    let interval = one_second.max(checkpoint_age / LOOKS_PER_AGE);
    session.clock.time_of(shown + interval)
}

fn is_searched_ahead(session: &Session) -> bool {
    has_at_most(session, MOST_CELLS_SEARCHED_AHEAD)
        && session.clock.rate <= HIGHEST_RATE_SEARCHED_AHEAD
}

/// When the world will have repeated for long enough to be replaced.
fn reseed_due(session: &Session) -> Micros {
    let (Some(reseed), Some(repeat)) = (session.reseeding.if_on(), session.repetition.first) else {
        return NEVER;
    };
    let delay = (reseed.after_seconds * SECOND as f64) as Micros;
    session
        .clock
        .time_of(repeat.generation)
        .saturating_add(delay)
}
