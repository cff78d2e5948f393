//! Stepping one 64×64 square in registers: the bottom of HashLife's recursion.
//!
//! A lane is a row, and each lane steps its own band of rows, so a row's neighbours are the neighbouring vectors.
//! The square knows nothing of its surroundings: each generation spoils one more ring of cells at its rim.

use crate::rule::Rule;
use crate::vector::circuit::{Circuit, CircuitTask, Triple, with_circuit};
use crate::vector::{Backend, Vector};

type Square = [u64; 64];
type Step = dyn Fn(&mut Square, usize) + Send + Sync;

/// Advances a square by a number of generations.
pub(in crate::plane) struct SquareKernel(Box<Step>);

impl SquareKernel {
    pub(in crate::plane) fn new(backend: Backend, rule: Rule) -> Self {
        struct Build;

        impl CircuitTask for Build {
            type Output = SquareKernel;

            fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> SquareKernel {
                SquareKernel(Box::new(move |rows, generations| {
                    V::enter(
                        #[inline(always)]
                        || match V::LANES {
                            8 => step::<V, 8>(rows, generations, &circuit),
                            4 => step::<V, 16>(rows, generations, &circuit),
                            2 => step::<V, 32>(rows, generations, &circuit),
                            _ => step::<V, 64>(rows, generations, &circuit),
                        },
                    );
                }))
            }
        }

        with_circuit(backend, rule, Build)
    }

    #[inline]
    pub(super) fn step(&self, rows: &mut Square, generations: usize) {
        self.0(rows, generations);
    }
}

#[inline(always)]
fn step<V: Vector, const BAND: usize>(rows: &mut Square, generations: usize, circuit: &impl Circuit<V>) {
    let mut band = [V::splat(0); BAND];
    for (index, vector) in band.iter_mut().enumerate() {
        *vector = V::from_fn(|lane| rows[lane * BAND + index]);
    }
    for _ in 0..generations {
        let past_end = band[0].next_lanes();
        let (mut above, mut here) = (Triple::across(band[BAND - 1].previous_lanes()), Triple::across(band[0]));
        for index in 0..BAND {
            let below = Triple::across(if index + 1 < BAND { band[index + 1] } else { past_end });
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
