//! The AVX2 and AVX-512 back ends.
//!
//! Their methods are safe to call because the vector types are private: other code can only be
//! instantiated with them through [`Extension::dispatch`], and an [`Extension`] can only be had
//! from a CPU that has it.
#![expect(unsafe_code, reason = "vector intrinsics")]

use std::arch::asm;
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{WIDE_TABLE_LEN, WideTable};
use super::{Vector, VectorTask};

/// Proof that the CPU has AVX2, or AVX-512.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extension {
    avx512: bool,
}

impl Extension {
    pub(super) fn detect() -> impl Iterator<Item = Self> {
        let avx512 = (is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl"))
        .then_some(Self { avx512: true });
        let avx2 = is_x86_feature_detected!("avx2").then_some(Self { avx512: false });
        avx512.into_iter().chain(avx2)
    }

    pub(super) fn name(self) -> &'static str {
        if self.avx512 { "avx512" } else { "avx2" }
    }

    pub(super) fn dispatch<T: VectorTask>(self, task: T) -> T::Output {
        if self.avx512 {
            task.run::<Avx512>()
        } else {
            task.run::<Avx2>()
        }
    }

    pub(super) fn dispatch_four_lanes<T: VectorTask>(self, task: T) -> T::Output {
        if self.avx512 {
            task.run::<HalfAvx512>()
        } else {
            task.run::<Avx2>()
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn pack_flags(flags: &[u8; 64]) -> u64 {
    let [low, high]: [__m256i; 2] = bytemuck::cast(*flags);
    let pack = |half| u64::from(_mm256_movemask_epi8(_mm256_slli_epi64::<7>(half)) as u32);
    pack(high) << 32 | pack(low)
}

#[inline]
#[target_feature(enable = "avx2")]
fn unpack_flags(bits: u64) -> [u8; 64] {
    const LOWEST: i64 = 0x0101_0101_0101_0101;
    let all = _mm256_set1_epi64x(bits as i64);
    let own_bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
    let unpack = |first: i64| {
        let bytes = _mm256_setr_epi64x(
            first * LOWEST,
            (first + 1) * LOWEST,
            (first + 2) * LOWEST,
            (first + 3) * LOWEST,
        );
        _mm256_min_epu8(
            _mm256_and_si256(_mm256_shuffle_epi8(all, bytes), own_bits),
            _mm256_set1_epi8(1),
        )
    };
    bytemuck::cast([unpack(0), unpack(4)])
}

/// The intrinsic could be inlined only into kernels that were compiled once more, for VBMI.
///
/// # Safety
///
/// The CPU must have VBMI.
#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn look_up_bytes(mut indices: __m512i, entries: &[u8; WIDE_TABLE_LEN]) -> __m512i {
    let [low, high]: [__m512i; 2] = bytemuck::cast(*entries);
    // SAFETY: the CPU has the instruction, which touches only these registers.
    unsafe {
        asm!(
            "vpermi2b {}, {}, {}",
            inout(zmm_reg) indices,
            in(zmm_reg) low,
            in(zmm_reg) high,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    indices
}

macro_rules! back_end {
    (
        $name:ident($register:ty), $feature:literal,
        operators: [$($operator:ident $method:ident $intrinsic:ident),*],
        and_not: $and_not:ident,
        shl: $shl:ident,
        shr: $shr:ident,
        splat: $splat:ident,
        shuffle_bytes: $shuffle_bytes:ident,
        min_bytes: $min_bytes:ident,
        add_bytes: $add_bytes:ident,
        { $($extra:tt)* }
    ) => {
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        struct $name($register);

        $(impl $operator for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the CPU has the feature; see the module's documentation.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl Vector for $name {
            const HAS_SHUFFLE: bool = true;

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

            #[inline(always)]
            fn shuffle_bytes(self, indices: Self) -> Self {
                // SAFETY: the CPU has the feature.
                Self(unsafe { $shuffle_bytes(self.0, indices.0) })
            }

            #[inline(always)]
            fn min_bytes(self, other: Self) -> Self {
                // SAFETY: the CPU has the feature.
                Self(unsafe { $min_bytes(self.0, other.0) })
            }

            #[inline(always)]
            fn add_bytes(self, other: Self) -> Self {
                // SAFETY: the CPU has the feature.
                Self(unsafe { $add_bytes(self.0, other.0) })
            }

            #[inline(always)]
            fn pack_flags(flags: &[u8; 64]) -> u64 {
                // SAFETY: either feature implies AVX2.
                unsafe { pack_flags(flags) }
            }

            #[inline(always)]
            fn unpack_flags(bits: u64) -> [u8; 64] {
                // SAFETY: either feature implies AVX2.
                unsafe { unpack_flags(bits) }
            }

            $($extra)*
        }
    };
}

/// A back end of 256 bits.
macro_rules! four_lanes {
    ($name:ident, $feature:literal, { $($extra:tt)* }) => {
        back_end! {
            $name(__m256i), $feature,
            operators: [
                BitAnd bitand _mm256_and_si256,
                BitOr bitor _mm256_or_si256,
                BitXor bitxor _mm256_xor_si256
            ],
            and_not: _mm256_andnot_si256,
            shl: _mm256_sllv_epi64,
            shr: _mm256_srlv_epi64,
            splat: _mm256_set1_epi64x,
            shuffle_bytes: _mm256_shuffle_epi8,
            min_bytes: _mm256_min_epu8,
            add_bytes: _mm256_adds_epu8,
            {
                #[inline(always)]
                fn choose_bytes(self, set: Self, clear: Self) -> Self {
                    // SAFETY: the CPU has the feature.
                    Self(unsafe { _mm256_blendv_epi8(clear.0, set.0, self.0) })
                }

                #[inline(always)]
                fn previous_halves(self) -> Self {
                    // SAFETY: the CPU has the feature.
                    unsafe {
                        let order = _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6);
                        Self(_mm256_permutevar8x32_epi32(self.0, order))
                    }
                }

                #[inline(always)]
                fn next_halves(self) -> Self {
                    // SAFETY: the CPU has the feature.
                    unsafe {
                        let order = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0);
                        Self(_mm256_permutevar8x32_epi32(self.0, order))
                    }
                }

                #[inline(always)]
                fn nonzero_halves(self) -> u32 {
                    // SAFETY: the CPU has the feature.
                    unsafe {
                        let is_zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
                        _mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) as u32 ^ 0xff
                    }
                }

                $($extra)*
            }
        }
    };
}

four_lanes!(Avx2, "avx2", {});

four_lanes!(HalfAvx512, "avx512bw,avx512dq,avx512vl", {
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: the CPU has the feature.
        Self(unsafe { _mm256_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }

    fn has_wide_tables() -> bool {
        Avx512::has_wide_tables()
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &WideTable<Self>) -> Self {
        // SAFETY: there is a table only if the CPU has VBMI.
        unsafe {
            let found = look_up_bytes(_mm512_castsi256_si512(self.0), table.entries());
            Self(_mm512_castsi512_si256(found))
        }
    }
});

back_end! {
    Avx512(__m512i), "avx512bw,avx512dq,avx512vl",
    operators: [
        BitAnd bitand _mm512_and_si512,
        BitOr bitor _mm512_or_si512,
        BitXor bitxor _mm512_xor_si512
    ],
    and_not: _mm512_andnot_si512,
    shl: _mm512_sllv_epi64,
    shr: _mm512_srlv_epi64,
    splat: _mm512_set1_epi64,
    shuffle_bytes: _mm512_shuffle_epi8,
    min_bytes: _mm512_min_epu8,
    add_bytes: _mm512_adds_epu8,
    {
        const HAS_TERNARY: bool = true;

        #[inline(always)]
        fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
            // SAFETY: the CPU has the feature.
            Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
        }

        #[inline(always)]
        fn choose_bytes(self, set: Self, clear: Self) -> Self {
            // SAFETY: the CPU has the feature.
            Self(unsafe { _mm512_mask_blend_epi8(_mm512_movepi8_mask(self.0), clear.0, set.0) })
        }

        fn has_wide_tables() -> bool {
            is_x86_feature_detected!("avx512vbmi")
        }

        #[inline(always)]
        fn look_up_bytes(self, table: &WideTable<Self>) -> Self {
            // SAFETY: there is a table only if the CPU has VBMI.
            Self(unsafe { look_up_bytes(self.0, table.entries()) })
        }
    }
}
