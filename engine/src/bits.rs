//! Helpers for words of cells. The first cell of a word is always in its lowest bit.

use crate::runtime::count_steps;

/// The 64 bits from bit number `at` of `words`, which must go on for a word past it.
#[inline(always)]
pub(crate) fn bits_at(words: &[u64], at: usize) -> u64 {
    count_steps(1);
    let pair = &words[at / 64..][..2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (at % 64)) as u64
}

/// Sets those of the bits that [`bits_at`] gives that are set in `bits`.
#[inline(always)]
pub(crate) fn add_bits(words: &mut [u64], at: usize, bits: u64) {
    count_steps(1);
    let pair = &mut words[at / 64..][..2];
    let shifted = u128::from(bits) << (at % 64);
    pair[0] |= shifted as u64;
    pair[1] |= (shifted >> 64) as u64;
}

/// Replaces the lowest `count` of the bits that [`bits_at`] gives with those of `bits`.
#[inline(always)]
pub(crate) fn put_bits(words: &mut [u64], at: usize, count: usize, bits: u64) {
    count_steps(1);
    let pair = &mut words[at / 64..][..2];
    let mask = u128::from(low_bits(count)) << (at % 64);
    let new = (u128::from(pair[1]) << 64 | u128::from(pair[0])) & !mask
        | u128::from(bits) << (at % 64) & mask;
    pair[0] = new as u64;
    pair[1] = (new >> 64) as u64;
}

/// A word whose lowest `count` bits are set; all of them if `count` is 64 or more.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 {
        u64::MAX
    } else {
        (1 << count) - 1
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// Bytes that are 0 or 1, as bits. The multiplication gathers the lowest bits of eight bytes in its
/// top byte.
#[inline]
pub(crate) fn pack_flags(flags: &[u8; 64]) -> u64 {
    let pack =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .rev()
        .fold(0, |bits, eight| bits << 8 | pack(eight))
}

/// Bits as bytes. Each byte is copied eight times, and the addition carries each copy's own bit to
/// its top.
#[inline]
pub(crate) fn unpack_flags(bits: u64) -> [u8; 64] {
    const LOWEST: u64 = 0x0101_0101_0101_0101;
    let spread = |eight: u8| {
        (((u64::from(eight) * LOWEST) & 0x8040_2010_0804_0201) + 0x7f * LOWEST) >> 7 & LOWEST
    };
    bytemuck::cast(bits.to_le_bytes().map(|eight| spread(eight).to_le_bytes()))
}
