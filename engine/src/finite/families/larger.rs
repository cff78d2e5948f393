//! Larger than Life, on a byte a cell, with a summed-area table.
//!
//! An entry of that table counts the live cells above it and to its left, so four entries give the
//! count of any rectangle. A square neighbourhood is one rectangle, whatever its range, and the
//! others are one for each band of rows. Only the rows that a neighbourhood spans are kept, and the
//! sums may wrap, since only their differences matter.
//!
//! The loops are plain ones, which the compiler turns into the back end's vectors.

use std::collections::VecDeque;
use std::num::Wrapping;
use std::ops::{Add, Sub};
use std::sync::Arc;

use super::board::Board;
use crate::cells::Grid;
use crate::error::Result;
use crate::finite::stepper::Shape;
use crate::geometry::Edges;
use crate::rule::generations::decayed;
use crate::rule::larger::{Band, Larger};
use crate::runtime::{Budget, Pace, count_steps};
use crate::vector::{Backend, Vector, VectorTask};

/// In cells, once for each band.
const WORK_PER_SLICE: usize = 1 << 21;

#[derive(Clone)]
pub(super) struct Summed {
    shape: Shape,
    rule: Arc<Larger>,
    backend: Backend,
    cells: Vec<u8>,
    next: Vec<u8>,
}

/// A row of the table has a 0, and then an entry for each cell and for the range on either side.
fn table_width(shape: Shape, rule: &Larger) -> usize {
    (shape.width + 2 * rule.range as usize).next_multiple_of(8) + 1
}

fn table_height(rule: &Larger) -> usize {
    2 * rule.range as usize + 2
}

pub(super) fn memory(shape: Shape, rule: &Larger) -> u64 {
    // Three more rows are for the flags and the counts.
    let sums = table_width(shape, rule) as u64 * (table_height(rule) as u64 + 3);
    2 * shape.cells() as u64 + sums * size_of::<u32>() as u64
}

impl Summed {
    pub(super) fn new(
        grid: &Grid,
        shape: Shape,
        rule: Arc<Larger>,
        backend: Backend,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let mut cells = vec![0; shape.cells()];
        shape.copy_to_bytes(grid, &mut cells, shape.width, budget)?;
        Ok(Self {
            shape,
            rule,
            backend,
            cells,
            next: vec![0; shape.cells()],
        })
    }
}

impl Board for Summed {
    fn generation(&mut self, budget: &dyn Budget) -> Result<()> {
        self.backend.dispatch(Generation {
            board: self,
            budget,
        })?;
        std::mem::swap(&mut self.cells, &mut self.next);
        Ok(())
    }

    fn export(&self, budget: &dyn Budget) -> Result<Grid> {
        self.shape
            .grid_of_bytes(&self.cells, self.shape.width, budget)
    }
}

/// A number that can count a whole neighbourhood. More of a narrow one fit a vector.
trait Sum: Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> {
    fn truncated(number: u32) -> Self;
}

macro_rules! sums {
    ($($number:ty),*) => {$(
        impl Sum for Wrapping<$number> {
            #[inline(always)]
            fn truncated(number: u32) -> Self {
                Self(number as $number)
            }
        }
    )*};
}
sums!(u8, u16, u32);

struct Generation<'a> {
    board: &'a mut Summed,
    budget: &'a dyn Budget,
}

impl VectorTask for Generation<'_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        let bands = self.board.rule.bands();
        V::enter(
            #[inline(always)]
            || match self.board.rule.size() {
                ..0xff => self.with::<Wrapping<u8>>(&bands),
                0xff..0xffff => self.with::<Wrapping<u16>>(&bands),
                _ => self.with::<Wrapping<u32>>(&bands),
            },
        )
    }
}

impl Generation<'_> {
    #[inline(always)]
    fn with<S: Sum>(self, bands: &[Band]) -> Result<()> {
        let Summed {
            shape,
            ref rule,
            ref cells,
            ref mut next,
            ..
        } = *self.board;
        let range = rule.range as usize;
        let tests = tests_of::<S>(rule);
        let mut table = VecDeque::from(vec![
            vec![S::default(); table_width(shape, rule)];
            table_height(rule)
        ]);
        let mut flags = vec![0; table_width(shape, rule) - 1];
        let mut counts = vec![S::default(); shape.width];
        let mut pace = Pace::new(self.budget, WORK_PER_SLICE);

        for padded_y in 0..shape.height + 2 * range {
            pace.spend((flags.len() + 64) * bands.len())?;
            count_steps(flags.len() * bands.len() / 64);

            // The table has the sums down to the bottom of the neighbourhoods of row `y`.
            let mut sums = table.pop_front().unwrap_or_default();
            fill_flags(
                cells,
                shape,
                padded_y as isize - range as isize,
                range,
                &mut flags,
            );
            add_row(&mut flags, &table[2 * range][1..], &mut sums[1..]);
            table.push_back(sums);
            let Some(y) = padded_y.checked_sub(2 * range) else {
                continue;
            };

            count(&table, bands, range, &mut counts);
            let row = y * shape.width..(y + 1) * shape.width;
            decide(
                &cells[row.clone()],
                &counts,
                &tests,
                rule.states,
                &mut next[row],
            );
        }
        Ok(())
    }
}

/// A 1 for each live cell of row `y`, from `range` cells to its left on.
#[inline(always)]
fn fill_flags(cells: &[u8], shape: Shape, y: isize, range: usize, flags: &mut [u8]) {
    let Shape {
        width,
        height,
        edges,
    } = shape;
    let wraps = edges == Edges::Torus;
    if !wraps && !(0..height as isize).contains(&y) {
        return flags.fill(0);
    }
    flags[..range].fill(0);
    flags[range + width..].fill(0);
    let row = &cells[y.rem_euclid(height as isize) as usize * width..][..width];
    for (flag, &state) in flags[range..].iter_mut().zip(row) {
        *flag = (state == 1).into();
    }
    if wraps {
        // A thin torus is gone round more than once.
        for done in (0..range).step_by(width) {
            let len = width.min(range - done);
            flags.copy_within(range + width - len..range + width, range - done - len);
            flags.copy_within(range..range + len, range + width + done);
        }
    }
}

/// The next row of the table. `flags` are used up.
#[inline(always)]
fn add_row<S: Sum>(flags: &mut [u8], above: &[S], sums: &mut [S]) {
    // Within each eight, a flag is added to all those after it.
    let eights = flags.as_chunks_mut::<8>().0;
    for eight in eights.iter_mut() {
        let running = [8, 16, 32]
            .iter()
            .fold(u64::from_le_bytes(*eight), |sums, shift| {
                sums + (sums << shift)
            });
        *eight = running.to_le_bytes();
    }
    // Only this loop waits for the cells before.
    let mut before = S::default();
    for (eight, sums) in eights.iter().zip(sums.as_chunks_mut::<8>().0) {
        *sums = [before; 8];
        before = before + S::truncated(eight[7].into());
    }
    for ((sum, &above), &within) in sums.iter_mut().zip(above).zip(&*flags) {
        *sum = *sum + above + S::truncated(within.into());
    }
}

#[inline(always)]
fn count<S: Sum>(table: &VecDeque<Vec<S>>, bands: &[Band], range: usize, counts: &mut [S]) {
    let width = counts.len();
    for (number, Band { rows, reach }) in bands.iter().enumerate() {
        let [top, bottom] = [&table[rows.start], &table[rows.end]];
        let (left, right) = (range - reach, range + reach + 1);
        let (top_left, top_right) = (&top[left..][..width], &top[right..][..width]);
        let (bottom_left, bottom_right) = (&bottom[left..][..width], &bottom[right..][..width]);
        for x in 0..width {
            let so_far = if number == 0 { S::default() } else { counts[x] };
            counts[x] = so_far + bottom_right[x] - bottom_left[x] - top_right[x] + top_left[x];
        }
    }
}

/// The least and the most count at which a cell is born, and then those at which one survives.
type Test<S> = [[S; 2]; 2];

fn tests_of<S: Sum>(rule: &Larger) -> Vec<Test<S>> {
    let lists = [rule.birth.clone(), rule.survival_with_middle()];
    let never = [1, 0];
    let test = |index: usize| {
        lists.each_ref().map(|list| {
            list.get(index)
                .map_or(never, |counts| [*counts.start(), *counts.end()])
                .map(S::truncated)
        })
    };
    (0..lists[0].len().max(lists[1].len()).max(1))
        .map(test)
        .collect()
}

#[inline(always)]
fn decide<S: Sum>(
    states: &[u8],
    counts: &[S],
    tests: &[Test<S>],
    state_count: u16,
    next: &mut [u8],
) {
    for (number, &[birth, survival]) in tests.iter().enumerate() {
        for ((next, &state), &count) in next.iter_mut().zip(states).zip(counts) {
            let is_within = |[least, most]: [S; 2]| (least <= count) & (count <= most);
            let lives = (state == 0) & is_within(birth) | (state == 1) & is_within(survival);
            let otherwise = if number == 0 {
                decayed(state, state_count)
            } else {
                *next
            };
            *next = std::hint::select_unpredictable(lives, 1, otherwise);
        }
    }
}
