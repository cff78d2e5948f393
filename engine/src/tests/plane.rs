//! The plane under HashLife, tiles and the choice between them, held to the naive stepper.

use std::cell::Cell;

use proptest::prelude::*;

use super::naive::Points;
use super::{any_rule, naive, seeded};
use crate::{
    Algorithm, Backend, Budget, ErrorKind, Grid, MemoryLimit, Pattern, Rect, Rule, Unlimited, View,
    World, formats,
};

const ENGINES: [Algorithm; 3] = [Algorithm::Auto, Algorithm::Bitwise, Algorithm::HashLife];

pub(super) fn plane(cells: &Points, rule: Rule, algorithm: Algorithm) -> World {
    let pattern = Pattern::from_points(cells.iter().copied(), &Unlimited).unwrap();
    World::plane(pattern, rule)
        .unwrap()
        .with_algorithm(algorithm)
        .unwrap()
}

pub(super) fn points(view: View<'_>) -> Points {
    let mut found = Vec::new();
    view.for_each_cell(&Unlimited, |x, y| {
        found.push((x, y));
        crate::Result::<()>::Ok(())
    })
    .unwrap();
    assert!(found.is_sorted_by_key(|&(x, y)| (y, x)));
    found.into_iter().collect()
}

fn soup(side: usize, seed: u64, (left, top): (i64, i64)) -> Points {
    Grid::random(side, side, 0.4, seed)
        .live_cells()
        .map(|(x, y)| (left + x as i64, top + y as i64))
        .collect()
}

/// Up to three soups, near the origin or very far from it.
fn soups() -> impl Strategy<Value = Points> {
    let coordinate = || prop_oneof![4 => -100..100i64, 1 => -(1i64 << 53)..1 << 53];
    let one = (0..24usize, any::<u64>(), (coordinate(), coordinate()))
        .prop_map(|(side, seed, at)| soup(side, seed, at));
    prop::collection::vec(one, 0..4).prop_map(|soups| soups.into_iter().flatten().collect())
}

fn bounding_box(cells: &Points) -> Rect {
    let xs = cells.iter().map(|cell| cell.0);
    let ys = cells.iter().map(|cell| cell.1);
    match (
        xs.clone().min().zip(xs.max()),
        ys.clone().min().zip(ys.max()),
    ) {
        (Some((left, right)), Some((top, bottom))) => Rect::new(
            left,
            top,
            (right - left + 1) as u64,
            (bottom - top + 1) as u64,
        ),
        _ => Rect::default(),
    }
}

#[test]
fn threads_change_neither_the_cells_nor_the_choice_of_algorithm() {
    // The first is enough work for HashLife to share, and the second has enough tiles.
    for (side, generations, algorithm) in [
        (256, 4000, Algorithm::HashLife),
        (2400, 12, Algorithm::Bitwise),
        (200, 9000, Algorithm::Auto),
    ] {
        let start = World::plane(
            Pattern::from_grid(&Grid::random(side, side, 0.4, 3), &Unlimited).unwrap(),
            Rule::LIFE,
        )
        .unwrap();
        let run = |algorithm, threads, budget: &dyn Budget| {
            let mut world = start
                .clone()
                .with_algorithm(algorithm)
                .unwrap()
                .with_threads(threads);
            for leg in [generations - 8, 4, 4] {
                world.advance_within(leg, budget).unwrap();
                world.population();
            }
            (
                world.population(),
                world.bounds(),
                world.view().to_grid(&Unlimited).unwrap().into_owned(),
                world.algorithm(),
            )
        };
        let alone = run(algorithm, 1, &Unlimited);
        let other = if algorithm == Algorithm::Bitwise {
            Algorithm::HashLife
        } else {
            Algorithm::Bitwise
        };
        assert!(
            alone.0 == alone.2.population().into() && alone.2 == run(other, 1, &Unlimited).2,
            "{algorithm}"
        );
        assert!(alone == run(algorithm, 5, &Unlimited), "{algorithm}");
        assert!(
            algorithm != Algorithm::HashLife || alone == run(algorithm, 3, &MemoryLimit(4 << 20))
        );
    }
}

#[test]
fn auto_takes_to_tiles_for_single_generations_and_for_far_apart_cells() {
    let mut watched = plane(&soup(16, 1, (0, 0)), Rule::LIFE, Algorithm::Auto);
    (0..200).for_each(|_| watched.advance(1).unwrap());
    let mut scattered = plane(
        &(0..500)
            .map(|step| (step << 30, (step * step) << 20))
            .collect(),
        Rule::LIFE,
        Algorithm::Auto,
    );
    scattered.advance(1).unwrap();
    assert_eq!(
        [watched.algorithm(), scattered.algorithm()],
        [Algorithm::Bitwise; 2]
    );
}

/// Under Seeds a front moves at the speed of light, so it needs all of a step's reach to wake the
/// tiles ahead.
#[test]
fn sleeping_tiles_wake_in_time_for_steps_of_any_length() {
    let mut seeds = naive::Rule([false; 512]);
    (0..512usize)
        .filter(|block| block & 0o020 == 0 && block.count_ones() == 2)
        .for_each(|block| seeds.0[block] = true);
    for (rule, side, generations) in [(naive::Rule::life(), 60, 240), (seeds, 6, 72)] {
        for stride in 1..=4 {
            let cells = soup(side, stride, (-3, 5));
            let mut world = plane(&cells, rule.parsed(), Algorithm::Bitwise);
            for _ in 0..generations / stride {
                world.advance(stride).unwrap();
                world.population();
            }
            let expected = naive::plane(&cells, rule, generations);
            assert_eq!(
                world.population(),
                expected.len() as u128,
                "steps of {stride}"
            );
            assert!(points(world.view()) == expected, "steps of {stride}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_engine_agrees_with_the_naive_stepper(
        cells in soups(), mut rule in any_rule(), legs in prop::collection::vec(0..36u64, 1..4),
    ) {
        rule.0[0] = false;
        let expected = naive::plane(&cells, rule, legs.iter().sum());
        for (algorithm, backend) in Backend::available().flat_map(|backend| ENGINES.map(|engine| (engine, backend))) {
            let mut world = plane(&cells, rule.parsed(), algorithm).with_backend(backend);
            legs.iter().for_each(|&leg| world.advance(leg).unwrap());
            prop_assert_eq!(world.bounds(), bounding_box(&expected));
            prop_assert!(points(world.view()) == expected, "{algorithm} on {backend}");
            prop_assert_eq!(world.population(), expected.len() as u128);
            prop_assert_eq!(world.view().bounds(), bounding_box(&expected));
        }
    }

    #[test]
    fn engines_agree_with_each_other_on_long_runs(cells in soups(), legs in prop::collection::vec(0..6000u64, 1..4)) {
        let [auto, tiles, hashlife] = ENGINES.map(|algorithm| {
            let mut world = plane(&cells, Rule::LIFE, algorithm);
            legs.iter().for_each(|&leg| world.advance(leg).unwrap());
            points(world.view())
        });
        prop_assert!(auto == tiles && tiles == hashlife);
    }

    #[test]
    fn a_window_shows_just_its_cells(
        cells in soups(), x in -120..120i64, y in -120..120i64, width in 1..150u64, height in 1..150u64, factor in prop_oneof![1..9u64, 9..=64u64],
    ) {
        let world = plane(&cells, Rule::LIFE, Algorithm::Auto);
        let view = world.view().window(Rect::new(x, y, width, height));
        let inside = |cell: &&(i64, i64)| (x..x + width as i64).contains(&cell.0) && (y..y + height as i64).contains(&cell.1);
        let expected: Points = cells.iter().filter(inside).copied().collect();
        prop_assert_eq!(&points(view), &expected);

        let reduced = |factor: i64| expected.iter().map(|cell| ((cell.0 - x) / factor, (cell.1 - y) / factor)).collect::<Points>();
        prop_assert_eq!(points(view.to_grid(&Unlimited).unwrap().view()), reduced(1));
        prop_assert_eq!(points(view.to_reduced_grid(factor, &Unlimited).unwrap().view()), reduced(factor as i64));
    }
}

struct CountRefusals(u64, Cell<u32>);

impl Budget for CountRefusals {
    fn permit_memory(&self, bytes: u64) -> bool {
        self.1.set(self.1.get() + u32::from(bytes > self.0));
        bytes <= self.0
    }
}

#[test]
fn hashlife_collects_garbage_to_stay_within_a_small_memory() {
    for (seed, algorithm) in [
        (1, Algorithm::HashLife),
        (2, Algorithm::HashLife),
        (3, Algorithm::Auto),
    ] {
        let cells = soup(100, seed, (-30, 7));
        let mut world = plane(&cells, Rule::LIFE, algorithm);
        let budget = CountRefusals(60_000, Cell::new(0));
        world.advance_within(1500, &budget).unwrap();
        assert!(budget.1.get() > 5, "only {} collections", budget.1.get());
        assert!(points(world.view()) == naive::plane(&cells, naive::Rule::life(), 1500));
    }
}

#[test]
fn too_little_memory_is_an_error_and_leaves_the_world_whole() {
    let cells = soup(300, 1, (0, 0));
    for algorithm in ENGINES {
        let mut world = plane(&cells, Rule::LIFE, algorithm);
        assert_eq!(
            world
                .advance_within(100, &MemoryLimit(10_000))
                .unwrap_err()
                .kind(),
            ErrorKind::OutOfMemory
        );
        assert!(
            points(world.view()) == naive::plane(&cells, naive::Rule::life(), world.generation())
        );
    }
}

#[test]
fn a_world_that_is_stopped_again_and_again_still_arrives() {
    let cells = soup(200, 4, (0, 0));
    let mut unbroken = plane(&cells, Rule::LIFE, Algorithm::Bitwise);
    unbroken.advance(3000).unwrap();
    for algorithm in ENGINES {
        let mut world = plane(&cells, Rule::LIFE, algorithm);
        let asked = Cell::new(0);
        let every_third_time = || asked.replace(asked.get() + 1) % 3 != 2;
        let mut stops = 0;
        while let Err(error) = world.advance_within(3000 - world.generation(), &every_third_time) {
            assert_eq!(error.kind(), ErrorKind::Stopped);
            stops += 1;
        }
        assert!(
            stops > 2 && points(world.view()) == points(unbroken.view()),
            "{algorithm}"
        );
    }
}

#[test]
fn a_glider_is_exactly_where_it_should_be_after_a_very_long_time() {
    let glider = Points::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let mut world = plane(&glider, Rule::LIFE, Algorithm::Auto);
    let distance = (1 << 51) - 1;
    world.advance(4 * distance as u64).unwrap();
    assert_eq!(
        points(world.view()),
        glider
            .iter()
            .map(|(x, y)| (x + distance, y + distance))
            .collect()
    );
    assert_eq!(
        world.advance(u64::MAX / 2).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn patterns_are_added_removed_and_compared_as_sets(first in soups(), second in soups(), shift in -99..99i64) {
        let pattern = |cells: &Points, shift: i64| {
            let moved = cells.iter().map(|(x, y)| (x - shift, y + shift));
            let mut pattern = Pattern::from_points(moved, &Unlimited).unwrap();
            pattern.translate(shift, -shift).unwrap();
            pattern
        };
        let (mut own, other) = (pattern(&first, 0), pattern(&second, shift));
        prop_assert!(own.has_cells_of(&pattern(&first, shift), &Unlimited).unwrap());
        prop_assert_eq!(own.has_cells_of(&other, &Unlimited).unwrap(), first == second);
        for &(x, y) in &second {
            prop_assert!(other.view().is_alive(x, y));
            prop_assert_eq!(other.view().is_alive(x + 1, y), second.contains(&(x + 1, y)));
        }

        own.add(&other, &Unlimited).unwrap();
        prop_assert_eq!(points(own.view()), &first | &second);
        own.remove(&pattern(&first, -shift), &Unlimited).unwrap();
        prop_assert_eq!(points(own.view()), &second - &first);
    }

    #[test]
    fn a_quadtree_is_read_back_whole_or_not_at_all(cells in soups(), cut in any::<prop::sample::Index>()) {
        let pattern = Pattern::from_points(cells.iter().copied(), &Unlimited).unwrap();
        let mut bytes = Vec::new();
        formats::write_quadtree(&pattern, &mut bytes, &Unlimited).unwrap();
        prop_assert_eq!(points(formats::read_quadtree(&bytes[..], &Unlimited).unwrap().view()), cells);
        prop_assert!(formats::read_quadtree(&bytes[..cut.index(bytes.len())], &Unlimited).is_err());
    }

    #[test]
    fn an_advance_that_is_cut_short_is_right_where_it_stops(cells in soups(), log_cost in 0..27u32) {
        for algorithm in ENGINES {
            let mut world = plane(&cells, Rule::LIFE, algorithm);
            let progress = world.advance_up_to(150, 1 << log_cost, &Unlimited).unwrap();
            prop_assert!(progress.generations > 0 && progress.generations == world.generation());
            prop_assert!(progress.generations == 150 || progress.cost >= 1 << log_cost);
            let expected = naive::plane(&cells, naive::Rule::life(), progress.generations);
            prop_assert_eq!(points(world.compacted(&Unlimited).unwrap().view()), expected);
        }
    }
}

#[test]
fn a_leap_into_an_explosion_is_given_up() {
    const MOST_COST: u64 = 1 << 29;
    for algorithm in ENGINES {
        let mut world = plane(&soup(8, 1, (0, 0)), "B2/S".parse().unwrap(), algorithm);
        let progress = world.advance_up_to(1 << 50, MOST_COST, &Unlimited).unwrap();
        assert!(
            (MOST_COST..2 * MOST_COST).contains(&progress.cost),
            "{algorithm}: {progress:?}"
        );
    }
}
