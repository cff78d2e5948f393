//! Stepping one 64×64 square in registers, for HashLife's leaves and for active tiles.
//!
//! A lane is a row, and each lane steps its own band of rows, so a row's neighbours are the neighbouring vectors.
//! The square knows nothing of its surroundings: each generation spoils one more ring of cells at its rim.

use std::sync::Arc;

use crate::rule::Rule;
use crate::vector::circuit::{Circuit, CircuitTask, Triple, with_circuit};
use crate::vector::{Backend, Vector};

/// Advances 64 rows by a number of generations.
pub(super) type SquareKernel = Arc<dyn Fn(&mut [u64; 64], usize) + Send + Sync>;

pub(super) fn kernel(backend: Backend, rule: Rule) -> SquareKernel {
    struct Build;

    impl CircuitTask for Build {
        type Output = SquareKernel;

        fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> SquareKernel {
            Arc::new(move |rows, generations| {
                V::enter(
                    #[inline(always)]
                    || match V::LANES {
                        8 => step::<V, 8>(rows, generations, &circuit),
                        4 => step::<V, 16>(rows, generations, &circuit),
                        2 => step::<V, 32>(rows, generations, &circuit),
                        _ => step::<V, 64>(rows, generations, &circuit),
                    },
                );
            })
        }
    }

    with_circuit(backend, rule, Build)
}

#[inline(always)]
fn step<V: Vector, const BAND: usize>(rows: &mut [u64; 64], generations: usize, circuit: &impl Circuit<V>) {
    #[inline(always)]
    fn across<V: Vector>(row: V) -> Triple<V> {
        Triple::new(row.shl(1), row, row.shr(1))
    }

    let mut band = [V::splat(0); BAND];
    for (index, vector) in band.iter_mut().enumerate() {
        *vector = V::from_fn(|lane| rows[lane * BAND + index]);
    }
    for _ in 0..generations {
        let past_end = band[0].next_lanes();
        let (mut above, mut here) = (across(band[BAND - 1].previous_lanes()), across(band[0]));
        for index in 0..BAND {
            let below = across(if index + 1 < BAND { band[index + 1] } else { past_end });
            band[index] = circuit.next(above, here, below);
            (above, here) = (here, below);
        }
    }
    for (index, vector) in band.iter().enumerate() {
        for lane in 0..V::LANES {
            rows[lane * BAND + index] = vector.lane(lane);
        }
    }
}
