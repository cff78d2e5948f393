//! The run-time choice of back end. A task is compiled once for each vector type, and `dispatch`
//! picks the copy to run.

use std::fmt;

#[cfg(target_arch = "x86_64")]
use super::x86;
use super::{Vector, VectorTask, Words};

/// A set of vector instructions that this CPU has. It displays as its name, such as `avx2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
    /// Portable code that the compiler turns into the 128-bit instructions of the target's
    /// baseline.
    Pairs,
    Words,
    /// The shape and the circuits of AVX-512 in portable code, so that they are tested on any CPU.
    #[cfg(test)]
    Emulated512,
}

impl Backend {
    /// The fastest back end of this CPU.
    pub fn detect() -> Self {
        Self::available()
            .next()
            .unwrap_or(Self(Instructions::Words))
    }

    /// Every back end that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [Instructions::Pairs, Instructions::Words].into_iter();
        #[cfg(target_arch = "x86_64")]
        let sets = x86::Extension::detect().map(Instructions::X86).chain(sets);
        #[cfg(test)]
        let sets = sets.chain([Instructions::Emulated512]);
        sets.map(Self)
    }

    /// `avx512`, `avx2`, `sse2`, `neon`, `portable` (128 bits on other architectures) or `words`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::X86(extension) => extension.name(),
            Instructions::Pairs if cfg!(target_arch = "aarch64") => "neon",
            Instructions::Pairs if cfg!(target_arch = "x86_64") => "sse2",
            Instructions::Pairs => "portable",
            Instructions::Words => "words",
            #[cfg(test)]
            Instructions::Emulated512 => "emulated-avx512",
        }
    }

    /// The words in one of its vectors.
    pub(crate) fn lanes(self) -> usize {
        struct Lanes;

        impl VectorTask for Lanes {
            type Output = usize;

            fn run<V: Vector>(self) -> usize {
                V::LANES
            }
        }

        self.dispatch(Lanes)
    }

    pub(crate) fn dispatch<T: VectorTask>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::X86(extension) => extension.dispatch(task),
            Instructions::Pairs => task.run::<Words<2>>(),
            Instructions::Words => task.run::<Words<1>>(),
            #[cfg(test)]
            Instructions::Emulated512 => task.run::<Words<8, true>>(),
        }
    }

    /// For a kernel whose data is 256 bits wide, whatever the registers are.
    pub(crate) fn dispatch_four_lanes<T: VectorTask>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::X86(extension) => extension.dispatch_four_lanes(task),
            #[cfg(test)]
            Instructions::Emulated512 => task.run::<Words<4, true>>(),
            _ => task.run::<Words<4>>(),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
