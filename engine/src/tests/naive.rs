//! The oracle: the definition of Life, sharing no code with the engine.

use std::collections::{BTreeSet, HashMap};

use crate::Grid;

/// The next state by present state and number of live neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule(pub(super) [[bool; 9]; 2]);

impl Rule {
    pub(super) fn life() -> Self {
        Self([std::array::from_fn(|count| count == 3), std::array::from_fn(|count| count == 2 || count == 3)])
    }

    pub(super) fn parsed(self) -> crate::Rule {
        let [birth, survival] =
            self.0.map(|counts| (0..9).filter(|&n| counts[n]).map(|n| n.to_string()).collect::<String>());
        format!("B{birth}/S{survival}").parse().unwrap()
    }
}

const AROUND: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub(super) fn finite(grid: &Grid, rule: Rule, wraps: bool, generations: u64) -> Grid {
    let (width, height) = (grid.width() as i64, grid.height() as i64);
    let mut rows: Vec<Vec<bool>> =
        (0..grid.height()).map(|y| (0..grid.width()).map(|x| grid.get(x, y)).collect()).collect();
    for _ in 0..generations {
        let alive = |x: i64, y: i64| match (0..width).contains(&x) && (0..height).contains(&y) {
            true => rows[y as usize][x as usize],
            false => wraps && rows[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize],
        };
        let next = |x, y| rule.0[usize::from(alive(x, y))][AROUND.iter().filter(|d| alive(x + d.0, y + d.1)).count()];
        rows = (0..height).map(|y| (0..width).map(|x| next(x, y)).collect()).collect();
    }
    Grid::from_fn(grid.width(), grid.height(), |x, y| rows[y][x])
}

pub(super) type Points = BTreeSet<(i64, i64)>;

pub(super) fn plane(cells: &Points, rule: Rule, generations: u64) -> Points {
    (0..generations).fold(cells.clone(), |cells, _| {
        let mut counts: HashMap<(i64, i64), usize> = cells.iter().map(|&cell| (cell, 0)).collect();
        for (x, y) in &cells {
            AROUND.iter().for_each(|(dx, dy)| *counts.entry((x + dx, y + dy)).or_default() += 1);
        }
        let lives = |(cell, count): (_, usize)| rule.0[usize::from(cells.contains(&cell))][count].then_some(cell);
        counts.into_iter().filter_map(lives).collect()
    })
}
