//! The ALU bound: the cell updates a second that this core would reach if it did nothing but a
//! generation's logic operations: 7½ a vector with AVX-512's ternary logic, and 17 with AVX2.
#![cfg_attr(
    target_arch = "x86_64",
    expect(
        unsafe_code,
        reason = "the compiler would fold a loop of intrinsics away"
    )
)]

use life_engine::Backend;

/// Not a number for a back end whose bound is unknown.
#[cfg(target_arch = "x86_64")]
pub(crate) fn bound(backend: Backend) -> f64 {
    const LOOPS: u64 = 4_000_000;
    const OPERATIONS: f64 = LOOPS as f64 * 48.0;

    /// Runs 48 operations a loop, on 12 registers that do not depend on each other.
    macro_rules! time {
        ($operation:literal) => {
            crate::table::seconds(|| {
                // SAFETY: a `Backend` is proof of its instructions, and only clobbered registers
                // are written.
                unsafe {
                    std::arch::asm!(
                        "2:", ".rept 4", ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11", $operation, ".endr", ".endr",
                        "dec rcx", "jnz 2b", "vzeroupper",
                        inout("rcx") LOOPS => _, clobber_abi("sysv64"), options(nomem, nostack),
                    );
                }
            })
        };
    }

    match backend.name() {
        "avx512" => OPERATIONS / time!(r"vpternlogq zmm\n, zmm14, zmm15, 0x96") * 512.0 / 7.5,
        "avx2" => OPERATIONS / time!(r"vpxor ymm\n, ymm\n, ymm15") * 256.0 / 17.0,
        _ => f64::NAN,
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn bound(_: Backend) -> f64 {
    f64::NAN
}
