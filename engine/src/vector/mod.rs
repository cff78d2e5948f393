//! The narrow vector interface that the kernels are written against, and the run-time choice of back end.
//!
//! A kernel is generic over [`Vector`] and `#[inline(always)]` throughout, so that [`Vector::enter`] can compile
//! the whole of it with the back end's instructions. That is how one ordinary build is fast on every CPU.

pub(crate) mod circuit;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) use portable::Words;

pub(crate) const MOST_LANES: usize = 8;

/// A few 64-bit lanes, operated on together.
pub(crate) trait Vector:
    bytemuck::Pod + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize = size_of::<Self>() / 8;

    /// Whether [`Self::ternary`] is a single instruction.
    const HAS_TERNARY: bool = false;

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

    /// Any function of three bits: the result is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let literal = |vector: Self, set: i32| if set == 0 { vector ^ Self::splat(!0) } else { vector };
        let minterms = (0..8).filter(|row| TABLE >> row & 1 == 1);
        minterms.fold(Self::splat(0), |sum, row| sum | literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1))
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
}

/// Mirrors a 64×64 square of bits in its diagonal, in every lane, by swapping ever smaller off-diagonal blocks.
#[inline(always)]
pub(crate) fn transpose<V: Vector>(rows: &mut [V; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_halves = V::splat(u64::MAX / ((1 << side) + 1));
        for block in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (upper.shr(side as u32) ^ *lower) & left_halves;
                *upper = *upper ^ difference.shl(side as u32);
                *lower = *lower ^ difference;
            }
        }
    }
}

/// Mirrors a square of `V::LANES` vectors in its diagonal: `put(i, …)` is given lane `i` of each `get(…)`.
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

/// Work that can be done with any vector type.
pub(crate) trait VectorTask {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// A set of vector instructions that this CPU has. It displays as its name, such as `avx2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
    /// Portable code that the compiler turns into the 128-bit instructions of the target's baseline.
    Pairs,
    Words,
    /// The shape and the circuits of AVX-512 in portable code, so that they are tested on any CPU.
    #[cfg(test)]
    Emulated512,
}

impl Backend {
    /// The fastest back end of this CPU.
    pub fn detect() -> Self {
        Self::available().next().unwrap_or(Self(Kind::Words))
    }

    /// Every back end that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [Kind::Pairs, Kind::Words].into_iter();
        #[cfg(target_arch = "x86_64")]
        let kinds = x86::Extension::detect().map(Kind::X86).chain(kinds);
        #[cfg(test)]
        let kinds = kinds.chain([Kind::Emulated512]);
        kinds.map(Self)
    }

    /// `avx512`, `avx2`, `sse2`, `neon`, `portable` (128 bits on other architectures) or `words`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::X86(extension) => extension.name(),
            Kind::Pairs if cfg!(target_arch = "aarch64") => "neon",
            Kind::Pairs if cfg!(target_arch = "x86_64") => "sse2",
            Kind::Pairs => "portable",
            Kind::Words => "words",
            #[cfg(test)]
            Kind::Emulated512 => "emulated-avx512",
        }
    }

    pub(crate) fn dispatch<T: VectorTask>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::X86(extension) => extension.dispatch(task),
            Kind::Pairs => task.run::<Words<2>>(),
            Kind::Words => task.run::<Words<1>>(),
            #[cfg(test)]
            Kind::Emulated512 => task.run::<Words<8, true>>(),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
