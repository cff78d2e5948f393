//! The oracle: the definition of a cellular automaton, sharing no code with the engine.

use std::collections::{BTreeSet, HashMap};

use crate::{Edges, Grid, Seam};

/// The next state by the cells of a 3×3 block, as the binary digits of a number in reading order.
#[derive(Clone, Copy)]
pub(super) struct Rule(pub(super) [bool; 512]);

impl Rule {
    /// From the next state by present state and number of live neighbours.
    pub(super) fn counting(next: [[bool; 9]; 2]) -> Self {
        Self(std::array::from_fn(|block| {
            next[block >> 4 & 1][(block & !16).count_ones() as usize]
        }))
    }

    pub(super) fn life() -> Self {
        Self::counting([
            std::array::from_fn(|count| count == 3),
            std::array::from_fn(|count| count == 2 || count == 3),
        ])
    }

    pub(super) fn spelling(self) -> String {
        let digits: Vec<char> = ('A'..='Z')
            .chain('a'..='z')
            .chain('0'..='9')
            .chain(['+', '/'])
            .collect();
        let digit = |six: &[bool]| {
            digits[(0..six.len())
                .map(|place| usize::from(six[place]) << (5 - place))
                .sum::<usize>()]
        };
        format!("MAP{}", self.0.chunks(6).map(digit).collect::<String>())
    }

    pub(super) fn parsed(self) -> crate::Rule {
        self.spelling().parse().unwrap()
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.spelling())
    }
}

/// The place whose cell is seen at (x, y), just outside a grid, written out from Golly's behaviour.
pub(super) fn source(edges: Edges, (x, y): (i64, i64), (w, h): (i64, i64)) -> Option<(i64, i64)> {
    let x_out = x < 0 || x == w;
    let y_out = y < 0 || y == h;
    let (x, y) = match edges {
        Edges::Bounded => return None,
        Edges::Torus => (x, y),
        Edges::ShiftedTorus {
            seam: Seam::Horizontal,
            shift,
        } => (x + shift * y.div_euclid(h), y),
        Edges::ShiftedTorus {
            seam: Seam::Vertical,
            shift,
        } => (x, y + shift * x.div_euclid(w)),
        Edges::Klein {
            twisted: Seam::Horizontal,
            shifted,
        } if y_out => (w - 1 - x - i64::from(shifted && w % 2 == 0), y),
        Edges::Klein {
            twisted: Seam::Vertical,
            shifted,
        } if x_out => (x, h - 1 - y - i64::from(shifted && h % 2 == 0)),
        Edges::Klein { .. } => (x, y),
        Edges::Cross | Edges::Sphere if x_out && y_out => (x - x.signum(), y - y.signum()),
        Edges::Cross if y_out => (w - 1 - x, y),
        Edges::Cross => (x, h - 1 - y),
        Edges::Sphere if y_out => (if y < 0 { 0 } else { w - 1 }, x),
        Edges::Sphere => (y, if x < 0 { 0 } else { h - 1 }),
    };
    Some((x.rem_euclid(w), y.rem_euclid(h)))
}

const BLOCK: [(i64, i64); 9] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (0, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

pub(super) fn finite(grid: &Grid, rule: Rule, edges: Edges, generations: u64) -> Grid {
    let (width, height) = (grid.width() as i64, grid.height() as i64);
    let mut rows: Vec<Vec<bool>> = (0..grid.height())
        .map(|y| (0..grid.width()).map(|x| grid.get(x, y)).collect())
        .collect();
    for _ in 0..generations {
        let alive = |x: i64, y: i64| match (0..width).contains(&x) && (0..height).contains(&y) {
            true => rows[y as usize][x as usize],
            false => source(edges, (x, y), (width, height))
                .is_some_and(|(x, y)| rows[y as usize][x as usize]),
        };
        let next = |x, y| {
            rule.0[BLOCK.iter().fold(0, |block, (dx, dy)| {
                2 * block + usize::from(alive(x + dx, y + dy))
            })]
        };
        rows = (0..height)
            .map(|y| (0..width).map(|x| next(x, y)).collect())
            .collect();
    }
    Grid::from_fn(grid.width(), grid.height(), |x, y| rows[y][x])
}

pub(super) type Points = BTreeSet<(i64, i64)>;

pub(super) fn plane(cells: &Points, rule: Rule, generations: u64) -> Points {
    (0..generations).fold(cells.clone(), |cells, _| {
        let mut blocks: HashMap<(i64, i64), usize> = HashMap::new();
        for (x, y) in &cells {
            for (place, (dx, dy)) in BLOCK.iter().enumerate() {
                *blocks.entry((x - dx, y - dy)).or_default() += 256 >> place;
            }
        }
        blocks
            .into_iter()
            .filter_map(|(cell, block)| rule.0[block].then_some(cell))
            .collect()
    })
}
