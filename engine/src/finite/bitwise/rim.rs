//! What the world's edges do to a column: its halo above and below, and the dead border of a
//! bounded world.

use super::layout::{Layout, RowAddress};
use crate::bits::low_bits;
use crate::finite::stepper::Border;
use crate::rule::Rule;
use crate::vector::Vector;

#[derive(Clone, Copy)]
pub(super) struct Rim {
    layout: Layout,
    pub(super) border: Border,
    /// The rows that a torus has above the first band and below the last.
    above: RowAddress,
    below: RowAddress,
    /// The first overhanging row of a bounded world. While it is dead, nothing beyond it is born,
    /// except under B0.
    wall: Option<RowAddress>,
    /// The columns from 0 up to this one need no more clearing than the wall's.
    plain_columns: usize,
}

impl Rim {
    pub(super) fn new<V: Vector>(layout: Layout, border: Border, rule: Rule) -> Self {
        let Layout {
            width,
            height,
            strip_width,
            band_height,
            ..
        } = layout;
        let wall = match border {
            Border::Dead => (height < 64 * band_height).then(|| layout.row(height)),
            Border::Wraps => None,
        };
        let born_beyond_wall = wall.is_some() && rule.fills_void();
        let plain_columns = if born_beyond_wall {
            0
        } else {
            width.saturating_sub((V::LANES - 1) * strip_width)
        };
        let above = layout.row(height - 1);
        let below = layout.row(64 * band_height % height);
        Self {
            layout,
            border,
            above,
            below,
            wall,
            plain_columns,
        }
    }

    /// Finishes the newly computed column number `x`, which is negative or past the strip in a
    /// halo.
    #[inline(always)]
    pub(super) fn seal<V: Vector>(&self, column: &mut [V], x: isize) {
        let last = column.len() - 1;
        match self.border {
            // With no overhang, the bands go round the torus and a rotation will do.
            Border::Wraps if self.layout.height.is_multiple_of(64) => {
                column[0] = column[last - 1].rotate_left(1);
                column[last] = column[1].rotate_left(63);
            }
            Border::Wraps => {
                let above = column[self.above.index].shr(self.above.bit) & V::splat(1);
                let below = column[self.below.index].shr(self.below.bit).shl(63);
                column[0] = column[last - 1].shl(1) | above;
                column[last] = column[1].shr(1) | below;
            }
            Border::Dead => {
                if x as usize >= self.plain_columns {
                    self.clear_outside(column, x);
                } else if let Some(wall) = self.wall {
                    column[wall.index] = column[wall.index].and_not(V::splat(1 << wall.bit));
                }
                column[0] = column[last - 1].shl(1);
                column[last] = column[1].shr(1);
            }
        }
    }

    #[inline(always)]
    fn clear_outside<V: Vector>(&self, column: &mut [V], x: isize) {
        let Layout {
            width,
            height,
            strip_width,
            band_height,
            ..
        } = self.layout;
        let inside = |lane: usize| {
            (lane * strip_width)
                .checked_add_signed(x)
                .is_some_and(|x| x < width)
        };
        let lanes = V::from_fn(|lane| if inside(lane) { !0 } else { 0 });
        let whole_bands = height / band_height;
        let extra_rows = height % band_height;
        for (row, vector) in column[1..=band_height].iter_mut().enumerate() {
            *vector =
                *vector & lanes & V::splat(low_bits(whole_bands + usize::from(row < extra_rows)));
        }
    }
}
