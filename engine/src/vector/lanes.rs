//! The vector trait, and what is built directly on it. Most of its methods have a portable default,
//! which a back end replaces only where it has an instruction.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) const MOST_LANES: usize = 8;

/// A few 64-bit lanes, operated on together.
pub(crate) trait Vector:
    bytemuck::Pod + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize = size_of::<Self>() / 8;

    /// Whether [`Self::ternary`] is a single instruction.
    const HAS_TERNARY: bool = false;

    /// Whether [`Self::shuffle_bytes`] is, and the other operations on bytes are about as quick.
    const HAS_SHUFFLE: bool = false;

    /// Runs `work`, which must be inlined, with this vector's instructions enabled.
    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each lane towards its high bits, by less than 64.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each lane towards its low bits, by less than 64.
    fn shr(self, bits: u32) -> Self;

    /// Rotates each lane towards its high bits, by 1 to 63. With AVX-512 the compiler makes it one
    /// instruction.
    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self.shl(bits) | self.shr(64 - bits)
    }

    /// Any function of three bits: the result is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let literal = |vector: Self, set: i32| {
            if set == 0 {
                vector ^ Self::splat(!0)
            } else {
                vector
            }
        };
        let minterms = (0..8).filter(|row| TABLE >> row & 1 == 1);
        minterms.fold(Self::splat(0), |sum, row| {
            sum | literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1)
        })
    }

    /// Each byte of `indices` picks one of the 16 bytes of `self` that it lies among, or 0 if its
    /// top bit is set.
    fn shuffle_bytes(self, indices: Self) -> Self {
        let table = bytemuck::bytes_of(&self);
        let mut picked = indices;
        for (place, byte) in bytemuck::bytes_of_mut(&mut picked).iter_mut().enumerate() {
            *byte = if *byte < 0x80 {
                table[place / 16 * 16 + usize::from(*byte % 16)]
            } else {
                0
            };
        }
        picked
    }

    /// Whether [`Self::look_up_bytes`] is a single instruction on this CPU.
    fn has_wide_tables() -> bool {
        false
    }

    /// The entry of `table` that each byte's low seven bits pick.
    fn look_up_bytes(mut self, table: &WideTable<Self>) -> Self {
        for byte in bytemuck::bytes_of_mut(&mut self) {
            *byte = table.entries[usize::from(*byte) % WIDE_TABLE_LEN];
        }
        self
    }

    /// The bytes of `set` where those of `self` have their top bit, and else those of `clear`.
    fn choose_bytes(mut self, set: Self, clear: Self) -> Self {
        for byte in bytemuck::bytes_of_mut(&mut self) {
            *byte = if *byte < 0x80 { 0 } else { 0xff };
        }
        choose(self, set, clear)
    }

    fn min_bytes(mut self, other: Self) -> Self {
        let pairs = bytemuck::bytes_of_mut(&mut self)
            .iter_mut()
            .zip(bytemuck::bytes_of(&other));
        pairs.for_each(|(own, &other)| *own = other.min(*own));
        self
    }

    /// A sum above 255 is 255.
    fn add_bytes(mut self, other: Self) -> Self {
        let pairs = bytemuck::bytes_of_mut(&mut self)
            .iter_mut()
            .zip(bytemuck::bytes_of(&other));
        pairs.for_each(|(own, &other)| *own = other.saturating_add(*own));
        self
    }

    /// Bytes that are 0 or 1, as bits.
    #[inline(always)]
    fn pack_flags(flags: &[u8; 64]) -> u64 {
        crate::bits::pack_flags(flags)
    }

    /// Bits as bytes.
    #[inline(always)]
    fn unpack_flags(bits: u64) -> [u8; 64] {
        crate::bits::unpack_flags(bits)
    }

    #[inline(always)]
    fn from_fn(mut lane: impl FnMut(usize) -> u64) -> Self {
        let mut vector = [Self::zeroed()];
        for (index, word) in bytemuck::cast_slice_mut(&mut vector).iter_mut().enumerate() {
            *word = lane(index);
        }
        vector[0]
    }

    /// The vector that `words` start with.
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..Self::LANES].copy_from_slice(bytemuck::cast_slice(&[self]));
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::from_fn(|_| word)
    }

    #[inline(always)]
    fn splat_byte(byte: u8) -> Self {
        Self::splat(u64::from_ne_bytes([byte; 8]))
    }

    /// A table for [`shuffle_bytes`](Self::shuffle_bytes).
    fn splat_sixteen(bytes: [u8; 16]) -> Self {
        let words: [u64; 2] = bytemuck::cast(bytes);
        Self::from_fn(|lane| words[lane % 2])
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> u64 {
        bytemuck::cast_slice(std::slice::from_ref(self))[index]
    }

    /// Each lane takes the value of the one before it, and the first that of the last.
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Self::from_fn(|index| self.lane((index + Self::LANES - 1) % Self::LANES))
    }

    /// Each lane takes the value of the one after it, and the last that of the first.
    #[inline(always)]
    fn next_lanes(self) -> Self {
        Self::from_fn(|index| self.lane((index + 1) % Self::LANES))
    }

    /// As [`previous_lanes`](Self::previous_lanes), for the 32-bit halves of lanes.
    #[inline(always)]
    fn previous_halves(self) -> Self {
        self.shl(32) | self.previous_lanes().shr(32)
    }

    #[inline(always)]
    fn next_halves(self) -> Self {
        self.shr(32) | self.next_lanes().shl(32)
    }

    /// A bit for each half of a lane that is not zero.
    #[inline(always)]
    fn nonzero_halves(self) -> u32 {
        let half = |index: usize| (self.lane(index / 2) >> (index % 2 * 32)) as u32;
        (0..2 * Self::LANES).fold(0, |bits, index| bits | u32::from(half(index) != 0) << index)
    }
}

pub(crate) const WIDE_TABLE_LEN: usize = 128;

/// A table for [`Vector::look_up_bytes`]. There is one only if the CPU has that instruction.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct WideTable<V> {
    entries: [u8; WIDE_TABLE_LEN],
    vector: PhantomData<V>,
}

impl<V: Vector> WideTable<V> {
    pub(super) fn new(entry: impl Fn(usize) -> u8) -> Option<Self> {
        V::has_wide_tables().then(|| Self {
            entries: std::array::from_fn(entry),
            vector: PhantomData,
        })
    }

    #[cfg(target_arch = "x86_64")]
    pub(super) fn entries(&self) -> &[u8; WIDE_TABLE_LEN] {
        &self.entries
    }
}

/// The bits of `set` where `mask` has a 1, and else those of `clear`.
#[inline(always)]
pub(super) fn choose<V: Vector>(mask: V, set: V, clear: V) -> V {
    if V::HAS_TERNARY {
        V::ternary::<0xca>(mask, set, clear)
    } else {
        clear ^ (clear ^ set) & mask
    }
}

/// The low `side` bits of each group of twice that many.
#[inline(always)]
pub(super) fn low_halves<V: Vector>(side: u32) -> V {
    V::splat(u64::MAX / ((1 << side) + 1))
}

/// Trades the high `side` bits of each group of twice that many in `upper` for the low ones in
/// `lower`.
#[inline(always)]
pub(super) fn swap_bits<V: Vector>(upper: V, lower: V, side: u32) -> [V; 2] {
    let low = low_halves(side);
    if V::HAS_TERNARY {
        return [
            choose(low, upper, lower.shl(side)),
            choose(low, upper.shr(side), lower),
        ];
    }
    let difference = (upper.shr(side) ^ lower) & low;
    [upper ^ difference.shl(side), lower ^ difference]
}

/// Mirrors a 64×64 square of bits in its diagonal, in every lane, by swapping ever smaller
/// off-diagonal blocks.
#[inline(always)]
pub(crate) fn transpose<V: Vector>(rows: &mut [V; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        for block in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                [*upper, *lower] = swap_bits(*upper, *lower, side as u32);
            }
        }
    }
}

/// Mirrors a square of `V::LANES` vectors in its diagonal: `put(i, …)` is given lane `i` of each
/// `get(…)`.
#[inline(always)]
pub(crate) fn transpose_lanes<V: Vector>(get: impl Fn(usize) -> V, mut put: impl FnMut(usize, V)) {
    let mut square = [V::splat(0); MOST_LANES];
    for (index, vector) in square[..V::LANES].iter_mut().enumerate() {
        *vector = get(index);
    }
    for index in 0..V::LANES {
        put(index, V::from_fn(|lane| square[lane].lane(index)));
    }
}

/// The number of set bits. With a back end's instructions enabled, the compiler counts a vector at
/// a time.
pub(crate) fn count_ones<V: Vector>(words: &[u64]) -> u64 {
    V::enter(
        #[inline(always)]
        || words.iter().map(|word| u64::from(word.count_ones())).sum(),
    )
}

/// Work that can be done with any vector type.
pub(crate) trait VectorTask {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}
