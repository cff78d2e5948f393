//! Choosing between HashLife and tiles from the work that each is seen to take.
//!
//! Tiles cost about the same every generation. HashLife starts dearer and, on a regular pattern, soon costs next to
//! nothing; on a chaotic one it never does. So HashLife is given trials. In a trial it may lose, against what tiles
//! would have cost, a small share of what tiles would need for the rest of the way. After a lost trial, tiles run
//! until the work so far has doubled. Work is counted, not timed, so the same input makes the same choices.
//! A unit is about 100 ns.

use super::tiles;
use crate::algorithm::Algorithm;

/// A trial may lose one part in this many of the tiles' cost for the generations that remain.
const TRIAL_SHARE: f64 = 64.0;
/// The first trial may always lose this much, unless tiles would cost less in all. It is enough to learn a breeder.
const FIRST_TRIAL_LOSS: f64 = 10_000.0;
/// Moving the cells between the two forms costs about as much as this many generations of tiles.
const MOVE_GENERATIONS: f64 = 64.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Chooser {
    /// The work of one generation of tiles: measured if they ran last, else estimated.
    tile_rate: f64,
    /// What the tiles' measured rate was, as a share of the estimate for the same cells.
    awake_share: Option<f64>,
    /// The first population seen, and the latest, during the first trial.
    populations: Option<(f64, f64)>,
    total_work: f64,
    /// What HashLife has lost in the present trial.
    loss: f64,
    /// Tiles run until the total work reaches this.
    next_trial: f64,
}

impl Chooser {
    /// Estimates the tiles' cost from the pattern's size.
    pub(super) fn estimate(&mut self, [population, leaves]: [u128; 2], just_measured: bool) {
        let all_awake = tiles::estimate(leaves);
        if just_measured {
            self.awake_share = Some(self.tile_rate / all_awake);
        }
        self.tile_rate = all_awake * self.awake_share.unwrap_or(1.0);
        self.populations = self.awake_share.is_none().then(|| {
            let latest = population as f64;
            (self.populations.map_or(latest, |(first, _)| first), latest)
        });
    }

    /// What HashLife may lose in a trial.
    fn allowance(&self, remaining: u64) -> f64 {
        let on_tiles = self.tile_rate * remaining as f64;
        match self.populations {
            // The estimate has every tile awake for good, but a pattern that is dying down will let them sleep.
            Some((first, latest)) => {
                (on_tiles * (latest / first).min(1.0) / TRIAL_SHARE).max(on_tiles.min(FIRST_TRIAL_LOSS))
            }
            None => on_tiles / TRIAL_SHARE,
        }
    }

    pub(super) fn choose(&mut self, present: Algorithm, remaining: u64) -> Algorithm {
        let allowance = self.allowance(remaining);
        match present {
            Algorithm::HashLife if self.loss > allowance && remaining as f64 > MOVE_GENERATIONS => {
                (self.loss, self.populations) = (0.0, None);
                self.next_trial = 2.0 * self.total_work + TRIAL_SHARE * self.tile_rate * MOVE_GENERATIONS;
                Algorithm::Bitwise
            }
            Algorithm::Bitwise
                if self.total_work >= self.next_trial && allowance > self.tile_rate * MOVE_GENERATIONS =>
            {
                Algorithm::HashLife
            }
            _ => present,
        }
    }

    pub(super) fn record(&mut self, algorithm: Algorithm, generations: u64, work: u64) {
        let (generations, work) = (generations as f64, work as f64);
        self.total_work += work;
        if algorithm == Algorithm::Bitwise {
            self.tile_rate = work / generations;
        } else {
            self.loss = (self.loss + work - self.tile_rate * generations).max(0.0);
        }
    }
}
