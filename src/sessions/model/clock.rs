//! A session's clock. It is an anchor and a rate, so the generation follows from the time with
//! nothing running.

use crate::config::MAX_SAFE_INTEGER;

/// Microseconds since 1970, by the database's clock.
pub(crate) type Micros = i64;

pub(crate) const SECOND: Micros = 1_000_000;
/// The time of something that never happens.
pub(crate) const NEVER: Micros = i64::MAX;
pub(crate) const LAST_GENERATION: u64 = MAX_SAFE_INTEGER;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    /// Generations a second.
    pub(crate) rate: f64,
    pub(crate) paused: bool,
    /// The clock read `anchor_generation` at `anchor_time`.
    pub(crate) anchor_generation: u64,
    pub(crate) anchor_time: Micros,
}

impl Clock {
    pub(crate) fn generation_at(&self, now: Micros) -> u64 {
        let running_time = if self.paused {
            0
        } else {
            (now - self.anchor_time).max(0)
        };
        let generations = (running_time as f64 * self.rate / SECOND as f64) as u64;
        self.anchor_generation
            .saturating_add(generations)
            .min(LAST_GENERATION)
    }

    /// When the clock reaches `generation`.
    pub(crate) fn time_of(&self, generation: u64) -> Micros {
        if self.paused || generation > LAST_GENERATION {
            return NEVER;
        }
        let generations = generation.saturating_sub(self.anchor_generation);
        let wait = (generations as f64 * SECOND as f64 / self.rate).ceil() as Micros;
        // One more, against rounding the other way in `generation_at`.
        self.anchor_time.saturating_add(wait).saturating_add(1)
    }

    pub(crate) fn has_pace_of(&self, other: &Self) -> bool {
        self.paused == other.paused && self.rate == other.rate
    }

    /// Sets the clock to `generation`. That drops any backlog, and the fraction of a generation.
    pub(crate) fn restart(&mut self, generation: u64, now: Micros) {
        self.anchor_generation = generation;
        self.anchor_time = now;
    }

    /// Puts the clock forward, and keeps its backlog and its fraction.
    pub(crate) fn jump(&mut self, generations: u64) {
        self.anchor_generation = (self.anchor_generation + generations).min(LAST_GENERATION);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(rate: f64) -> Clock {
        Clock {
            rate,
            paused: false,
            anchor_generation: 7,
            anchor_time: 100 * SECOND,
        }
    }

    #[test]
    fn a_generation_is_reached_at_its_time_and_not_before() {
        for clock in [0.3, 1.0, 7.0, 1000.0].map(clock) {
            for generation in [8, 9, 1000, 123_457] {
                let time = clock.time_of(generation);
                assert_eq!(clock.generation_at(time), generation);
                assert_eq!(clock.generation_at(time - 3), generation - 1);
            }
        }
    }

    #[test]
    fn the_last_generation_comes_and_none_after_it() {
        let clock = clock(1e6);
        assert!(clock.time_of(LAST_GENERATION) < NEVER);
        assert_eq!(clock.time_of(LAST_GENERATION + 1), NEVER);
        assert_eq!(clock.generation_at(NEVER), LAST_GENERATION);
    }
}
