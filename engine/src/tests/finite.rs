//! Finite worlds of every shape and edge, held to the naive stepper.

use std::cell::Cell;
use std::collections::HashMap;

use proptest::prelude::*;

use super::{Threads, any_rule, any_shape, asymmetric_rule, naive, seeded};
use crate::{
    Algorithm, Backend, CycleSearch, Edges, ErrorKind, Grid, MemoryLimit, Rule, Seam, Unlimited,
    World,
};

const CLASSICS: [Algorithm; 3] = [
    Algorithm::Copy,
    Algorithm::InPlace,
    Algorithm::NeighborCount,
];

fn world(grid: &Grid, rule: Rule, edges: Edges) -> World {
    World::finite(grid.clone(), edges, rule)
}

fn every_engine(start: &World) -> impl Iterator<Item = (String, World)> {
    let able = |&algorithm: &Algorithm| {
        algorithm != Algorithm::NeighborCount || start.rule().is_life_like()
    };
    let classics = CLASSICS.into_iter().filter(able);
    let classics = classics.map(|algorithm| {
        (
            algorithm.to_string(),
            start.clone().with_algorithm(algorithm).unwrap(),
        )
    });
    Backend::available()
        .map(|backend| (backend.to_string(), start.clone().with_backend(backend)))
        .chain(classics)
}

/// Tiny, or within two of a multiple of a word or a vector.
fn awkward_side() -> impl Strategy<Value = usize> {
    let near_boundary = (
        prop::sample::select(vec![64, 128, 192, 256, 512]),
        0..5usize,
    )
        .prop_map(|(n, d)| n + d - 2);
    prop_oneof![0..4usize, 1..40usize, near_boundary]
}

fn glider(width: usize, height: usize) -> Grid {
    Grid::from_fn(width, height, |x, y| {
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(x, y))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_engine_agrees_with_the_naive_stepper(
        (edges, width, height) in any_shape(awkward_side), rule in any_rule(),
        density in 0.05..0.95, seed: u64, legs in prop::collection::vec(0..4u64, 1..3),
    ) {
        let grid = Grid::random(width, height, density, seed);
        let expected = naive::finite(&grid, rule, edges, legs.iter().sum());
        for (name, mut world) in every_engine(&world(&grid, rule.parsed(), edges)) {
            legs.iter().for_each(|&leg| world.advance(leg).unwrap());
            prop_assert_eq!(world.population(), expected.live_cells().count() as u128, "{}", name);
            prop_assert!(world.grid() == Some(&expected), "{name}");
        }
    }

    #[test]
    fn periods_are_exact_and_skipping_them_changes_nothing(
        (edges, width, height) in any_shape(|| 1..5usize), rule in any_rule(), seed: u64, far in 0..1u64 << 50,
    ) {
        let mut history = vec![Grid::random(width, height, 0.5, seed)];
        let mut seen = HashMap::new();
        let start = loop {
            let last = history.last().unwrap();
            if let Some(start) = seen.insert(last.clone(), history.len() as u64 - 1) {
                break start;
            }
            history.push(naive::finite(last, rule, edges, 1));
        };
        let period = history.len() as u64 - 1 - start;
        let (origin, instalment) = (world(&history[0], rule.parsed(), edges), 1 + far % 50);
        let mut search = CycleSearch::new(&origin);
        let cycle = loop {
            match search.run(&origin, u64::MAX, instalment, &Unlimited).unwrap() {
                Some(cycle) => break cycle,
                None => prop_assert!(search.ruled_out() < start + period),
            }
        };
        prop_assert_eq!((cycle.start, cycle.period.get()), (start, period));

        let target = (1 << 20) + far;
        for (name, mut world) in every_engine(&world(&history[0], rule.parsed(), edges)) {
            world.advance(target).unwrap();
            prop_assert_eq!(world.period().map(u64::from), Some(period), "{}", name);
            prop_assert_eq!(world.grid(), Some(&history[(start + (target - start) % period) as usize]), "{}", name);
        }
    }
}

/// Large enough for deep passes, several slabs and several slices of a thin board.
#[test]
fn large_boards_agree_with_the_naive_stepper_on_any_number_of_threads() {
    let mut with_b0 = naive::Rule::life();
    with_b0.0[0] = true;
    let life = naive::Rule::life();
    let any = asymmetric_rule(1);
    for (width, height, rule, edges) in [
        (8197, 391, life, Edges::Torus),
        (8197, 391, with_b0, Edges::Bounded),
        (2048, 1088, life, Edges::Bounded),
        (8200, 384, life, Edges::Torus),
        (4096, 577, life, Edges::Torus),
        (700_001, 2, life, Edges::Torus),
        (30_000, 5, with_b0, Edges::Bounded),
        (3, 30_000, life, Edges::Torus),
        (67, 30_000, life, Edges::Torus),
        (4099, 520, any, Edges::Torus),
        (
            4100,
            520,
            any,
            Edges::Klein {
                twisted: Seam::Horizontal,
                shifted: true,
            },
        ),
        (1470, 1470, life, Edges::Sphere),
        (70_000, 3, any, Edges::Cross),
        (
            62,
            66_000,
            life,
            Edges::ShiftedTorus {
                seam: Seam::Vertical,
                shift: -1234,
            },
        ),
    ] {
        let grid = Grid::random(width, height, 0.4, 7);
        let expected = naive::finite(&grid, rule, edges, 21);
        for (backend, threads) in
            Backend::available().flat_map(|backend| [(backend, 1), (backend, 3)])
        {
            let mut world = world(&grid, rule.parsed(), edges)
                .with_backend(backend)
                .with_threads(threads);
            for (generations, granted) in [(1, 0), (2, 2), (18, usize::MAX)] {
                world
                    .advance_within(generations, &Threads(granted))
                    .unwrap();
            }
            assert_eq!(world.population(), expected.live_cells().count() as u128);
            assert!(
                world.grid() == Some(&expected),
                "{width}×{height} on {backend} with {threads} threads"
            );
        }
    }
}

/// The ring's last row may lie anywhere in a band of the kernel's layout.
#[test]
fn twisted_edges_agree_with_the_naive_stepper_at_every_height() {
    let rule = asymmetric_rule(2);
    for height in 28..200 {
        let grid = Grid::random(62 + height % 19, height, 0.5, 3);
        let expected = naive::finite(&grid, rule, Edges::Cross, 3);
        for backend in Backend::available() {
            let mut world = world(&grid, rule.parsed(), Edges::Cross).with_backend(backend);
            world.advance(3).unwrap();
            assert!(
                world.grid() == Some(&expected),
                "{}×{height} on {backend}",
                grid.width()
            );
        }
    }
}

#[test]
fn a_gliders_period_is_four_times_the_least_common_multiple_of_the_sides() {
    for (width, height, period) in [
        (8, 6, 96),
        (64, 64, 256),
        (200, 150, 2400),
        (61, 67, 4 * 61 * 67),
    ] {
        let mut world = World::torus(glider(width, height), Rule::LIFE);
        world.advance(period * 10u64.pow(12)).unwrap();
        assert_eq!(world.period().map(u64::from), Some(period));
        assert_eq!(world.grid(), Some(&glider(width, height)));
    }
}

#[test]
fn a_stopped_world_is_whole_and_can_go_on() {
    let grid = Grid::random(700, 700, 0.4, 1);
    for (name, mut world) in every_engine(&World::torus(grid.clone(), Rule::LIFE)) {
        world.advance(1).unwrap();
        // The classics are stopped in the middle of a generation, the kernel after one slice.
        let asked = Cell::new(0);
        let error = world
            .advance_within(1 << 40, &|| asked.replace(asked.get() + 1) < 1)
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped, "{name}");
        world.advance(1).unwrap();
        let mut unbroken = World::torus(grid.clone(), Rule::LIFE);
        unbroken.advance(world.generation()).unwrap();
        assert!(world.grid() == unbroken.grid(), "{name}");
    }
}

#[test]
fn memory_is_asked_for_before_it_is_taken() {
    for (name, mut world) in every_engine(&World::torus(Grid::new(1000, 1000), Rule::LIFE)) {
        let error = world.advance_within(1, &MemoryLimit(200_000)).unwrap_err();
        assert_eq!(
            (error.kind(), world.generation()),
            (ErrorKind::OutOfMemory, 0),
            "{name}"
        );
    }
}

#[test]
fn a_sphere_that_is_not_square_is_an_error() {
    let error = World::try_finite(Grid::new(4, 3), Edges::Sphere, Rule::LIFE).unwrap_err();
    assert_eq!(error.to_string(), "a sphere must be square, and 4×3 is not");
}
