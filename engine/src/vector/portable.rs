//! Vectors as arrays of words. One word is the scalar back end; two compile to NEON or SSE2.
#![expect(unsafe_code, reason = "declares a plain array to be plain data")]

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::Vector;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Words<const N: usize, const TERNARY: bool = false>([u64; N]);

// SAFETY: a transparent wrapper of integers, for which zero is a valid value.
unsafe impl<const N: usize, const TERNARY: bool> bytemuck::Zeroable for Words<N, TERNARY> {}
// SAFETY: a transparent wrapper of integers, with no padding and no invalid value.
unsafe impl<const N: usize, const TERNARY: bool> bytemuck::Pod for Words<N, TERNARY> {}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize, const TERNARY: bool> $operator for Words<N, TERNARY> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize, const TERNARY: bool> Vector for Words<N, TERNARY> {
    const HAS_TERNARY: bool = TERNARY;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] & !other.0[lane]))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] << bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane] >> bits))
    }
}
