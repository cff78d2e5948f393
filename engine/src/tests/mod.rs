//! Holds every algorithm and back end to a naive stepper. These tests are inside the crate so that
//! the back ends include an emulated AVX-512, whatever the CPU.

mod analysis;
mod batch;
mod budget;
mod families;
mod finite;
mod naive;
mod naive_families;
mod plane;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Edges, Seam};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Life, a Life-like rule, or any at all. The last kind has no symmetry, and so shows up any
/// mirroring.
fn any_rule() -> impl Strategy<Value = naive::Rule> {
    prop_oneof![
        1 => Just(naive::Rule::life()),
        1 => any::<[[bool; 9]; 2]>().prop_map(naive::Rule::counting),
        2 => any::<u64>().prop_map(asymmetric_rule),
    ]
}

fn asymmetric_rule(seed: u64) -> naive::Rule {
    let bits = crate::Grid::random(512, 1, 0.5, seed);
    naive::Rule(std::array::from_fn(|block| bits.get(block, 0)))
}

/// Edges, and a width and a height that they fit.
fn any_shape<S: Strategy<Value = usize>>(
    side: impl Fn() -> S,
) -> impl Strategy<Value = (Edges, usize, usize)> {
    let seam = || prop::sample::select(vec![Seam::Horizontal, Seam::Vertical]);
    let edges = prop_oneof![
        2 => prop::sample::select(vec![Edges::Bounded, Edges::Torus]),
        1 => prop::sample::select(vec![Edges::Cross, Edges::Sphere]),
        1 => (seam(), -600..600i64).prop_map(|(seam, shift)| Edges::ShiftedTorus { seam, shift }),
        1 => (seam(), any::<bool>()).prop_map(|(twisted, shifted)| Edges::Klein { twisted, shifted }),
    ];
    (edges, side(), side()).prop_map(|(edges, width, height)| {
        (
            edges,
            width,
            if edges == Edges::Sphere {
                width
            } else {
                height
            },
        )
    })
}

/// A budget of so many cores.
struct Threads(usize);

impl crate::Budget for Threads {
    fn threads(&self) -> usize {
        self.0
    }
}
