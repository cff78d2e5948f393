//! The inner loop of the kernels: stepping a run of lines, each of which is a [`Triple`].

use std::cell::Cell;

use super::Vector;
use super::circuit::{Circuit, Triple};

/// The most runs that can be stepped side by side.
pub(crate) const MOST_RUNS: usize = 2;

/// Steps `runs` runs of `len` lines each, which are given by `line(run, index)`. The next states of
/// all but a run's first and last line go to `put(run, index, next)`, which may overwrite that line
/// of any run.
#[inline(always)]
pub(crate) fn step_lines<V: Vector, C: Circuit<V>>(
    circuit: &C,
    runs: usize,
    len: usize,
    line: impl Fn(usize, usize) -> Triple<V>,
    put: impl Fn(usize, usize, V),
) {
    // For each run, a window of four lines, `a` to `d`, that slides along it.
    let mut lines = [[line(0, 0); 4]; MOST_RUNS];
    let lines = &mut lines[..runs];
    for (run, [a, b, ..]) in lines.iter_mut().enumerate() {
        *a = line(run, 0);
        *b = line(run, 1);
    }

    // A short circuit steps two lines at once, which share some of their work.
    let pairs = if C::IS_SHORT { (len - 2) / 2 } else { 0 };
    for pair in 0..pairs {
        let index = 2 * pair + 1;
        for (run, [.., c, d]) in lines.iter_mut().enumerate() {
            *c = line(run, index + 1);
            *d = line(run, index + 2);
        }
        for (run, lines) in lines.iter_mut().enumerate() {
            let [first, second] = circuit.next_two(*lines);
            put(run, index, first);
            put(run, index + 1, second);
            (lines[0], lines[1]) = (lines[2], lines[3]);
        }
    }

    // The rest go one at a time.
    for index in 2 * pairs + 1..len - 1 {
        for (run, [_, _, c, _]) in lines.iter_mut().enumerate() {
            *c = line(run, index + 1);
        }
        for (run, [a, b, c, _]) in lines.iter_mut().enumerate() {
            put(run, index, circuit.next(*a, *b, *c));
            *a = *b;
            *b = *c;
        }
    }
}

/// Advances all but the first and the last of `rows`, in which a lane holds a row of cells.
#[inline(always)]
pub(crate) fn step_rows<V: Vector>(rows: &mut [V], circuit: &impl Circuit<V>) {
    let rows = Cell::from_mut(rows).as_slice_of_cells();
    step_lines(
        circuit,
        1,
        rows.len(),
        #[inline(always)]
        |_, y| Triple::across(rows[y].get()),
        #[inline(always)]
        |_, y, next| rows[y].set(next),
    );
}
