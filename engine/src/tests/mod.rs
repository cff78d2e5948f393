//! Holds every algorithm and back end to a naive stepper. These tests are inside the crate so that the back ends
//! include an emulated AVX-512, whatever the CPU.

mod analysis;
mod batch;
mod budget;
mod finite;
mod naive;
mod plane;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default() }
}

/// Life, or any of the 2^18 rules.
fn any_rule() -> impl Strategy<Value = naive::Rule> {
    prop_oneof![Just(naive::Rule::life()), any::<[[bool; 9]; 2]>().prop_map(naive::Rule)]
}
