//! When the evolver should come to a session. It has three jobs there, and comes for whichever is
//! due first.

use super::model::{Micros, NEVER, Reseed, SECOND, Session, Snapshot};

/// A world up to this large and this fast is searched for its period ahead of its clock.
const MOST_CELLS_SEARCHED_AHEAD: u64 = 256 * 256;
const HIGHEST_RATE_SEARCHED_AHEAD: f64 = 1000.0;
/// That search goes on this long before the clock would catch up with it.
const SEARCH_NOTICE: Micros = SECOND / 2;

pub(super) fn next_visit(snapshot: &Snapshot) -> Micros {
    let session = &snapshot.session;
    checkpoint_due(session)
        .min(search_due(snapshot))
        .min(reseed_due(session))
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

fn is_searched_ahead(session: &Session) -> bool {
    session.shape.cells() <= MOST_CELLS_SEARCHED_AHEAD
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
