//! Regularity in a record of populations. It proves nothing, but tells when a proof is worth trying.

/// The latest stretch of a record in which the changes of population repeat. Lengths count records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trend {
    pub(super) len: usize,
    pub(super) period: usize,
    /// The change of population in a period.
    pub(super) growth: i64,
}

impl Trend {
    /// The longest stretch at the end of `populations` that goes well past its first period.
    pub(super) fn of(populations: &[i64]) -> Option<Self> {
        const LEAST_OVERLAP: usize = 16;
        let changes: Vec<i64> = populations.windows(2).rev().map(|pair| pair[1] - pair[0]).collect();
        // The prefix function of Knuth, Morris and Pratt: how far each stretch overlaps itself when shifted by its period.
        let mut overlaps = vec![0; changes.len()];
        for end in 1..changes.len() {
            let mut overlap = overlaps[end - 1];
            while overlap > 0 && changes[end] != changes[overlap] {
                overlap = overlaps[overlap - 1];
            }
            overlaps[end] = overlap + usize::from(changes[end] == changes[overlap]);
        }
        let mut stretches = overlaps.iter().enumerate().rev().map(|(end, overlap)| (end + 1, end + 1 - overlap));
        let (len, period) = stretches.find(|&(len, period)| len >= period + LEAST_OVERLAP.max(period / 4))?;
        Some(Self { len, period, growth: changes[..period].iter().sum() })
    }
}
