//! Choosing between HashLife and tiles from the work that each is seen to take.
//!
//! Tiles cost about the same every generation. HashLife starts dearer and, on a regular pattern,
//! soon costs next to nothing; on a chaotic one it never does. So HashLife is given trials. In a
//! trial it may lose, against what tiles would have cost, a share of what tiles would need for the
//! rest of the way. That cost is estimated from the pattern's size, and sampled once if the trial
//! goes on for long. After a lost trial, tiles run until the work so far has doubled.
//!
//! Work is counted, not timed, so the same input makes the same choices. A unit is about 100 ns.

use super::tiles;
use crate::algorithm::Algorithm;
use crate::cells::pattern::Occupancy;

/// A unit of work, in those of [`Cost`](crate::Cost).
pub(super) const COST_PER_UNIT: u64 = 1 << 13;

/// A trial may lose one part in this many of the tiles' cost, and after the first also of all the
/// work before it.
const TRIAL_SHARE: f64 = 3.0;
/// The first trial may always lose this much, unless tiles would cost less in all. It is enough to
/// learn a breeder.
const FIRST_TRIAL_LOSS: f64 = 10_000.0;
/// After a lost trial, tiles go at least about this many generations.
const BETWEEN_TRIALS: f64 = 4096.0;
/// Moving the cells between the two forms costs about as much as this many generations of tiles.
const MOVE_GENERATIONS: f64 = 64.0;
/// The first trial samples the tiles when it has cost this many times as much as a move.
const MOVES_BEFORE_SAMPLE: f64 = 8.0;
/// HashLife's first step finds about nine futures for each node.
const FIRST_STEP_PER_NODE: f64 = 27.0;

/// When an estimate is made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    /// The tiles have just run these cells, so their rate shows how far off the estimate is.
    AfterTiles,
    DuringHashLife,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chooser {
    /// The work of one generation of tiles: measured if they ran last, else estimated.
    tile_rate: f64,
    /// What the tiles' measured rate was, as a share of the estimate for the same cells.
    awake_share: Option<f64>,
    tiles_have_run: bool,
    /// Known only during the first trial.
    populations: Option<Populations>,
    total_work: f64,
    work_before_trial: f64,
    /// What HashLife has lost in the present trial.
    loss: f64,
    trial_generations: u64,
    /// Tiles run until the total work reaches this.
    next_trial: f64,
    /// The advances before this one, and the generations that as many more of this length would be.
    advances: u64,
    to_come: u64,
}

#[derive(Clone, Copy, Debug)]
struct Populations {
    first: f64,
    latest: f64,
}

impl Populations {
    /// A correction of the tiles' cost, whose estimate has today's tiles awake for good. A pattern
    /// that is dying down is chaotic and will let them sleep, and one that is growing will have
    /// more.
    fn trend(self) -> f64 {
        let ratio = self.latest / self.first;
        if self.latest < self.first {
            ratio.powi(5)
        } else {
            ratio.min(2.0)
        }
    }
}

impl Chooser {
    /// Estimates the tiles' cost from the pattern's size.
    pub(super) fn estimate(&mut self, occupancy: Occupancy, moment: Moment) {
        let all_awake = tiles::estimate(occupancy.leaves);
        if moment == Moment::AfterTiles {
            self.awake_share = Some(self.tile_rate / all_awake);
        }
        self.tile_rate = all_awake * self.awake_share.unwrap_or(1.0);

        let latest = occupancy.population as f64;
        let first = self.populations.map_or(latest, |seen| seen.first);
        self.populations = (!self.tiles_have_run).then_some(Populations { first, latest });
    }

    /// Whether so much has gone into the first trial that a sample of the tiles' work would add
    /// little.
    pub(super) fn wants_sample(&self) -> bool {
        let move_cost = MOVE_GENERATIONS * self.tile_rate;
        self.awake_share.is_none()
            && self.total_work > FIRST_TRIAL_LOSS.max(MOVES_BEFORE_SAMPLE * move_cost)
    }

    /// Corrects the estimate, and the loss so far, by the work of a generation of tiles, if that
    /// could be had.
    pub(super) fn record_sample(&mut self, rate: Option<f64>) {
        let rate = rate.unwrap_or(self.tile_rate);
        self.awake_share = Some(rate / self.tile_rate);
        self.tile_rate = rate;
        self.loss = (self.total_work - rate * self.trial_generations as f64).max(0.0);
    }

    /// How far HashLife has come in the present trial.
    pub(super) fn trial_generations(&self) -> u64 {
        self.trial_generations
    }

    /// A caller that has come back many times, as to see every generation, will probably come back
    /// as often again.
    pub(super) fn begin_advance(&mut self, generations: u64) {
        self.to_come = self.advances.saturating_mul(generations);
        self.advances += 1;
    }

    pub(super) fn has_tried_nothing(&self) -> bool {
        self.total_work == 0.0
    }

    /// Whether tiles would be done before HashLife had taken one step, as with many cells that are
    /// far apart.
    pub(super) fn is_hashlife_hopeless(&self, nodes: usize, remaining: u64) -> bool {
        nodes as f64 * FIRST_STEP_PER_NODE
            > self.tile_rate * (remaining as f64 + 2.0 * MOVE_GENERATIONS)
    }

    /// What HashLife may lose in a trial.
    fn allowance(&self, remaining: f64) -> f64 {
        let on_tiles = self.tile_rate * remaining;
        match self.populations {
            Some(populations) => {
                let share = on_tiles * populations.trend() / TRIAL_SHARE;
                share.max(on_tiles.min(FIRST_TRIAL_LOSS))
            }
            None => on_tiles.min(self.work_before_trial) / TRIAL_SHARE,
        }
    }

    pub(super) fn choose(&mut self, present: Algorithm, remaining: u64) -> Algorithm {
        let remaining = remaining.saturating_add(self.to_come) as f64;
        match present {
            Algorithm::HashLife
                if self.loss > self.allowance(remaining) && remaining > MOVE_GENERATIONS =>
            {
                self.loss = 0.0;
                self.populations = None;
                self.next_trial = 2.0 * self.total_work + self.tile_rate * BETWEEN_TRIALS;
                Algorithm::Bitwise
            }
            Algorithm::Bitwise
                if self.total_work >= self.next_trial && remaining > BETWEEN_TRIALS =>
            {
                self.work_before_trial = self.total_work;
                Algorithm::HashLife
            }
            _ => present,
        }
    }

    pub(super) fn record(&mut self, algorithm: Algorithm, generations: u64, work: u64) {
        self.trial_generations += generations;
        let generations = generations as f64;
        let work = work as f64;
        self.total_work += work;
        if algorithm == Algorithm::Bitwise {
            self.tile_rate = work / generations;
            self.tiles_have_run = true;
            self.trial_generations = 0;
        } else {
            self.loss = (self.loss + work - self.tile_rate * generations).max(0.0);
        }
    }
}
