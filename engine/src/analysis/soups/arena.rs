//! A fixed square of the plane, large enough for nearly every soup, in which only what changes is
//! stepped.
//!
//! A band with no change in or near it in the last step would come out the same again, so it
//! sleeps. Windows are laid over the bands that are awake.

use std::array::from_fn;
use std::ops::Range;

use super::flags::{BANDS, Flags, STRIPS, WINDOW_BANDS, Window};
use super::kernel::{Kernel, STEP, Sheet, Step, WIDTH};
use super::seed::Rows;
use crate::analysis::cells::Cells;
use crate::analysis::point::Point;
use crate::bits::{low_bits, ones};
use crate::geometry::Rect;
use crate::runtime::count_steps;

pub(super) const ARENA_BYTES: u64 = 3 * size_of::<Sheet>() as u64;
/// Where a soup's top-left cell goes. A 16×16 one is then all in one window, and in the middle of a
/// word of flags.
pub(super) const START: Point =
    Point::new((STRIPS / 2 * WIDTH + 4) as i64, (BANDS / 2 * STEP) as i64);

/// Some strips, and some of their bands.
#[derive(Clone, Default)]
struct Region {
    strips: Range<usize>,
    bands: Range<usize>,
}

impl Region {
    /// Those that hold the part of `rect` that is in the arena.
    fn around(rect: Rect) -> Self {
        let arena = Self {
            strips: 0..STRIPS,
            bands: 0..BANDS,
        };
        let rect = rect.intersection(arena.rect());
        let left = rect.x as usize;
        let right = rect.right() as usize;
        let top = rect.y as usize;
        let bottom = rect.bottom() as usize;
        Self {
            strips: left / WIDTH..right.div_ceil(WIDTH),
            bands: top / STEP..bottom.div_ceil(STEP),
        }
    }

    fn of_window(Window { strip, band }: Window) -> Self {
        Self {
            strips: strip..strip + 1,
            bands: band..band + WINDOW_BANDS,
        }
    }

    /// Whether a window here would read past the arena.
    fn touches_edge(&self) -> bool {
        let Self { strips, bands } = self;
        strips.start == 0 || strips.end == STRIPS || bands.start == 0 || bands.end >= BANDS
    }

    fn rect(&self) -> Rect {
        let [left, right] =
            [self.strips.start, self.strips.end].map(|strip| (strip * WIDTH) as i64);
        let [top, bottom] = [self.bands.start, self.bands.end].map(|band| (band * STEP) as i64);
        Rect::new(left, top, (right - left) as u64, (bottom - top) as u64)
    }

    fn include(&mut self, other: Self) {
        let span = |a: &Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        self.strips = span(&self.strips, other.strips);
        self.bands = span(&self.bands, other.bands);
    }
}

pub(super) struct Arena {
    now: Box<Sheet>,
    /// The cells a step ago. Where a band sleeps the two are equal, so it needs no copying.
    before: Box<Sheet>,
    awake: Flags,
    /// Those of the last step.
    windows: Vec<Window>,
    /// All that has been written since the soup began.
    used: Region,
    kernel: Kernel,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stepping {
    Stepped,
    /// A step would change nothing.
    Asleep,
    /// No step was taken, because something has reached the edge.
    Cramped,
}

#[derive(Hash)]
pub(super) struct Activity {
    pub(super) bounds: Rect,
    pub(super) population_before: u32,
    pub(super) population: u32,
}

impl Arena {
    pub(super) fn new(kernel: Kernel) -> Self {
        let now = bytemuck::zeroed_box();
        let before = bytemuck::zeroed_box();
        Self {
            now,
            before,
            awake: Flags::NONE,
            windows: Vec::new(),
            used: Region::default(),
            kernel,
        }
    }

    /// Replaces all cells by `rows`, at [`START`].
    pub(super) fn start(&mut self, rows: &Rows) {
        for strip in self.used.strips.clone() {
            for rows in self.now[strip].iter_mut().chain(&mut self.before[strip]) {
                rows[self.used.bands.clone()].fill(0);
            }
        }
        self.awake = Flags::NONE;

        let mut bounds = Rect::new(START.x(), START.y(), 1, 1);
        for (y, &row) in (START.y()..).zip(rows).filter(|(_, row)| **row != 0) {
            for column in ones(row.into()) {
                let x = START.x() as usize + column;
                *self.row_mut(x, y as usize) |= 1 << bit_of(x);
            }
            bounds = bounds.union(Rect::new(START.x(), y, u64::from(row.ilog2()) + 1, 1));
        }
        self.used = Region::around(bounds);
        self.wake(bounds);
    }

    /// The row of a strip that holds the cell (x, y).
    fn row_mut(&mut self, x: usize, y: usize) -> &mut u32 {
        &mut self.now[x / WIDTH][y % STEP][y / STEP]
    }

    /// Goes [`STEP`] generations.
    pub(super) fn step(&mut self) -> Stepping {
        self.windows.clear();
        let mut used = self.used.clone();
        self.awake.take(|window| {
            used.include(Region::of_window(window));
            self.windows.push(window);
        });
        let is_cramped = used.touches_edge();
        used.bands.end = used.bands.end.min(BANDS);
        self.used = used;

        if is_cramped {
            return Stepping::Cramped;
        }
        if self.windows.is_empty() {
            return Stepping::Asleep;
        }

        count_steps(16 * self.windows.len());
        self.kernel.run(Step {
            windows: &self.windows,
            now: &self.now,
            next: &mut self.before,
            awake: &mut self.awake,
        });
        std::mem::swap(&mut self.now, &mut self.before);
        Stepping::Stepped
    }

    /// Wakes all that a change within `bounds` can affect.
    fn wake(&mut self, bounds: Rect) {
        let affected = Region::around(bounds.grown(STEP as u64));
        for strip in affected.strips.clone() {
            for band in affected.bands.clone() {
                self.awake.wake(strip, band, [1]);
            }
        }
        self.used.include(affected);
    }

    /// Whether `bounds` are wholly in the arena.
    pub(super) fn holds(bounds: Rect) -> bool {
        Region::around(bounds).rect().contains(bounds)
    }

    /// Adds or removes `cells`, which are within `bounds`.
    pub(super) fn toggle(&mut self, cells: &[Point], bounds: Rect) {
        for cell in cells {
            let (x, y) = (cell.x() as usize, cell.y() as usize);
            *self.row_mut(x, y) ^= 1 << bit_of(x);
        }
        self.wake(bounds);
    }

    /// A rectangle outside which nothing has lived.
    pub(super) fn used(&self) -> Rect {
        self.used.rect()
    }

    /// What happened in each window of the last step.
    pub(super) fn activity(&self) -> impl Iterator<Item = Activity> {
        self.windows.iter().map(|&window| Activity {
            bounds: Region::of_window(window).rect(),
            population_before: population(&self.before, window),
            population: population(&self.now, window),
        })
    }

    /// Calls `visit(x, y, word)` for the live cells in `rect`, row by row and from the left.
    fn for_each_word(&self, rect: Rect, mut visit: impl FnMut(i64, i64, u64)) {
        let rect = rect.intersection(self.used());
        let strips = Region::around(rect).strips;
        for y in rect.y as usize..rect.bottom() as usize {
            for strip in strips.clone() {
                let row = self.now[strip][y % STEP][y / STEP] >> STEP;
                if row != 0 {
                    visit(
                        (strip * WIDTH) as i64,
                        y as i64,
                        u64::from(row) & columns_in(strip, rect),
                    );
                }
            }
        }
    }

    /// Whether `rect` has no live cell. It may also look at a few rows above and below.
    #[inline]
    pub(super) fn is_clear(&self, rect: Rect) -> bool {
        /// The bands that fill a vector.
        const AT_ONCE: usize = 8;

        if !rect.overlaps(self.used()) {
            return true;
        }
        let Region { strips, bands } = Region::around(rect);
        strips.into_iter().all(|strip| {
            let mut merged = [0; AT_ONCE];
            for band in bands.clone().step_by(AT_ONCE) {
                let first = band.min(BANDS - AT_ONCE);
                for rows in &self.now[strip] {
                    for (merged, row) in merged.iter_mut().zip(&rows[first..][..AT_ONCE]) {
                        *merged |= row;
                    }
                }
            }
            let live_columns = merged.iter().fold(0, |any, row| any | row) >> STEP;
            u64::from(live_columns) & columns_in(strip, rect) == 0
        })
    }

    pub(super) fn population_in(&self, rect: Rect) -> usize {
        let mut population = 0;
        self.for_each_word(rect, |_, _, word| population += word.count_ones() as usize);
        population
    }

    pub(super) fn cells_in(&self, rect: Rect) -> Cells {
        let mut cells = Cells::with_capacity(rect.height as usize * 2);
        self.for_each_word(rect, |x, y, word| {
            cells.extend(ones(word).map(|bit| Point::new(x + bit as i64, y)))
        });
        cells
    }
}

/// The columns of `strip` that are in `rect`, which must meet it.
fn columns_in(strip: usize, rect: Rect) -> u64 {
    let left = (strip * WIDTH) as i64;
    low_bits((rect.right() - left) as usize) & !low_bits((rect.x - left).max(0) as usize)
}

/// The bit of column `x` in its strip's rows, which start with a margin.
fn bit_of(x: usize) -> usize {
    STEP + x % WIDTH
}

#[inline]
fn population(sheet: &Sheet, Window { strip, band }: Window) -> u32 {
    let rows: [[u32; WINDOW_BANDS]; STEP] = from_fn(|row| {
        let bands = &sheet[strip][row][band..][..WINDOW_BANDS];
        from_fn(|index| bands[index])
    });
    let pairs: [u64; WINDOW_BANDS * STEP / 2] = bytemuck::cast(rows);
    pairs.iter().map(|pair| pair.count_ones()).sum()
}
