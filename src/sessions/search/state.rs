//! An unfinished search as it is stored.
//!
//! It starts with three numbers of eight bytes, the most significant first: the mark's generation,
//! the scout's, and the period if it is known or else zero. The two boards follow, and their
//! checksums cover the numbers.

use std::num::NonZeroU64;

use life_engine::{AnyWorld, PeriodSearch};

use crate::compute::Job;
use crate::error::Result;
use crate::sessions::model::Session;
use crate::sessions::store::StoredBoard;
use crate::sessions::world::{decode, encode};

pub(super) const BOARDS: u64 = 2;

type Numbers = [u64; 3];

fn describe(session: &Session, numbers: Numbers) -> String {
    format!("{} {numbers:?}", session.history.origin.generation)
}

pub(super) fn suspend(
    search: &PeriodSearch<AnyWorld>,
    session: &Session,
    job: &Job,
) -> Result<Vec<u8>> {
    let (mark, marked_at) = &search.mark;
    let (scout, scouted) = &search.scout;
    let numbers = [
        *marked_at,
        *scouted,
        search.period.map_or(0, NonZeroU64::get),
    ];

    let mut state = numbers.map(u64::to_be_bytes).concat();
    for world in [mark, scout] {
        let board = encode(world, &describe(session, numbers), job)?;
        state.extend_from_slice(board.as_bytes());
    }
    Ok(state)
}

/// None if the state is damaged, which costs only the work in it. The caller has reserved the
/// memory of two worlds.
pub(super) fn resume(
    state: &[u8],
    origin: &AnyWorld,
    session: &Session,
    job: &Job,
) -> Option<PeriodSearch<AnyWorld>> {
    let (marked_at, rest) = state.split_first_chunk()?;
    let (scouted, rest) = rest.split_first_chunk()?;
    let (period, boards) = rest.split_first_chunk()?;
    let numbers = [*marked_at, *scouted, *period].map(u64::from_be_bytes);
    let [marked_at, scouted, period] = numbers;

    let description = describe(session, numbers);
    let world_of = |bytes: &[u8]| {
        let board = StoredBoard::from(bytes.to_vec());
        decode(&board, &description, session.shape, &session.rule, job).ok()
    };
    let (mark, scout) = boards.split_at(boards.len() / 2);

    let mut search = PeriodSearch::new(origin);
    world_of(mark)?.consume(|world| search.mark = (world, marked_at));
    world_of(scout)?.consume(|world| search.scout = (world, scouted));
    search.period = NonZeroU64::new(period);
    Some(search)
}

#[cfg(test)]
mod tests {
    use life_engine::{Grid, Rule, World};

    use super::*;
    use crate::compute::Compute;
    use crate::config::Limits;
    use crate::sessions::model::Shape;

    #[test]
    fn a_search_is_resumed_as_it_was_unless_any_byte_is_damaged() {
        let job = Job::new(&Compute::new(1, Limits::defaults(), Default::default()));
        let soup = |seed| AnyWorld::from(World::torus(Grid::random(16, 5, 0.5, seed), Rule::LIFE));
        let origin = soup(0);
        let session = Session::new(None, Shape::of(&origin), origin.rule(), 0, 0);

        let mut search = PeriodSearch::new(&origin);
        search.mark = (soup(1), 64);
        search.scout = (soup(2), 100);
        search.period = NonZeroU64::new(7);
        let state = suspend(&search, &session, &job).unwrap();

        let resumed = resume(&state, &origin, &session, &job).unwrap();
        assert_eq!(
            (resumed.mark.0.grid(), resumed.mark.1),
            (soup(1).grid(), 64)
        );
        assert_eq!(
            (resumed.scout.0.grid(), resumed.scout.1),
            (soup(2).grid(), 100)
        );
        assert_eq!(resumed.period, search.period);

        for at in 0..state.len() {
            let mut damaged = state.clone();
            damaged[at] ^= 0x10;
            assert!(
                resume(&damaged, &origin, &session, &job).is_none(),
                "byte {at}"
            );
        }
    }
}
