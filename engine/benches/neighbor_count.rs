//! Two questions about `neighbor-count` on a torus: `cargo bench -p life-engine --bench neighbor_count`.
//!
//! Is finding neighbours by modular arithmetic faster than by `if` tests? Does a flat array beat an array of rows?
//! One loop runs over each combination, with the neighbours either looked up in a table or found at each flip.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput};
use life_engine::{Grid, Rule, World};

const SIDE: u32 = 500;
const GENERATIONS: u64 = 20;

/// The lowest bit is the cell's state, and the others count its live neighbours.
type Cell = u8;

trait Board: Clone {
    type Place: Copy;

    fn new() -> Self;
    fn place(x: u32, y: u32) -> Self::Place;
    fn cell(&mut self, place: Self::Place) -> &mut Cell;
    fn for_each(&self, visit: impl FnMut(Self::Place, Cell));
}

impl Board for Vec<Cell> {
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
        (0..).zip(self).for_each(|(place, &cell)| visit(place, cell));
    }
}

impl Board for Vec<Vec<Cell>> {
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
        (0..).zip(self).for_each(|(y, row)| (0..).zip(row).for_each(|(x, &cell)| visit((x, y), cell)));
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
    let (west, east) = (left(place), right(place));
    [up(west), up(place), up(east), west, east, down(west), down(place), down(east)]
}

fn flat_modular(place: u32, side: u32) -> [u32; 8] {
    let len = side * side;
    let along = |step: u32| move |i: u32| i - i % side + (i + step) % side;
    around(place, |i| (i + len - side) % len, |i| (i + side) % len, along(side - 1), along(1))
}

fn flat_tests(place: u32, side: u32) -> [u32; 8] {
    let (len, x) = (side * side, place % side);
    let up = |i| if i < side { i + len - side } else { i - side };
    let down = |i| if i + side >= len { i + side - len } else { i + side };
    around(
        place,
        up,
        down,
        |i| if x == 0 { i + side - 1 } else { i - 1 },
        |i| if x + 1 == side { i + 1 - side } else { i + 1 },
    )
}

fn rows_by(place: (u32, u32), before: impl Fn(u32) -> u32, after: impl Fn(u32) -> u32) -> [(u32, u32); 8] {
    around(place, |(x, y)| (x, before(y)), |(x, y)| (x, after(y)), |(x, y)| (before(x), y), |(x, y)| (after(x), y))
}

fn rows_modular(place: (u32, u32), side: u32) -> [(u32, u32); 8] {
    rows_by(place, |at| (at + side - 1) % side, |at| (at + 1) % side)
}

fn rows_tests(place: (u32, u32), side: u32) -> [(u32, u32); 8] {
    rows_by(place, |at| if at == 0 { side - 1 } else { at - 1 }, |at| if at + 1 == side { 0 } else { at + 1 })
}

fn flip<B: Board>(board: &mut B, place: B::Place, neighbours: &impl Fn(B::Place) -> [B::Place; 8]) {
    *board.cell(place) ^= 1;
    let change = if *board.cell(place) & 1 == 1 { 2 } else { -2 };
    for neighbour in neighbours(place) {
        let cell = board.cell(neighbour);
        *cell = cell.wrapping_add_signed(change);
    }
}

fn run<B: Board>(board: &mut B, neighbours: &impl Fn(B::Place) -> [B::Place; 8]) {
    let mut flips = Vec::new();
    for _ in 0..GENERATIONS {
        board.for_each(|place, cell| {
            if matches!(cell, 5..=7) != (cell & 1 == 1) {
                flips.push(place);
            }
        });
        flips.drain(..).for_each(|place| flip(board, place, neighbours));
    }
}

fn measure<B: Board>(criterion: &mut Criterion, name: &str, neighbours: impl Fn(B::Place) -> [B::Place; 8]) {
    let mut world = World::torus(Grid::random(SIDE as usize, SIDE as usize, 0.5, 1), Rule::LIFE);
    let mut group = criterion.benchmark_group("neighbor-count");
    group.throughput(Throughput::Elements(u64::from(SIDE * SIDE) * GENERATIONS)).sample_size(20);
    for state in ["soup", "settled"] {
        let mut start = B::new();
        world
            .grid()
            .unwrap()
            .live_cells()
            .for_each(|(x, y)| flip(&mut start, B::place(x as u32, y as u32), &neighbours));
        let (mut end, mut population) = (start.clone(), 0);
        run(&mut end, &neighbours);
        end.for_each(|_, cell| population += u128::from(cell & 1));
        world.advance(GENERATIONS).unwrap();
        assert_eq!(population, world.population());

        group.bench_function(format!("{name}/{state}"), |bencher| {
            bencher.iter_batched_ref(|| start.clone(), |board| run(board, &neighbours), BatchSize::LargeInput);
        });
        world.advance(100_000).unwrap();
    }
}

fn main() {
    // A server learns the size at run time, so the compiler must not turn divisions by it into multiplications.
    let (criterion, side) = (&mut Criterion::default().configure_from_args(), black_box(SIDE));
    let table_by =
        |neighbours: fn(u32, u32) -> [u32; 8]| (0..side * side).map(|i| neighbours(i, side)).collect::<Vec<_>>();
    criterion.bench_function("table/modular", |bencher| bencher.iter(|| table_by(flat_modular)));
    criterion.bench_function("table/if", |bencher| bencher.iter(|| table_by(flat_tests)));

    let flat_table = table_by(flat_modular);
    let rows_table: Vec<Vec<_>> = (0..side).map(|y| (0..side).map(|x| rows_modular((x, y), side)).collect()).collect();
    measure::<Vec<Cell>>(criterion, "flat, table", |i| flat_table[i as usize]);
    measure::<Vec<Cell>>(criterion, "flat, modular", |i| flat_modular(i, side));
    measure::<Vec<Cell>>(criterion, "flat, if", |i| flat_tests(i, side));
    measure::<Vec<Vec<Cell>>>(criterion, "rows, table", |(x, y)| rows_table[y as usize][x as usize]);
    measure::<Vec<Vec<Cell>>>(criterion, "rows, modular", |place| rows_modular(place, side));
    measure::<Vec<Vec<Cell>>>(criterion, "rows, if", |place| rows_tests(place, side));
}
