//! Rules as logic circuits, which decide the fate of every bit of a vector at once.
//!
//! A cell's 3×3 block is three lines of three cells. Each line is added up once, as a [`Triple`],
//! and serves the three blocks that contain it.

use super::table::Table;
use super::{Backend, Vector, VectorTask};
use crate::geometry::Symmetry;
use crate::rule::Rule;

// Truth tables for `Vector::ternary`.
const PARITY: i32 = 0x96;
const MAJORITY: i32 = 0xe8;

/// Three cells in a line, added up. The compiler drops the fields that a circuit does not read.
#[derive(Clone, Copy)]
pub(crate) struct Triple<V> {
    before: V,
    middle: V,
    after: V,
    /// The sum of all three cells.
    all: Sum<V>,
    /// The sum of the two outer cells.
    outer: Sum<V>,
}

#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V: Vector> Triple<V> {
    #[inline(always)]
    pub(crate) fn new(before: V, middle: V, after: V) -> Self {
        Self {
            before,
            middle,
            after,
            all: add(before, after, middle),
            outer: Sum {
                ones: before ^ after,
                twos: before & after,
            },
        }
    }

    /// Each cell of a row that is held in a lane, with the cells to its left and right.
    #[inline(always)]
    pub(crate) fn across(row: V) -> Self {
        Self::new(row.shl(1), row, row.shr(1))
    }
}

#[inline(always)]
pub(super) fn add<V: Vector>(a: V, b: V, c: V) -> Sum<V> {
    if V::HAS_TERNARY {
        Sum {
            ones: V::ternary::<PARITY>(a, b, c),
            twos: V::ternary::<MAJORITY>(a, b, c),
        }
    } else {
        Sum {
            ones: a ^ b ^ c,
            twos: a & b | (a ^ b) & c,
        }
    }
}

/// A rule in a form that vectors can evaluate.
pub(crate) trait Circuit<V: Vector>: Copy + Send + Sync + 'static {
    /// Whether it is so short that a loop around it costs as much, and is worth unrolling.
    const IS_SHORT: bool = false;

    /// About how many times as long as Life it takes.
    const COST: usize;

    /// The next state of the middle cell of `centre`, which lies between the other two lines. The
    /// lines are rows from the top; a kernel that has columns must be given the transposed rule.
    fn next(&self, before: Triple<V>, centre: Triple<V>, after: Triple<V>) -> V;

    /// The next states of the two inner lines.
    #[inline(always)]
    fn next_two(&self, [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        [self.next(a, b, c), self.next(b, c, d)]
    }

    /// The circuit for lines that are given from right to left.
    #[inline(always)]
    fn mirrored(self) -> Self {
        self
    }
}

/// Conway's rule in 17 operations a vector, or 7½ with ternary logic, the [`Triple`] included, when
/// two lines are stepped together.
#[derive(Clone, Copy)]
struct Life;

impl Life {
    /// A `cell`, which lies in `b` or `c`, lives if the three lines sum to 3, or to 4 with itself
    /// alive.
    ///
    /// Both networks came from a search, and are shorter than adders. What depends on `b` and `c`
    /// alone serves two lines.
    #[inline(always)]
    fn lives<V: Vector>(cell: V, a: Sum<V>, b: Sum<V>, c: Sum<V>) -> V {
        if V::HAS_TERNARY {
            let p = V::ternary::<0xb2>(b.twos, c.ones, c.twos);
            let q = V::ternary::<PARITY>(c.twos, b.twos, p);
            let r = V::ternary::<MAJORITY>(p, c.ones, b.ones);
            let odd = V::ternary::<PARITY>(b.ones, c.ones, a.ones);
            let three_or_four = V::ternary::<0x61>(V::ternary::<0x17>(r, p, a.ones), a.twos, q);
            V::ternary::<0xc8>(cell, three_or_four, odd)
        } else {
            let ones = b.ones ^ c.ones;
            let twos = b.twos ^ c.twos;
            let odd = ones ^ a.ones;
            let mixed = ones | a.ones ^ c.ones;
            let in_range = b.twos & c.twos ^ (twos ^ c.ones | mixed);
            (odd | cell).and_not(twos ^ mixed ^ a.twos) & in_range
        }
    }
}

impl<V: Vector> Circuit<V> for Life {
    const IS_SHORT: bool = V::LANES > 1;
    const COST: usize = 1;

    #[inline(always)]
    fn next(&self, before: Triple<V>, centre: Triple<V>, after: Triple<V>) -> V {
        Self::lives(centre.middle, before.all, centre.all, after.all)
    }

    #[inline(always)]
    fn next_two(&self, [a, b, c, d]: [Triple<V>; 4]) -> [V; 2] {
        [
            Self::lives(b.middle, a.all, b.all, c.all),
            Self::lives(c.middle, d.all, b.all, c.all),
        ]
    }
}

/// Any Life-like rule, as a polynomial over GF(2) in the cell and the bits of its neighbour count.
/// A term costs an AND and an XOR, where a tree of selections would cost three operations a node.
#[derive(Clone, Copy)]
struct LifeLike<V> {
    /// Bits 0 to 3 of the index tell which of the cell and the count's three low bits a term
    /// multiplies.
    terms: [V; 16],
    /// What eight neighbours change from none, for a dead cell and further for a live one.
    eight: [V; 2],
}

impl<V: Vector> LifeLike<V> {
    fn new(rule: Rule) -> Self {
        let outcome = |index: usize| rule.next(index & 1 == 1, (index >> 1) as u8);
        // A term's coefficient is the parity of the outcomes at all subsets of its variables.
        let coefficient = |term: usize| {
            let parity = (0..=term)
                .filter(|subset| subset & !term == 0)
                .fold(false, |sum, subset| sum ^ outcome(subset));
            V::splat(if parity { !0 } else { 0 })
        };
        Self {
            terms: std::array::from_fn(coefficient),
            eight: [coefficient(16), coefficient(17)],
        }
    }
}

impl<V: Vector> Circuit<V> for LifeLike<V> {
    const COST: usize = 4;

    #[inline(always)]
    fn next(&self, before: Triple<V>, centre: Triple<V>, after: Triple<V>) -> V {
        #[inline(always)]
        fn add_product<V: Vector>(sum: V, a: V, b: V) -> V {
            if V::HAS_TERNARY {
                V::ternary::<0x78>(sum, a, b)
            } else {
                sum ^ a & b
            }
        }

        let low = add(before.all.ones, after.all.ones, centre.outer.ones);
        let high = add(before.all.twos, after.all.twos, centre.outer.twos);
        let carry = low.twos & high.ones;
        let mut terms = self.terms;
        let mut remaining = terms.len();
        for variable in [
            centre.middle,
            low.ones,
            low.twos ^ high.ones,
            high.twos ^ carry,
        ] {
            remaining /= 2;
            for index in 0..remaining {
                terms[index] = add_product(terms[2 * index], terms[2 * index + 1], variable);
            }
        }
        add_product(
            terms[0],
            high.twos & carry,
            add_product(self.eight[0], self.eight[1], centre.middle),
        )
    }
}

/// Any rule at all.
#[derive(Clone, Copy)]
struct Lookup<V> {
    table: Table<V>,
    mirrored: Table<V>,
}

impl<V: Vector> Circuit<V> for Lookup<V> {
    const COST: usize = 16;

    #[inline(always)]
    fn next(&self, above: Triple<V>, row: Triple<V>, below: Triple<V>) -> V {
        // The lowest bit of a block is its last cell.
        self.table.look_up(&[
            below.after,
            below.middle,
            below.before,
            row.after,
            row.middle,
            row.before,
            above.after,
            above.middle,
            above.before,
        ])
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        Self {
            table: self.mirrored,
            mirrored: self.table,
        }
    }
}

/// Work that can be done with any vector type and circuit.
pub(crate) trait CircuitTask {
    type Output;

    fn run<V: Vector, C: Circuit<V>>(self, circuit: C) -> Self::Output;
}

/// Runs `task` with the vectors of `backend` and the best circuit for `rule`.
pub(crate) fn with_circuit<T: CircuitTask>(backend: Backend, rule: Rule, task: T) -> T::Output {
    backend.dispatch(WithCircuit { rule, task })
}

/// As [`with_circuit`], for a kernel whose data is 256 bits wide.
pub(crate) fn with_four_lane_circuit<T: CircuitTask>(
    backend: Backend,
    rule: Rule,
    task: T,
) -> T::Output {
    backend.dispatch_four_lanes(WithCircuit { rule, task })
}

/// Gives a task the best circuit for a rule.
struct WithCircuit<T> {
    rule: Rule,
    task: T,
}

impl<T: CircuitTask> VectorTask for WithCircuit<T> {
    type Output = T::Output;

    fn run<V: Vector>(self) -> T::Output {
        let Self { rule, task } = self;
        match rule {
            Rule::LIFE => task.run::<V, _>(Life),
            _ if rule.is_life_like() => task.run(LifeLike::<V>::new(rule)),
            _ => task.run(Lookup::<V> {
                table: Table::new(rule),
                mirrored: Table::new(rule.turned(Symmetry::MIRROR)),
            }),
        }
    }
}
