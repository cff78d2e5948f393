//! The oracle: the definition of Life on a matrix, sharing no code with the engine.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

pub(crate) type Matrix = Vec<Vec<u8>>;

/// The `board` of an answer.
pub(crate) fn matrix(answer: &Value) -> Matrix {
    serde_json::from_value(answer["board"].clone()).unwrap()
}

/// `rule` is spelt like `B36/S23`.
pub(crate) fn step(board: &Matrix, rule: &str, wraps: bool) -> Matrix {
    let (height, width) = (board.len() as i64, board[0].len() as i64);
    let (birth, survival) = rule.split_once('/').unwrap();
    let cell = |x: i64, y: i64| match wraps || (0..width).contains(&x) && (0..height).contains(&y) {
        true => board[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize],
        false => 0,
    };
    let next = |x, y| {
        let block: u8 = (0..9).map(|i| cell(x + i % 3 - 1, y + i / 3 - 1)).sum();
        let counts = if cell(x, y) == 1 { survival } else { birth };
        u8::from(counts.contains(char::from(b'0' + block - cell(x, y))))
    };
    (0..height)
        .map(|y| (0..width).map(|x| next(x, y)).collect())
        .collect()
}

/// The live cells of the plane.
pub(crate) type Points = BTreeSet<(i64, i64)>;

/// The `points` of an answer.
pub(crate) fn points(answer: &Value) -> Points {
    serde_json::from_value(answer["points"].clone()).unwrap()
}

pub(crate) fn step_plane(cells: &Points, rule: &str, generations: u64) -> Points {
    let (birth, survival) = rule.split_once('/').unwrap();
    let next = |cells: Points, _| {
        let mut blocks = HashMap::<_, u8>::new();
        for (&(x, y), i) in cells.iter().flat_map(|cell| (0..9).map(move |i| (cell, i))) {
            *blocks.entry((x + i % 3 - 1, y + i / 3 - 1)).or_default() += 1;
        }
        let lives = |(cell, block): &((i64, i64), u8)| match cells.contains(cell) {
            true => survival.contains(char::from(b'0' + block - 1)),
            false => birth.contains(char::from(b'0' + block)),
        };
        blocks
            .into_iter()
            .filter(lives)
            .map(|(cell, _)| cell)
            .collect()
    };
    (0..generations).fold(cells.clone(), next)
}

/// A glider at (x, y), after so many times four generations.
pub(crate) fn glider(x: i64, y: i64, laps: i64) -> Points {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .map(|(dx, dy)| (x + dx + laps, y + dy + laps))
        .into()
}

/// The whole future of a board, which is computed as far as it is asked for or until it repeats.
pub(crate) struct Future {
    boards: Vec<Matrix>,
    seen: HashMap<Matrix, u64>,
    rule: String,
    wraps: bool,
    /// The first generation that comes back, and after how long.
    pub(crate) cycle: Option<(u64, u64)>,
}

impl Future {
    pub(crate) fn of(board: Matrix, rule: &str, wraps: bool) -> Self {
        Self {
            seen: [(board.clone(), 0)].into(),
            boards: vec![board],
            rule: rule.into(),
            wraps,
            cycle: None,
        }
    }

    pub(crate) fn at(&mut self, generation: u64) -> Matrix {
        while self.cycle.is_none() && self.boards.len() as u64 <= generation {
            let next = step(self.boards.last().unwrap(), &self.rule, self.wraps);
            let count = self.boards.len() as u64;
            self.cycle = self
                .seen
                .insert(next.clone(), count)
                .map(|start| (start, count - start));
            self.boards.push(next);
        }
        let cycle = self.cycle.filter(|&(start, _)| generation >= start);
        self.boards[cycle.map_or(generation, |(start, period)| {
            start + (generation - start) % period
        }) as usize]
            .clone()
    }
}

/// SplitMix64, for seeded choices.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % bound
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    pub(crate) fn matrix(&mut self, width: u64, height: u64) -> Matrix {
        (0..height)
            .map(|_| (0..width).map(|_| self.below(2) as u8).collect())
            .collect()
    }
}
