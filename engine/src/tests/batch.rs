//! Batches held to the naive stepper, and read from arrays of every type.

use proptest::prelude::*;

use super::{any_rule, any_shape, naive, seeded};
use crate::formats::{npy_header, write_packed};
use crate::{Backend, Batch, Edges, ErrorKind, Grid, MemoryLimit, Unlimited};

/// A few, or within one of a multiple of a word or a vector.
fn awkward_count() -> impl Strategy<Value = usize> {
    let near_boundary = (
        prop::sample::select(vec![32, 64, 128, 256, 512, 1024]),
        0..3usize,
    )
        .prop_map(|(n, d)| n + d - 1);
    prop_oneof![1 => 0..4usize, 4 => near_boundary]
}

fn bytes(grid: &Grid) -> impl Iterator<Item = u8> {
    (0..grid.height()).flat_map(move |y| (0..grid.width()).map(move |x| grid.get(x, y).into()))
}

fn npy(shape: [usize; 3], kind: &str, fortran_order: bool, data: Vec<u8>) -> Vec<u8> {
    let header = npy_header(&shape.map(|side| side as u64));
    let fields = std::str::from_utf8(&header[10..])
        .unwrap()
        .replace("|u1", kind);
    [
        &header[..10],
        fields
            .replace("False", if fortran_order { "True " } else { "False" })
            .as_bytes(),
        &data,
    ]
    .concat()
}

/// The start and the period of a cycle that has both within `most`.
fn naive_cycle(start: Grid, rule: naive::Rule, edges: Edges, most: u64) -> Option<(u64, u64)> {
    let longest_period = most.max(16);
    let mut boards = vec![start];
    for now in 1..=most + longest_period {
        let next = naive::finite(boards.last()?, rule, edges, 1);
        if let Some(first) = boards.iter().position(|board| *board == next) {
            let (first, period) = (first as u64, now - first as u64);
            return (first <= most && period <= longest_period).then_some((first, period));
        }
        boards.push(next);
    }
    None
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn cycles_are_those_of_the_naive_stepper(
        count in 0..300usize, (edges, width, height) in any_shape(|| 1..8usize), rule in any_rule(),
        seed: u64, threads in 1..3usize, most in prop_oneof![0..20u64, 0..200u64],
    ) {
        let batch = Batch::random(count, width, height, 0.4, seed, &Unlimited).unwrap();
        let batch = batch.with_rule(rule.parsed()).with_edges(edges).with_threads(threads);
        let expected: Vec<_> = batch.iter().map(|grid| naive_cycle(grid, rule, edges, most)).collect();
        for backend in Backend::available() {
            let cycles = batch.clone().with_backend(backend).cycles(most, &Unlimited).unwrap();
            let found = cycles.into_iter().map(|cycle| cycle.map(|cycle| (cycle.start, cycle.period.get())));
            prop_assert_eq!(&Vec::from_iter(found), &expected, "{}", backend);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_board_agrees_with_the_naive_stepper(
        count in awkward_count(), (edges, width, height) in any_shape(|| 1..14usize), rule in any_rule(),
        seed: u64, threads in 1..4usize, legs in prop::collection::vec(0..3u64, 1..3),
    ) {
        let soup = |index| Grid::random(width, height, 0.4, seed.wrapping_add(index));
        let expected: Vec<_> = (0..count as u64).map(|i| naive::finite(&soup(i), rule, edges, legs.iter().sum())).collect();
        let start = Batch::random(count, width, height, 0.4, seed, &Unlimited).unwrap();
        let start = start.with_rule(rule.parsed()).with_edges(edges);
        for backend in Backend::available() {
            let mut batch = start.clone().with_backend(backend).with_threads(threads);
            legs.iter().for_each(|&leg| batch.advance(leg));
            prop_assert!(batch.iter().eq(expected.iter().cloned()), "{backend}");
            prop_assert!(batch.populations().eq(expected.iter().map(|grid| grid.live_cells().count() as u64)));
            let mut written = Vec::new();
            (0..count).for_each(|index| batch.append_bytes(index, &mut written));
            prop_assert!(written.into_iter().eq(expected.iter().flat_map(bytes)), "{backend}");
            let (mut packed, mut expected_packed) = (Vec::new(), Vec::new());
            (0..count).for_each(|index| batch.append_packed(index, &mut packed));
            expected.iter().for_each(|grid| write_packed(grid, &mut expected_packed).unwrap());
            prop_assert_eq!(packed, expected_packed);
            batch.push(&soup(0)).unwrap();
            prop_assert_eq!(batch.get(count), Some(soup(0)));
        }
    }

    #[test]
    fn arrays_of_every_type_and_order_are_read_and_a_stray_value_is_located(
        count in 1..40usize, width in 1..70usize, height in 1..50usize, seed: u64, fortran_order: bool,
        kind in 0..5usize, stray: prop::sample::Index,
    ) {
        let grids: Vec<_> = (0..count as u64).map(|i| Grid::random(width, height, 0.5, seed ^ i)).collect();
        let place = |index: usize| match fortran_order {
            true => (index % count, index / count % height, index / count / height),
            false => (index / width / height, index / width % height, index % width),
        };
        let file = |stray: Option<usize>| {
            let item = |index| {
                let (board, y, x) = place(index);
                let value = if stray == Some(index) { 2 } else { u8::from(grids[board].get(x, y)) };
                match kind {
                    0 => vec![value],
                    1 => i16::from(value).to_be_bytes().into(),
                    2 => i64::from(value).to_le_bytes().into(),
                    3 => f32::from(value).to_le_bytes().into(),
                    _ => (if value == 0 && index % 97 == 0 { -0.0 } else { f64::from(value) }).to_le_bytes().into(),
                }
            };
            let data = (0..count * width * height).flat_map(item).collect();
            npy([count, height, width], ["|u1", ">i2", "<i8", "<f4", "<f8"][kind], fortran_order, data)
        };
        prop_assert!(Batch::from_npy(&file(None), &Unlimited).unwrap().iter().eq(grids.iter().cloned()));
        let stray = stray.index(count * width * height);
        let ((board, y, x), error) = (place(stray), Batch::from_npy(&file(Some(stray)), &Unlimited).unwrap_err());
        prop_assert!(error.to_string().contains(&format!("board {board}, row {y}, column {x} ")), "{error}");
    }
}

#[test]
fn long_runs_and_large_boards_agree_with_the_naive_stepper() {
    // Several legs of the kernel; too large for it.
    for (count, width, height, generations) in [(300, 128, 128, 130), (33, 200, 100, 3)] {
        let start = Batch::random(count, width, height, 0.4, 1, &Unlimited)
            .unwrap()
            .with_edges(Edges::Torus);
        let end = start
            .clone()
            .with_threads(2)
            .advanced(generations, &Unlimited)
            .unwrap();
        for index in [0, count - 1] {
            assert_eq!(
                end.get(index),
                Some(naive::finite(
                    &start.get(index).unwrap(),
                    naive::Rule::life(),
                    Edges::Torus,
                    generations
                ))
            );
        }
    }
    let blinker = Grid::from_fn(5, 5, |x, y| y == 2 && (1..4).contains(&x));
    let mut blinkers = Batch::from_grids(vec![blinker.clone(); 100]).unwrap();
    blinkers.advance(10u64.pow(15));
    assert!(blinkers.iter().all(|grid| grid == blinker));
}

#[test]
fn a_budget_stops_a_batch_and_caps_its_memory() {
    let batch = Batch::random(1000, 32, 32, 0.5, 1, &Unlimited).unwrap();
    let asked = std::cell::Cell::new(0);
    let impatient = || asked.replace(asked.get() + 1) < 10;
    assert_eq!(
        batch.advanced(100_000, &impatient).unwrap_err().kind(),
        ErrorKind::Stopped
    );
    assert_eq!(
        batch
            .advanced(1, &MemoryLimit(batch.memory()))
            .unwrap_err()
            .kind(),
        ErrorKind::OutOfMemory
    );
    assert_eq!(
        Batch::random(1 << 40, 1 << 20, 1 << 20, 0.5, 1, &Unlimited)
            .unwrap_err()
            .kind(),
        ErrorKind::TooLarge
    );
}
