//! Regularity in a record of populations. It proves nothing, but tells when a proof is worth
//! trying.

/// The generations between two records: a full step of the plane's tiles.
pub(super) const STRIDE: u64 = 4;

/// A stretch must go on past its first period for this many records, and for a quarter of a period.
const LEAST_OVERLAP: usize = 16;
/// The periods of a steady rise that show growth, and those that will do when no more generations
/// are allowed.
const PERIODS_OF_GROWTH: u64 = 8;
const PERIODS_OF_GROWTH_AT_THE_END: u64 = 3;

/// The latest stretch of a record in which the changes of population repeat. Lengths are in
/// generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trend {
    pub(super) len: u64,
    pub(super) period: u64,
    /// The change of population in a period.
    pub(super) growth: i64,
}

impl Trend {
    /// The longest stretch at the end of `populations` that goes well past its first period.
    pub(super) fn of(populations: &[i64]) -> Option<Self> {
        // The latest first, so that every stretch at the end is a prefix.
        let changes: Vec<i64> = populations
            .windows(2)
            .rev()
            .map(|pair| pair[1] - pair[0])
            .collect();
        let overlaps = self_overlaps(&changes);

        (1..=changes.len()).rev().find_map(|len| {
            let overlap = overlaps[len - 1];
            let period = len - overlap;
            (overlap >= LEAST_OVERLAP.max(period / 4)).then(|| Self {
                len: len as u64 * STRIDE,
                period: period as u64 * STRIDE,
                growth: changes[..period].iter().sum(),
            })
        })
    }

    /// Whether it has risen for long enough, and for at least `convincing` generations, when the
    /// run is at `now`.
    pub(super) fn shows_growth(self, now: u64, convincing: u64) -> bool {
        self.has_risen_for(convincing.max(PERIODS_OF_GROWTH * self.period), now)
    }

    /// The same for a run that can go no further, where less will do.
    pub(super) fn shows_growth_at_the_end(self, now: u64) -> bool {
        self.has_risen_for(PERIODS_OF_GROWTH_AT_THE_END * self.period, now)
    }

    /// The rise must also cover half of the run.
    fn has_risen_for(self, generations: u64, now: u64) -> bool {
        self.growth > 0 && self.len >= generations && 2 * self.len >= now
    }
}

/// For each prefix, how far it overlaps itself when it is shifted by its least period. This is the
/// prefix function of Knuth, Morris and Pratt.
fn self_overlaps(items: &[i64]) -> Vec<usize> {
    let mut overlaps = vec![0; items.len()];
    for end in 1..items.len() {
        let mut overlap = overlaps[end - 1];
        while overlap > 0 && items[end] != items[overlap] {
            overlap = overlaps[overlap - 1];
        }
        overlaps[end] = overlap + usize::from(items[end] == items[overlap]);
    }
    overlaps
}
