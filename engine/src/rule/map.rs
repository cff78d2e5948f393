//! The MAP notation: a rule's whole truth table, in base64.

use super::blocks::{Blocks, CENTRE, HEXAGONAL, MOORE, VON_NEUMANN};
use crate::bits::ones;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The smallest first.
pub(super) const NEIGHBOURHOODS: [u16; 3] = [VON_NEUMANN, HEXAGONAL, MOORE];

fn entries(neighbourhood: u16) -> usize {
    2 << neighbourhood.count_ones()
}

/// The number of digits in the table of a neighbourhood.
pub(super) fn len(neighbourhood: u16) -> usize {
    entries(neighbourhood).div_ceil(6)
}

/// The entry of a table that decides `block`: its cells in the neighbourhood, in the same order.
fn entry(block: u16, neighbourhood: u16) -> usize {
    ones((neighbourhood | CENTRE).into())
        .enumerate()
        .map(|(place, bit)| usize::from(block >> bit & 1) << place)
        .sum()
}

pub(super) fn write(live: Blocks, neighbourhood: u16) -> String {
    let mut digits = vec![0; len(neighbourhood)];
    for entry in (0..512)
        .filter(|&block| live.contains(block))
        .map(|block| entry(block, neighbourhood))
    {
        digits[entry / 6] |= 32 >> (entry % 6);
    }
    "MAP"
        .chars()
        .chain(digits.into_iter().map(|digit: usize| DIGITS[digit].into()))
        .collect()
}

/// None unless `digits` are base64, as many as some neighbourhood has. A space is a `+` that has
/// been through a query.
pub(super) fn read(digits: &str) -> Option<Blocks> {
    let neighbourhood = NEIGHBOURHOODS
        .into_iter()
        .find(|&neighbourhood| len(neighbourhood) == digits.len())?;
    let value = |digit: u8| {
        DIGITS
            .iter()
            .position(|&known| known == if digit == b' ' { b'+' } else { digit })
    };
    let values: Vec<usize> = digits.bytes().map(value).collect::<Option<_>>()?;
    let is_set = |entry: usize| values[entry / 6] & 32 >> (entry % 6) != 0;
    Some(Blocks::from_fn(|block| is_set(entry(block, neighbourhood))))
}
