//! A world in the kernel's layout, and the halos that its slabs need of each other.

use super::layout::Layout;
use super::rim::Rim;
use super::slab::Slab;
use crate::finite::stepper::Border;
use crate::vector::Vector;

#[derive(Clone)]
pub(super) struct Board<V> {
    pub(super) layout: Layout,
    pub(super) rim: Rim,
    pub(super) slabs: Vec<Slab<V>>,
    /// A halo column on its way from one slab to another.
    halo: Vec<V>,
}

impl<V: Vector> Board<V> {
    pub(super) fn empty(layout: Layout, rim: Rim) -> Self {
        let slabs = layout
            .slabs()
            .map(|columns| Slab::new(&layout, columns))
            .collect();
        Self {
            layout,
            rim,
            slabs,
            halo: bytemuck::zeroed_vec(layout.column_len()),
        }
    }

    #[inline(always)]
    pub(super) fn column(&self, x: usize) -> &[V] {
        self.slabs[self.slabs.partition_point(|slab| slab.columns.end <= x)].column(x as isize)
    }

    /// Finishes all columns, after their cells have been put in.
    pub(super) fn seal(&mut self) {
        V::enter(
            #[inline(always)]
            || {
                for slab in &mut self.slabs {
                    for (x, column) in slab
                        .columns
                        .clone()
                        .zip(slab.columns_mut(slab.columns.clone()))
                    {
                        self.rim.seal(column, x as isize);
                    }
                }
            },
        );
    }

    /// Gives every slab `depth` columns of its neighbours on either side.
    pub(super) fn exchange_halos(&mut self, depth: usize) {
        V::enter(
            #[inline(always)]
            || self.copy_halos(depth),
        );
    }

    #[inline(always)]
    fn copy_halos(&mut self, depth: usize) {
        let mut halo = std::mem::take(&mut self.halo);
        for slab in 0..self.slabs.len() {
            let start = self.slabs[slab].columns.start as isize;
            let end = self.slabs[slab].columns.end as isize;
            for distance in 0..depth as isize {
                for x in [start - 1 - distance, end + distance] {
                    self.fetch_column(x, &mut halo);
                    self.slabs[slab].column_mut(x).copy_from_slice(&halo);
                }
            }
        }
        self.halo = halo;
    }

    /// Column `x`, which may lie up to a strip's width outside the strip. There, each lane sees its
    /// neighbouring lane, and the outermost lane sees the far side of a torus or nothing.
    #[inline(always)]
    fn fetch_column(&self, x: isize, out: &mut [V]) {
        let width = self.layout.width as isize;
        let strip_width = self.layout.strip_width as isize;
        if (0..strip_width).contains(&x) {
            return out.copy_from_slice(self.column(x as usize));
        }
        let outermost = if x < 0 { 0 } else { V::LANES - 1 };
        let near_column = self.column(if x < 0 {
            x + strip_width
        } else {
            x - strip_width
        } as usize);
        // Divisions would be a tenth of a small board's time.
        let (far_column, far_lane) = if width == V::LANES as isize * strip_width {
            (near_column, V::LANES - 1 - outermost)
        } else {
            let far_x = (outermost as isize * strip_width + x).rem_euclid(width);
            (
                self.column((far_x % strip_width) as usize),
                (far_x / strip_width) as usize,
            )
        };
        let edge = V::from_fn(|lane| if lane == outermost { !0 } else { 0 });
        let seam = match self.rim.border {
            Border::Wraps => edge,
            Border::Dead => V::splat(0),
        };
        for ((out, near), far) in out.iter_mut().zip(near_column).zip(far_column) {
            let near = if x < 0 {
                near.previous_lanes()
            } else {
                near.next_lanes()
            };
            *out = near.and_not(edge) | V::splat(far.lane(far_lane)) & seam;
        }
    }
}
