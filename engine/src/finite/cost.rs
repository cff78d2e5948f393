//! What stepping a finite world costs, known before any work.

use super::thin::is_thin;
use crate::algorithm::Algorithm;
use crate::geometry::Edges;
use crate::rule::{AnyRule, Family, Rule};

/// Another Life-like rule, and any other rule, take about this many times as long as Life.
const LIFE_LIKE_RULE: u64 = 3;
const OTHER_RULE: u64 = 8;
/// A cell that is stepped by itself takes about this many times as long as one of a vector.
const ONE_BY_ONE: u64 = 512;
/// A thin board takes about this many times as long as a square one.
const THIN: u64 = 8;
/// Copying a cell across a twisted or shifted edge takes up to this many times as long as stepping
/// one.
const ACROSS_AN_EDGE: u64 = 128;
/// Moving the cells into an algorithm's own form and out costs about as much as this many
/// generations of the kernel.
const CONVERSION: u64 = 20;

/// A cell of a rule table, if its diagram is too large for shuffles.
const TABLE: u64 = 256;
/// A cell of Larger than Life, and each band of its neighbourhood.
const LARGER: u64 = 32;
const BAND: u64 = 4;
/// A row of a board of another family costs as much as so many more cells.
const ROW: u64 = 128;

/// An estimate of the work that a finite world takes. The unit is a cell of a large Life torus
/// going one generation. It is the same on every CPU, so it may be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    generation: u64,
    conversion: u64,
}

impl Cost {
    /// The cost of a world of that size.
    pub fn new(width: u64, height: u64, edges: Edges, rule: Rule, algorithm: Algorithm) -> Self {
        // The kernels run other edges as a bounded world with a ring of cells round it.
        let has_ring = match edges {
            Edges::Bounded | Edges::Torus => false,
            Edges::ShiftedTorus { .. } | Edges::Klein { .. } | Edges::Cross | Edges::Sphere => true,
        };
        let ring_cells = if has_ring {
            width.saturating_add(height).saturating_mul(2)
        } else {
            0
        };
        let padding = if has_ring { 2 } else { 0 };
        let width = width.saturating_add(padding);
        let height = height.saturating_add(padding);

        let life = life_in_the_kernel(width, height);
        let generation = match algorithm {
            Algorithm::Copy | Algorithm::InPlace | Algorithm::NeighborCount => {
                let cells = width.saturating_mul(height);
                cells.saturating_add(16).saturating_mul(ONE_BY_ONE)
            }
            Algorithm::Auto | Algorithm::Bitwise | Algorithm::HashLife => {
                let ring = ring_cells.saturating_mul(ACROSS_AN_EDGE);
                life.saturating_mul(weight_of(rule)).saturating_add(ring)
            }
        };
        Self {
            generation,
            conversion: life.saturating_mul(CONVERSION),
        }
    }

    /// The same for a rule of any family. All tables cost alike.
    pub fn with_any_rule(
        width: u64,
        height: u64,
        edges: Edges,
        rule: &AnyRule,
        algorithm: Algorithm,
    ) -> Self {
        let bits = rule.bits_per_cell() as u64;
        let weight = match &rule.0 {
            Family::TwoState(rule) => return Self::new(width, height, edges, *rule, algorithm),
            Family::Generations(rule) => weight_of(rule.live).max(LIFE_LIKE_RULE) + bits,
            Family::Larger(rule) => LARGER + rule.passes() * BAND,
            Family::Table(_) => TABLE,
        };
        let margin = 2 * rule.range();
        let cells = width
            .saturating_add(margin + ROW)
            .saturating_mul(height.saturating_add(margin));
        let ring = match edges {
            Edges::Bounded | Edges::Torus => 0,
            _ => width.saturating_add(height).saturating_mul(2 * ONE_BY_ONE),
        };
        Self {
            generation: cells.saturating_mul(weight).saturating_add(ring),
            conversion: cells.saturating_mul(CONVERSION * bits),
        }
    }

    /// As many of `generations` as `most_cost` pays for, and at least one. The largest pays for
    /// all.
    pub(crate) fn affordable(self, generations: u64, most_cost: u64) -> u64 {
        match most_cost {
            u64::MAX => generations,
            _ => generations.min((most_cost / self.generation).max(1)),
        }
    }

    /// The work of `generations` in all, gone in that many `advances`, after each of which the
    /// cells can be read.
    pub fn of(self, generations: u64, advances: u64) -> u64 {
        self.generation
            .saturating_mul(generations)
            .saturating_add(self.conversion.saturating_mul(advances))
    }
}

/// One generation of Life. The additions were measured: they stand for the rim, which is dear on a
/// small board.
fn life_in_the_kernel(width: u64, height: u64) -> u64 {
    if is_thin(width, height) {
        let cells = width.saturating_mul(height.saturating_add(2));
        return cells.saturating_add(512).saturating_mul(THIN);
    }
    width
        .saturating_add(16)
        .saturating_mul(height.saturating_add(128))
}

fn weight_of(rule: Rule) -> u64 {
    match rule {
        Rule::LIFE => 1,
        _ if rule.is_life_like() => LIFE_LIKE_RULE,
        _ => OTHER_RULE,
    }
}
