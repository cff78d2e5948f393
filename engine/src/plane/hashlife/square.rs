//! Stepping one 64×64 square in registers: the bottom of HashLife's recursion.
//!
//! A lane is a row, and each lane steps its own band of rows, so a row's neighbours are the
//! neighbouring vectors. The square knows nothing of its surroundings: each generation spoils one
//! more ring of cells at its rim.

use crate::rule::Rule;
use crate::vector::circuit::{Circuit, CircuitTask, with_circuit};
use crate::vector::{Backend, Vector, step_rows};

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
                        // 64 rows shared among the lanes, and two more.
                        || match V::LANES {
                            8 => step::<V, 10>(rows, generations, &circuit),
                            4 => step::<V, 18>(rows, generations, &circuit),
                            2 => step::<V, 34>(rows, generations, &circuit),
                            _ => step::<V, 66>(rows, generations, &circuit),
                        },
                    );
                }))
            }
        }

        with_circuit(backend, rule, Build)
    }

    pub(in crate::plane) fn from_fn(
        step: impl Fn(&mut Square, usize) + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(step))
    }

    #[inline]
    pub(super) fn step(&self, rows: &mut Square, generations: usize) {
        self.0(rows, generations);
    }
}

/// `LEN` counts the rows of a band, and one more above and below.
#[inline(always)]
fn step<V: Vector, const LEN: usize>(
    rows: &mut Square,
    generations: usize,
    circuit: &impl Circuit<V>,
) {
    let mut band = [V::splat(0); LEN];
    let height = LEN - 2;
    for (index, vector) in band[1..=height].iter_mut().enumerate() {
        *vector = V::from_fn(|lane| rows[lane * height + index]);
    }
    for _ in 0..generations {
        (band[0], band[height + 1]) = (band[height].previous_lanes(), band[1].next_lanes());
        step_rows(&mut band, circuit);
    }
    for (index, vector) in band[1..=height].iter().enumerate() {
        for lane in 0..V::LANES {
            rows[lane * height + index] = vector.lane(lane);
        }
    }
}
