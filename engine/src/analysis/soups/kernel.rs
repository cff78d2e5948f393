//! Stepping windows of 32×32 cells four generations at once, in registers.
//!
//! The cells lie in *strips* 24 wide, so that a row with its margins fills 32 bits, and a strip is
//! cut into *bands* of four rows. The first rows of all bands lie together, then the second rows,
//! and so on. Eight bands are thus four runs of 256 bits, in which a row's neighbours are the same
//! bits of the runs before and after. A window can start at any band, and needs no transposing.

use bytemuck::{cast_slice, pod_read_unaligned};

use super::flags::{BANDS, Flags, STRIPS, WINDOW_BANDS, Window};
use crate::rule::Rule;
use crate::vector::circuit::{Circuit, CircuitTask, Triple, with_four_lane_circuit};
use crate::vector::{Backend, Vector};

/// The generations of a step, the width of a margin, and the rows of a band.
pub(super) const STEP: usize = 4;
pub(super) const WIDTH: usize = 32 - 2 * STEP;
/// The bits of a row that are its strip's own. The others are kept clear.
pub(super) const INSIDE: u32 = ((1 << WIDTH) - 1) << STEP;

/// The margins of a row, which hold the nearest columns of the strips on either side.
const LEFT_MARGIN: u32 = (1 << STEP) - 1;
const RIGHT_MARGIN: u32 = LEFT_MARGIN << (STEP + WIDTH);
/// The columns from which a change reaches the strip on the left, the strip itself, and the one on
/// the right.
const REACHING: [u32; 3] = [LEFT_MARGIN << STEP, INSIDE, RIGHT_MARGIN >> STEP];
/// Of the eight bands that a window reads, those that it computes.
const INNER_BANDS: u8 = 0b0111_1110;

/// So many windows are stepped in turns, so that the CPU has other work while one waits for its
/// last result.
const AT_ONCE: usize = 8;

/// By row within its band, and by band.
pub(super) type Strip = [[u32; BANDS]; STEP];
pub(super) type Sheet = [Strip; STRIPS];

pub(super) struct Step<'a> {
    pub(super) windows: &'a [Window],
    pub(super) now: &'a Sheet,
    pub(super) next: &'a mut Sheet,
    /// Takes the bands that have a changed cell in them, or within a margin of them.
    pub(super) awake: &'a mut Flags,
}

/// Carries out a [`Step`].
pub(super) struct Kernel(Box<dyn FnMut(Step<'_>)>);

impl Kernel {
    pub(super) fn new(backend: Backend, rule: Rule) -> Self {
        struct Build;

        impl CircuitTask for Build {
            type Output = Kernel;

            fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> Kernel {
                let mut scratch = [[[V::splat(0); STEP]; AT_ONCE]; 2];
                Kernel(Box::new(move |step| {
                    V::enter(
                        #[inline(always)]
                        || run(step, &mut scratch, &circuit),
                    );
                }))
            }
        }

        with_four_lane_circuit(backend, rule, Build)
    }

    pub(super) fn run(&mut self, step: Step<'_>) {
        self.0(step);
    }
}

#[inline(always)]
fn run<V: Vector>(
    step: Step<'_>,
    [before, after]: &mut [[[V; STEP]; AT_ONCE]; 2],
    circuit: &impl Circuit<V>,
) {
    let Step {
        windows,
        now,
        next,
        awake,
    } = step;
    for windows in windows.chunks(AT_ONCE) {
        for (&window, before) in windows.iter().zip(&mut *before) {
            load(now, window, before);
        }

        for (after, &before) in after[..windows.len()].iter_mut().zip(&*before) {
            *after = generation(before, circuit);
        }
        for _ in 1..STEP {
            for runs in &mut after[..windows.len()] {
                *runs = generation(*runs, circuit);
            }
        }

        for ((&window, before), after) in windows.iter().zip(&*before).zip(&*after) {
            let changes = store(before, after, window, next);
            wake_around(changes, window, awake);
        }
    }
}

/// Reads a window's bands with one more above and below, and fills its margins.
#[inline(always)]
fn load<V: Vector>(sheet: &Sheet, Window { strip, band }: Window, runs: &mut [V; STEP]) {
    for (row, run) in runs.iter_mut().enumerate() {
        let read = |strip: usize| -> V {
            pod_read_unaligned(cast_slice(
                &sheet[strip][row][band - 1..][..WINDOW_BANDS + 2],
            ))
        };
        let left = read(strip - 1).shr(WIDTH as u32) & in_each_half(LEFT_MARGIN);
        let right = read(strip + 1).shl(WIDTH as u32) & in_each_half(RIGHT_MARGIN);
        *run = left | read(strip) | right;
    }
}

/// Writes a window's own cells, and returns the columns of each band that changed.
#[inline(always)]
fn store<V: Vector>(
    before: &[V; STEP],
    after: &[V; STEP],
    Window { strip, band }: Window,
    sheet: &mut Sheet,
) -> V {
    let mut changes = V::splat(0);
    for row in 0..STEP {
        changes = changes | (before[row] ^ after[row]);
        let own = [(after[row] & in_each_half(INSIDE)).next_halves()];
        sheet[strip][row][band..][..WINDOW_BANDS]
            .copy_from_slice(&cast_slice(&own)[..WINDOW_BANDS]);
    }
    changes
}

/// Wakes each band that changed and those above and below it, in the strips that the change
/// reaches.
#[inline(always)]
fn wake_around<V: Vector>(changes: V, Window { strip, band }: Window, awake: &mut Flags) {
    let mut woken = [0; 3];
    for (woken, columns) in woken.iter_mut().zip(REACHING) {
        let changed = (changes & in_each_half(columns)).nonzero_halves() as u8 & INNER_BANDS;
        *woken = changed | changed << 1 | changed >> 1;
    }
    awake.wake(strip - 1, band - 1, woken);
}

#[inline(always)]
fn in_each_half<V: Vector>(columns: u32) -> V {
    V::splat(u64::from(columns) << 32 | u64::from(columns))
}

/// What leaks between the halves of a lane, or round the ends of a run, spoils only the margin.
#[inline(always)]
fn generation<V: Vector>([a, b, c, d]: [V; STEP], circuit: &impl Circuit<V>) -> [V; STEP] {
    let above = Triple::across(d.previous_halves());
    let below = Triple::across(a.next_halves());
    let a = Triple::across(a);
    let b = Triple::across(b);
    let c = Triple::across(c);
    let d = Triple::across(d);
    let ([a, b], [c, d]) = (
        circuit.next_two([above, a, b, c]),
        circuit.next_two([b, c, d, below]),
    );
    [a, b, c, d]
}
