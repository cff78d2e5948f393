//! The AVX2 and AVX-512 back ends.
//!
//! Their methods are safe to call because the two vector types are private: other code can only be instantiated
//! with them through [`Extension::dispatch`], and an [`Extension`] can only be had from a CPU that has it.
#![expect(unsafe_code, reason = "vector intrinsics")]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Vector, VectorTask};

/// Proof that the CPU has AVX2, or AVX-512.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extension {
    avx512: bool,
}

impl Extension {
    pub(super) fn detect() -> impl Iterator<Item = Self> {
        let avx512 = is_x86_feature_detected!("avx512f").then_some(Self { avx512: true });
        let avx2 = is_x86_feature_detected!("avx2").then_some(Self { avx512: false });
        avx512.into_iter().chain(avx2)
    }

    pub(super) fn name(self) -> &'static str {
        if self.avx512 { "avx512" } else { "avx2" }
    }

    pub(super) fn dispatch<T: VectorTask>(self, task: T) -> T::Output {
        if self.avx512 { task.run::<Avx512>() } else { task.run::<Avx2>() }
    }
}

macro_rules! back_end {
    (
        $name:ident($register:ty), $feature:literal,
        operators: [$($operator:ident $method:ident $intrinsic:ident),*],
        $and_not:ident, $shl:ident, $shr:ident, $splat:ident,
        { $($extra:tt)* }
    ) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $name($register);

        // SAFETY: a transparent wrapper of a `Zeroable` register.
        unsafe impl bytemuck::Zeroable for $name {}
        // SAFETY: a transparent wrapper of a `Pod` register.
        unsafe impl bytemuck::Pod for $name {}

        $(impl $operator for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the CPU has the feature; see the module's documentation.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl Vector for $name {
            #[inline(always)]
            fn enter<R>(work: impl FnOnce() -> R) -> R {
                #[target_feature(enable = $feature)]
                fn with_feature<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: the CPU has the feature.
                unsafe { with_feature(work) }
            }

            #[inline(always)]
            fn and_not(self, other: Self) -> Self {
                // SAFETY: the CPU has the feature.
                Self(unsafe { $and_not(other.0, self.0) })
            }

            #[inline(always)]
            fn shl(self, bits: u32) -> Self {
                // SAFETY: the CPU has the feature.
                Self(unsafe { $shl(self.0, $splat(bits.into())) })
            }

            #[inline(always)]
            fn shr(self, bits: u32) -> Self {
                // SAFETY: the CPU has the feature.
                Self(unsafe { $shr(self.0, $splat(bits.into())) })
            }

            $($extra)*
        }
    };
}

back_end! {
    Avx2(__m256i), "avx2",
    operators: [BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256],
    _mm256_andnot_si256, _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_set1_epi64x,
    {}
}

back_end! {
    Avx512(__m512i), "avx512f",
    operators: [BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512],
    _mm512_andnot_si512, _mm512_sllv_epi64, _mm512_srlv_epi64, _mm512_set1_epi64,
    {
        const HAS_TERNARY: bool = true;

        #[inline(always)]
        fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
            // SAFETY: the CPU has the feature.
            Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
        }
    }
}
