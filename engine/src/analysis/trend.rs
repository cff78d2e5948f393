//! Regularity in a record of populations. It proves nothing, but tells when a proof is worth
//! trying.

/// The generations between two records: a full step of the plane's tiles.
pub(super) const STRIDE: u64 = 4;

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
        const LEAST_OVERLAP: usize = 16;
        let changes: Vec<i64> = populations
            .windows(2)
            .rev()
            .map(|pair| pair[1] - pair[0])
            .collect();
        // The prefix function of Knuth, Morris and Pratt: how far each stretch overlaps itself when
        // shifted by its period.
        let mut overlaps = vec![0; changes.len()];
        for end in 1..changes.len() {
            let mut overlap = overlaps[end - 1];
            while overlap > 0 && changes[end] != changes[overlap] {
                overlap = overlaps[overlap - 1];
            }
            overlaps[end] = overlap + usize::from(changes[end] == changes[overlap]);
        }
        let mut stretches = overlaps
            .iter()
            .enumerate()
            .rev()
            .map(|(end, overlap)| (end + 1, end + 1 - overlap));
        let (len, period) =
            stretches.find(|&(len, period)| len >= period + LEAST_OVERLAP.max(period / 4))?;
        Some(Self {
            len: len as u64 * STRIDE,
            period: period as u64 * STRIDE,
            growth: changes[..period].iter().sum(),
        })
    }

    /// Whether it rises, and has for half of the `generations` run and for `convincing` ones. Less
    /// will do at the end.
    pub(super) fn shows_growth(self, generations: u64, convincing: u64, is_the_end: bool) -> bool {
        let least = if is_the_end {
            3 * self.period
        } else {
            convincing.max(8 * self.period)
        };
        self.growth > 0 && 2 * self.len >= generations && self.len >= least
    }
}
