//! Any rule at all, by looking each bit's block up in the rule's truth table.

use std::array::from_fn;

use super::Vector;
use super::lanes::{WideTable, choose, low_halves, swap_bits};
use crate::rule::Rule;

/// A truth table, in the form that `V` can use.
#[derive(Clone, Copy)]
pub(super) struct Table<V> {
    /// For [`permute`]: a byte has the four outcomes that go with seven cells, each twice.
    wide: Option<WideTable<V>>,
    /// For [`shuffle`]: four tables of 16 bytes, each repeated across a vector.
    quarters: [V; 4],
    /// For [`select`]: the outcomes of each four blocks in a row.
    nibbles: [u8; 128],
}

impl<V: Vector> Table<V> {
    pub(super) fn new(rule: Rule) -> Self {
        let outcome = |block: usize| u8::from(rule.outcome(block as u16));

        // Bits 7 and 8 of a block pick a quarter, bits 0 to 3 a byte, and bits 4 to 6 a bit of it.
        let byte = |high: usize, low: usize| -> u8 {
            (0..8)
                .map(|middle| outcome(high << 7 | middle << 4 | low) << middle)
                .sum()
        };
        let four_outcomes = |low: usize| -> u8 {
            (0..4)
                .map(|high| (0b11 * outcome(high << 7 | low)) << (2 * high))
                .sum()
        };

        Self {
            wide: WideTable::new(four_outcomes),
            quarters: from_fn(|high| V::splat_sixteen(from_fn(|low| byte(high, low)))),
            nibbles: from_fn(|index| (0..4).map(|bit| outcome(4 * index + bit) << bit).sum()),
        }
    }

    /// `cells[i]` holds bit i of each block.
    #[inline(always)]
    pub(super) fn look_up(&self, cells: &[V; 9]) -> V {
        // The constants keep each back end from compiling the ways that it never takes.
        match &self.wide {
            Some(table) if V::HAS_TERNARY => permute(table, cells),
            _ if V::HAS_SHUFFLE => shuffle(&self.quarters, cells),
            _ => select(&self.nibbles, cells),
        }
    }
}

/// Gathers seven cells of each block into a byte, looks up its four outcomes, and chooses among them
/// by the other two cells: 67 operations.
#[inline(always)]
fn permute<V: Vector>(table: &WideTable<V>, cells: &[V; 9]) -> V {
    let &[a, b, c, d, e, f, g, eighth, ninth] = cells;
    let blocks = transpose_bytes([a, b, c, d, e, f, g, V::splat(0)]);

    // Two blocks share a byte, each with one copy of its outcomes.
    let mut pairs = [V::splat(0); 4];
    for (pair, [even, odd]) in pairs.iter_mut().zip(blocks.as_chunks().0) {
        *pair = choose(
            low_halves(1),
            even.look_up_bytes(table),
            odd.look_up_bytes(table),
        );
    }

    let [neither, if_eighth, if_ninth, both] = transpose_bytes(pairs);
    choose(
        ninth,
        choose(eighth, both, if_ninth),
        choose(eighth, if_eighth, neither),
    )
}

/// Cuts each byte into `N` parts, and gives part j of vector i as part i of vector j.
///
/// Vector i is rotated by i parts, so that the parts of one result all lie in different places.
/// Each place then rotates among the vectors, and the results are rotated back.
#[inline(always)]
fn transpose_bytes<V: Vector, const N: usize>(mut vectors: [V; N]) -> [V; N] {
    let part = 8 / N;
    for (index, vector) in vectors.iter_mut().enumerate().skip(1) {
        *vector = vector.rotate_left((index * part) as u32);
    }
    for stage in 0..N.ilog2() {
        let stays = low_halves((part as u32) << stage);
        let before = vectors;
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = choose(stays, before[index], before[(index + (1 << stage)) % N]);
        }
    }
    let gathered = vectors;
    for (index, vector) in vectors.iter_mut().enumerate().skip(1) {
        *vector = gathered[N - index].rotate_left((64 - index * part) as u32);
    }
    vectors
}

/// Gathers eight cells of each block into two nibbles, and looks those up with byte shuffles: about
/// 180 operations.
#[inline(always)]
fn shuffle<V: Vector>(quarters: &[V; 4], cells: &[V; 9]) -> V {
    let &[a, b, c, d, e, f, g, eighth, ninth] = cells;
    let lows = transpose_nibbles([a, b, c, d]);
    let middles = transpose_nibbles([e, f, g, V::splat(0)]);

    let bits = V::splat(u64::from_ne_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
    let mut outcomes = V::splat(0);
    // One bit of each byte at a time, from the top.
    for shift in 0..8 {
        let place = 7 - shift;
        let low = nibble(lows[place as usize % 4], place / 4);
        let middle = nibble(middles[place as usize % 4], place / 4);

        let (eighth, ninth) = (eighth.shl(shift), ninth.shl(shift));
        let byte = ninth.choose_bytes(
            eighth.choose_bytes(
                quarters[3].shuffle_bytes(low),
                quarters[2].shuffle_bytes(low),
            ),
            eighth.choose_bytes(
                quarters[1].shuffle_bytes(low),
                quarters[0].shuffle_bytes(low),
            ),
        );
        let outcome = byte & bits.shuffle_bytes(middle);
        outcomes = outcomes.shl(1) | outcome.min_bytes(V::splat_byte(1));
    }
    outcomes
}

/// Within each nibble, gives bit j of vector i as bit i of vector j.
#[inline(always)]
fn transpose_nibbles<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let [a, c] = swap_bits(a, c, 2);
    let [b, d] = swap_bits(b, d, 2);
    let [a, b] = swap_bits(a, b, 1);
    let [c, d] = swap_bits(c, d, 1);
    [a, b, c, d]
}

/// The low or the high nibble of each byte.
#[inline(always)]
fn nibble<V: Vector>(vector: V, number: u32) -> V {
    vector.shr(4 * number) & V::splat_byte(0x0f)
}

/// Works out all 16 functions of two cells, and chooses among them by the other seven: about 400
/// operations. It is for the portable back ends, which need no inlining to have their instructions.
#[inline(never)]
fn select<V: Vector>(nibbles: &[u8; 128], cells: &[V; 9]) -> V {
    let a = cells[0];
    let b = cells[1];
    let minterms = [
        V::splat(!0).and_not(a | b),
        a.and_not(b),
        b.and_not(a),
        a & b,
    ];
    let mut functions = [V::splat(0); 16];
    for table in 1..16usize {
        functions[table] =
            functions[table & (table - 1)] | minterms[table.trailing_zeros() as usize];
    }

    let mut choices = [V::splat(0); 32];
    for (choice, four) in choices.iter_mut().zip(nibbles.as_chunks::<4>().0) {
        let [p, q, r, s] = four.map(|table| functions[usize::from(table % 16)]);
        *choice = choose(cells[3], choose(cells[2], s, r), choose(cells[2], q, p));
    }
    for (bit, &cell) in cells.iter().enumerate().skip(4) {
        for index in 0..256 >> bit {
            choices[index] = choose(cell, choices[2 * index + 1], choices[2 * index]);
        }
    }
    choices[0]
}
