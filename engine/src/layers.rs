//! How states are held as bits.
//!
//! The first *layer* has the cells that are not 0, which is all that a two-state board has. The
//! *higher* layers have the bits of each such cell's state less one, the lowest first.

use crate::bits::{pack_flags, unpack_flags};

/// Those of 256 states.
pub(crate) const MOST_LAYERS: usize = 9;

/// The same 64 cells of each layer.
pub(crate) type Words = [u64; MOST_LAYERS];

/// The layers that so many `states` need.
pub(crate) fn layers_for(states: u16) -> usize {
    1 + (u16::BITS - states.saturating_sub(2).leading_zeros()) as usize
}

/// `number`, if it is one of so many `states`.
pub(crate) fn as_state(number: f64, states: u16) -> Option<u8> {
    let state = number as u8;
    (f64::from(state) == number && u16::from(state) < states).then_some(state)
}

/// A bit for each layer that has a cell in `state`.
#[inline]
pub(crate) fn layers_with(state: u8) -> u64 {
    state
        .checked_sub(1)
        .map_or(0, |rest| u64::from(rest) << 1 | 1)
}

/// The state of cell number `bit`.
#[inline]
pub(crate) fn state_at(words: &Words, bit: usize) -> u8 {
    let rest = words[1..]
        .iter()
        .rev()
        .fold(0, |rest, word| rest << 1 | (word >> bit & 1) as u8);
    rest.saturating_add((words[0] >> bit & 1) as u8)
}

#[inline]
pub(crate) fn to_states(words: &Words) -> [u8; 64] {
    let mut states = unpack_flags(words[0]);
    for (place, &word) in words[1..].iter().enumerate() {
        if word != 0 {
            for (state, flag) in states.iter_mut().zip(unpack_flags(word)) {
                *state = state.saturating_add(flag << place);
            }
        }
    }
    states
}

#[inline]
pub(crate) fn from_states(states: &[u8; 64]) -> Words {
    let rest = states.map(|state| state.saturating_sub(1));
    let used = rest.iter().fold(0, |any, rest| any | rest);

    let mut words = Words::default();
    words[0] = pack_flags(&states.map(|state| state.min(1)));
    for (place, word) in words[1..].iter_mut().enumerate() {
        if used >> place & 1 == 1 {
            *word = pack_flags(&rest.map(|rest| rest >> place & 1));
        }
    }
    words
}

/// The cells whose states are not among the first `states`.
pub(crate) fn beyond(words: &Words, states: u16) -> u64 {
    // Compares each state less one with the highest that is allowed, from the lowest bit up.
    let highest = states - 2;
    let is_above = |above: u64, (place, &word): (usize, &u64)| match highest >> place & 1 {
        0 => word | above,
        _ => word & above,
    };
    words[1..].iter().enumerate().fold(0, is_above)
}
