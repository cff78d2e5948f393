//! Two questions about `neighbor-count` on a torus.
//!
//! Is finding neighbours by modular arithmetic faster than by `if` tests? Does a flat array beat an
//! array of rows? One loop runs over each combination, with the neighbours either looked up in a
//! table or found at each flip.

use std::hint::black_box;

use life_engine::{Grid, Rule, World};

use crate::classics::{GENERATIONS, SIDE, compare};
use crate::table::{Target, in_turns, row, seconds};

/// The lowest bit is the cell's state, and the others count its live neighbours.
type Cell = u8;
type Flat = Vec<Cell>;
type Rows = Vec<Vec<Cell>>;

trait Board: Clone {
    type Place: Copy;

    fn new() -> Self;
    fn place(x: u32, y: u32) -> Self::Place;
    fn cell(&mut self, place: Self::Place) -> &mut Cell;
    fn for_each(&self, visit: impl FnMut(Self::Place, Cell));
}

impl Board for Flat {
    type Place = u32;

    fn new() -> Self {
        vec![0; (SIDE * SIDE) as usize]
    }

    fn place(x: u32, y: u32) -> u32 {
        y * SIDE + x
    }

    fn cell(&mut self, place: u32) -> &mut Cell {
        &mut self[place as usize]
    }

    fn for_each(&self, mut visit: impl FnMut(u32, Cell)) {
        (0..)
            .zip(self)
            .for_each(|(place, &cell)| visit(place, cell));
    }
}

impl Board for Rows {
    type Place = (u32, u32);

    fn new() -> Self {
        vec![vec![0; SIDE as usize]; SIDE as usize]
    }

    fn place(x: u32, y: u32) -> (u32, u32) {
        (x, y)
    }

    fn cell(&mut self, (x, y): (u32, u32)) -> &mut Cell {
        &mut self[y as usize][x as usize]
    }

    fn for_each(&self, mut visit: impl FnMut((u32, u32), Cell)) {
        (0..)
            .zip(self)
            .for_each(|(y, row)| (0..).zip(row).for_each(|(x, &cell)| visit((x, y), cell)));
    }
}

/// The eight neighbours from the four sides: each corner is a side's side.
fn around<P: Copy>(
    place: P,
    up: impl Fn(P) -> P,
    down: impl Fn(P) -> P,
    left: impl Fn(P) -> P,
    right: impl Fn(P) -> P,
) -> [P; 8] {
    let west = left(place);
    let east = right(place);
    [
        up(west),
        up(place),
        up(east),
        west,
        east,
        down(west),
        down(place),
        down(east),
    ]
}

fn flat_modular(place: u32, side: u32) -> [u32; 8] {
    let len = side * side;
    let along = |step: u32| move |i: u32| i - i % side + (i + step) % side;
    around(
        place,
        |i| (i + len - side) % len,
        |i| (i + side) % len,
        along(side - 1),
        along(1),
    )
}

fn flat_tests(place: u32, side: u32) -> [u32; 8] {
    let len = side * side;
    let x = place % side;
    let up = |i| if i < side { i + len - side } else { i - side };
    let down = |i| {
        if i + side >= len {
            i + side - len
        } else {
            i + side
        }
    };
    around(
        place,
        up,
        down,
        |i| if x == 0 { i + side - 1 } else { i - 1 },
        |i| if x + 1 == side { i + 1 - side } else { i + 1 },
    )
}

fn rows_tests(place: (u32, u32), side: u32) -> [(u32, u32); 8] {
    let before = |at| if at == 0 { side - 1 } else { at - 1 };
    let after = |at| if at + 1 == side { 0 } else { at + 1 };
    around(
        place,
        |(x, y)| (x, before(y)),
        |(x, y)| (x, after(y)),
        |(x, y)| (before(x), y),
        |(x, y)| (after(x), y),
    )
}

fn flip<B: Board>(board: &mut B, place: B::Place, neighbours: &impl Fn(B::Place) -> [B::Place; 8]) {
    *board.cell(place) ^= 1;
    let change = if *board.cell(place) & 1 == 1 { 2 } else { -2 };
    for neighbour in neighbours(place) {
        let cell = board.cell(neighbour);
        *cell = cell.wrapping_add_signed(change);
    }
}

fn advance<B: Board>(board: &mut B, neighbours: &impl Fn(B::Place) -> [B::Place; 8]) {
    let mut flips = Vec::new();
    for _ in 0..GENERATIONS {
        board.for_each(|place, cell| {
            if matches!(cell, 5..=7) != (cell & 1 == 1) {
                flips.push(place);
            }
        });
        flips
            .drain(..)
            .for_each(|place| flip(board, place, neighbours));
    }
}

/// Checks a combination against the engine, and returns a function that times one run of it.
fn timer<B: Board>(
    grid: &Grid,
    neighbours: impl Fn(B::Place) -> [B::Place; 8],
) -> impl Fn() -> f64 {
    let mut start = B::new();
    grid.live_cells()
        .for_each(|(x, y)| flip(&mut start, B::place(x as u32, y as u32), &neighbours));
    let mut end = start.clone();
    let mut population = 0;
    advance(&mut end, &neighbours);
    end.for_each(|_, cell| population += u128::from(cell & 1));
    let mut world = World::torus(grid.clone(), Rule::LIFE);
    world.advance(GENERATIONS).unwrap();
    assert_eq!(population, world.population());
    move || {
        let mut board = start.clone();
        seconds(|| advance(black_box(&mut board), &neighbours))
    }
}

pub(crate) fn run(boards: [(&str, &Grid); 2]) {
    // A server learns the size at run time, so the compiler must not turn divisions by it into
    // multiplications.
    let side = black_box(SIDE);
    let modular_table = || {
        (0..side * side)
            .map(|i| flat_modular(i, side))
            .collect::<Vec<_>>()
    };
    let tests_table = || {
        (0..side * side)
            .map(|i| flat_tests(i, side))
            .collect::<Vec<_>>()
    };
    let flat_table = modular_table();
    assert!(flat_table == tests_table());
    let [tests, modular, gain] = in_turns(41, || seconds(tests_table), || seconds(modular_table));
    let figures = format!("{:.1} and {:.1} ms", modular * 1e3, tests * 1e3);
    row(
        "modular: building the table",
        figures,
        "× `if` tests",
        gain,
        Target::None,
    );

    for (state, grid) in boards {
        let modular = timer::<Flat>(grid, |i| flat_modular(i, side));
        let tests = timer::<Flat>(grid, |i| flat_tests(i, side));
        compare(
            &format!("modular: at each flip, {state}"),
            "× `if` tests",
            modular,
            tests,
        );
    }
    let rows_table: Vec<Vec<_>> = (0..side)
        .map(|y| (0..side).map(|x| rows_tests((x, y), side)).collect())
        .collect();
    for (state, grid) in boards {
        let flat = timer::<Flat>(grid, |i| flat_table[i as usize]);
        let rows = timer::<Rows>(grid, |(x, y)| rows_table[y as usize][x as usize]);
        compare(
            &format!("flat: with the table, {state}"),
            "× an array of rows",
            flat,
            rows,
        );
    }
    for (state, grid) in boards {
        let flat = timer::<Flat>(grid, |i| flat_tests(i, side));
        let rows = timer::<Rows>(grid, |at| rows_tests(at, side));
        compare(
            &format!("flat: `if` tests at each flip, {state}"),
            "× an array of rows",
            flat,
            rows,
        );
    }
}
