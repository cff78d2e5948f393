//! `bitwise` in a finite world: the vector kernel. Read [`layout`] first, then [`slab`].

mod convert;
mod layout;
mod rim;
mod slab;
mod workers;

use std::hash::{BuildHasher, Hash, Hasher};

use layout::Layout;
use rim::Rim;
use slab::Slab;
use workers::Workers;

use super::stepper::Stepper;
use crate::algorithm::Options;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::Edges;
use crate::grid::Grid;
use crate::rule::Rule;
use crate::vector::circuit::{Circuit, CircuitTask, with_circuit};
use crate::vector::{Vector, VectorTask};

/// A slice computes about this many vectors on each thread: a few milliseconds.
const VECTORS_PER_SLICE: usize = 1 << 21;

pub(super) fn new_stepper(grid: &Grid, edges: Edges, rule: Rule, options: Options) -> Box<dyn Stepper> {
    struct Build<'a>(&'a Grid, Edges, Rule, usize);

    impl CircuitTask for Build<'_> {
        type Output = Box<dyn Stepper>;

        fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> Self::Output {
            let Self(grid, edges, rule, threads) = self;
            Box::new(Bitwise::new(grid, Layout::new(grid, V::LANES, threads), edges, rule, circuit))
        }
    }

    with_circuit(options.backend, rule, Build(grid, edges, rule, options.threads))
}

pub(super) fn memory(grid: &Grid, options: Options) -> u64 {
    struct Lanes;

    impl VectorTask for Lanes {
        type Output = usize;

        fn run<V: Vector>(self) -> usize {
            V::LANES
        }
    }

    Layout::new(grid, options.backend.dispatch(Lanes), options.threads).memory()
}

#[derive(Clone)]
struct Bitwise<V, C> {
    layout: Layout,
    rim: Rim,
    circuit: C,
    slabs: Vec<Slab<V>>,
    /// A halo column on its way from one slab to another.
    halo: Vec<V>,
}

impl<V: Vector, C> Bitwise<V, C> {
    fn new(grid: &Grid, layout: Layout, edges: Edges, rule: Rule, circuit: C) -> Self {
        let slabs = layout.slabs().map(|columns| Slab::new(&layout, columns)).collect();
        let halo = bytemuck::zeroed_vec(layout.column_len());
        let mut kernel = Self { layout, rim: Rim::new::<V>(layout, edges, rule), circuit, slabs, halo };
        let mirrored = layout.mirrored.then(|| grid.transposed());
        V::enter(
            #[inline(always)]
            || kernel.load(mirrored.as_ref().unwrap_or(grid)),
        );
        kernel
    }

    #[inline(always)]
    fn column(&self, x: usize) -> &[V] {
        self.slabs[x / self.layout.slab_width].column(x as isize)
    }

    /// Gives every slab `depth` columns of its neighbours on either side.
    fn exchange_halos(&mut self, depth: usize) {
        V::enter(
            #[inline(always)]
            || self.copy_halos(depth),
        );
    }

    #[inline(always)]
    fn copy_halos(&mut self, depth: usize) {
        let mut halo = std::mem::take(&mut self.halo);
        for slab in 0..self.slabs.len() {
            let (start, end) = (self.slabs[slab].columns.start as isize, self.slabs[slab].columns.end as isize);
            for distance in 0..depth as isize {
                for x in [start - 1 - distance, end + distance] {
                    self.fetch_column(x, &mut halo);
                    self.slabs[slab].column_mut(x).copy_from_slice(&halo);
                }
            }
        }
        self.halo = halo;
    }

    /// Column `x`, which may lie up to a strip's width outside the strip. There, each lane sees its neighbouring
    /// lane, and the outermost lane sees the far side of a torus or nothing.
    #[inline(always)]
    fn fetch_column(&self, x: isize, out: &mut [V]) {
        let (width, strip_width) = (self.layout.width as isize, self.layout.strip_width as isize);
        if (0..strip_width).contains(&x) {
            return out.copy_from_slice(self.column(x as usize));
        }
        let outermost = if x < 0 { 0 } else { V::LANES - 1 };
        let far_x = (outermost as isize * strip_width + x).rem_euclid(width);
        let (far_column, far_lane) = (self.column((far_x % strip_width) as usize), (far_x / strip_width) as usize);
        let near_column = self.column(if x < 0 { x + strip_width } else { x - strip_width } as usize);
        let edge = V::from_fn(|lane| if lane == outermost { !0 } else { 0 });
        let seam = match self.rim.edges {
            Edges::Torus => edge,
            Edges::Bounded => V::splat(0),
        };
        for ((out, near), far) in out.iter_mut().zip(near_column).zip(far_column) {
            let near = if x < 0 { near.previous_lanes() } else { near.next_lanes() };
            *out = near.and_not(edge) | V::splat(far.lane(far_lane)) & seam;
        }
    }
}

impl<V: Vector, C: Circuit<V>> Bitwise<V, C> {
    fn compute(&mut self, generations: usize, threads: usize) {
        let (rim, circuit, deepest) = (self.rim, self.circuit, self.layout.depth);
        let depths = (0..generations).step_by(deepest).map(|done| deepest.min(generations - done));
        let pass = |slab: &mut Slab<V>, depth| {
            V::enter(
                #[inline(always)]
                || slab.pass(depth, &rim, &circuit),
            );
        };
        if threads == 1 {
            return depths.for_each(|depth| {
                self.exchange_halos(depth);
                self.slabs.iter_mut().for_each(|slab| pass(slab, depth));
            });
        }
        Workers::gather(threads - 1, &|(slab, depth)| pass(slab, *depth), |workers| {
            for depth in depths {
                self.exchange_halos(depth);
                let slabs = std::mem::take(&mut self.slabs).into_iter().map(|slab| (slab, depth));
                self.slabs.extend(workers.round(slabs).map(|(slab, _)| slab));
            }
        });
    }
}

impl<V: Vector, C: Circuit<V>> Stepper for Bitwise<V, C> {
    fn step(&mut self, limit: u64, budget: &dyn Budget) -> Result<u64> {
        let threads = budget.threads().clamp(1, self.layout.threads.min(self.slabs.len()));
        let vectors = self.slabs.len().div_ceil(threads) * self.layout.slab_width * self.layout.column_len();
        let slice = (VECTORS_PER_SLICE / vectors).max(1).next_multiple_of(self.layout.depth);
        let generations = limit.min(slice as u64);
        self.compute(generations as usize, threads);
        Ok(generations)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        self.slabs.iter().for_each(|slab| slab.words().hash(&mut hasher));
        hasher.finish()
    }

    fn export(&self, grid: &mut Grid) {
        let mut mirrored = self.layout.mirrored.then(|| Grid::new(grid.height(), grid.width()));
        V::enter(
            #[inline(always)]
            || self.store(mirrored.as_mut().unwrap_or(grid)),
        );
        if let Some(mirrored) = mirrored {
            *grid = mirrored.transposed();
        }
    }

    fn duplicate(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}
