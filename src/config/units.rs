//! Counts, sizes and times as people write them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Larger limits mean nothing, and this keeps sums of them from overflowing.
const LARGEST: u64 = 1 << 50;
const UNITS: [(&str, u32); 3] = [("GiB", 30), ("MiB", 20), ("KiB", 10)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ByteSize(pub(crate) u64);

impl FromStr for ByteSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unit = UNITS
            .iter()
            .find_map(|&(unit, shift)| Some((text.strip_suffix(unit)?, shift)));
        let (number, shift) = unit.unwrap_or((text, 0));
        let bytes = count(number.trim())
            .ok()
            .filter(|&number| number <= LARGEST >> shift);
        bytes
            .map(|number| Self(number << shift))
            .ok_or("write a whole number of bytes, KiB, MiB or GiB, like 64MiB")
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match UNITS.iter().find(|(_, shift)| self.0 >> shift > 0) {
            Some((unit, shift)) => {
                write!(
                    f,
                    "{} {unit}",
                    (self.0 as f64 / (1u64 << shift) as f64 * 10.0).ceil() / 10.0
                )
            }
            None => write!(f, "{} bytes", self.0),
        }
    }
}

pub(super) fn count(text: &str) -> Result<u64, &'static str> {
    let (base, exponent) = text.split_once('^').unwrap_or((text, "1"));
    let power = base
        .parse::<u64>()
        .ok()
        .zip(exponent.parse().ok())
        .and_then(|(base, power)| base.checked_pow(power));
    power
        .filter(|&power| power <= LARGEST)
        .ok_or("write a whole number up to 2^50, like 10000 or 2^28")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("write a number of seconds from 0.001 to 10000000")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_counts() {
        assert_eq!(
            ["64MiB", "2 GiB", "2^10"].map(str::parse),
            [
                Ok(ByteSize(67_108_864)),
                Ok(ByteSize(1 << 31)),
                Ok(ByteSize(1024))
            ]
        );
        assert!(
            ["64MB", "-1", "2^64", "2^30GiB"]
                .iter()
                .all(|text| text.parse::<ByteSize>().is_err())
        );
        assert_eq!(
            [ByteSize(1536), ByteSize(1 << 28), ByteSize(7)].map(|b| b.to_string()),
            ["1.5 KiB", "256 MiB", "7 bytes"]
        );
    }
}
