//! Generations, Larger than Life and tables against their definitions, on every back end.

use std::cell::Cell;

use proptest::prelude::*;

use super::naive_families::{Cells, Dice, Model};
use super::{any_shape, seeded};
use crate::{Algorithm, AnyWorld, Backend, Batch, Edges, Error, Grid, Pattern, Unlimited, View};

fn cells_of(view: View<'_>) -> Cells {
    let mut cells = Cells::new();
    let add = |x, y, state| {
        cells.insert((y, x), state);
        Ok::<_, Error>(())
    };
    view.for_each_state(&Unlimited, add).unwrap();
    cells
}

fn grid_of(cells: &Cells, width: usize, height: usize) -> Grid {
    let mut grid = Grid::new(width, height);
    for (&(y, x), &state) in cells {
        grid.set_state(x as usize, y as usize, state);
    }
    grid
}

fn on_plane(cells: &Cells, model: &Model) -> AnyWorld {
    let cells = cells.iter().map(|(&(y, x), &state)| (x, y, state));
    AnyWorld::on_plane(
        Pattern::from_states(cells, &Unlimited).unwrap(),
        model.rule.clone(),
        &Unlimited,
    )
    .unwrap()
}

fn check_finite(
    model: &Model,
    dice: &mut Dice,
    (edges, width, height): (Edges, usize, usize),
    generations: u64,
) {
    let mut cells = dice.cells(width, height, model.rule.states());
    let start = AnyWorld::enclosed(
        grid_of(&cells, width, height),
        edges,
        model.rule.clone(),
        &Unlimited,
    )
    .unwrap();
    let mut worlds: Vec<_> = Backend::available()
        .map(|backend| start.clone().with_backend(backend))
        .collect();

    for advance in [1, generations] {
        for _ in 0..advance {
            cells = model.step_finite(&cells, edges, width as i64, height as i64);
        }
        for (world, backend) in worlds.iter_mut().zip(Backend::available()) {
            world.advance(advance).unwrap();
            assert_eq!(world.population(), cells.len() as u128);
            assert!(
                cells_of(world.view()) == cells,
                "{world:?} of {width}×{height} on {backend}"
            );
        }
    }
}

/// Thin ones, and those round the length of a word.
fn any_side() -> impl Strategy<Value = usize> {
    prop_oneof![1..4usize, 4..20usize, 61..67usize]
}

fn any_model(dice: &mut Dice) -> Model {
    match dice.below(7) {
        0 | 1 => Model::generations(dice),
        2 | 3 => Model::table(dice),
        4 => Model::wireworld(),
        _ => {
            let range = 1 + dice.below(3) as i64;
            Model::larger(dice, range)
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn generations_on_every_grid(shape in any_shape(any_side), seed: u64) {
        let dice = &mut Dice(seed);
        check_finite(&Model::generations(dice), dice, shape, 6);
    }

    #[test]
    fn tables_on_every_grid(shape in any_shape(any_side), seed: u64) {
        let dice = &mut Dice(seed);
        check_finite(&Model::table(dice), dice, shape, 8);
    }

    #[test]
    fn wireworld_on_every_grid(shape in any_shape(any_side), seed: u64) {
        check_finite(&Model::wireworld(), &mut Dice(seed), shape, 8);
    }

    #[test]
    fn larger_than_life_on_both_grids(width in any_side(), height in 1..25usize, wraps: bool, range in 1..10i64, seed: u64) {
        let dice = &mut Dice(seed);
        let edges = if wraps { Edges::Torus } else { Edges::Bounded };
        check_finite(&Model::larger(dice, range), dice, (edges, width, height), 2);
    }

    #[test]
    fn every_algorithm_of_the_plane(seed: u64, x in -70..70i64, y in -70..70i64) {
        let dice = &mut Dice(seed);
        let model = any_model(dice);
        let soup = dice.cells(9, 7, model.rule.states());
        let mut cells: Cells = soup.into_iter().map(|((dy, dx), state)| ((y + dy, x + dx), state)).collect();

        let start = on_plane(&cells, &model);
        let mut worlds: Vec<_> = Backend::available()
            .flat_map(|backend| Algorithm::ALL.iter().map(move |&algorithm| (backend, algorithm)))
            .filter_map(|(backend, algorithm)| start.clone().with_backend(backend).with_algorithm(algorithm).ok())
            .collect();
        for advance in [1, 7, 11] {
            for _ in 0..advance {
                cells = model.step_plane(&cells);
            }
            for world in &mut worlds {
                world.advance(advance).unwrap();
                prop_assert!(cells_of(world.view()) == cells, "{:?} on {}", world, world.algorithm());
            }
        }
    }
}

#[test]
fn a_neighbourhood_of_more_than_65535_cells() {
    for seed in 0..3 {
        let dice = &mut Dice(seed);
        check_finite(&Model::larger(dice, 190), dice, (Edges::Torus, 7, 5), 1);
    }
}

#[test]
fn auto_goes_between_the_box_and_hashlife_and_can_be_stopped() {
    for seed in 0..12 {
        let dice = &mut Dice(seed);
        let model = if seed % 2 == 0 {
            Model::table(dice)
        } else {
            Model::generations(dice)
        };
        let start = on_plane(&dice.cells(8, 8, model.rule.states()), &model);
        let mut boxed = start.clone().with_algorithm(Algorithm::Bitwise).unwrap();
        boxed.advance(300).unwrap();

        let mut world = start;
        let mut patience = 1;
        while world.generation() < 300 {
            let checks = Cell::new(0);
            let _ = world.advance_within(300 - world.generation(), &|| {
                checks.replace(checks.get() + 1) < patience
            });
            patience *= 2;
        }
        assert!(
            cells_of(world.view()) == cells_of(boxed.view()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_batch_is_its_boards() {
    for seed in 0..12 {
        let dice = &mut Dice(seed);
        let model = any_model(dice);
        let boards: Vec<_> = (0..70)
            .map(|_| dice.cells(9, 5, model.rule.states()))
            .collect();
        let batch = Batch::from_grids(boards.iter().map(|cells| grid_of(cells, 9, 5))).unwrap();
        let batch = batch
            .with_edges(Edges::Torus)
            .with_any_rule(model.rule.clone())
            .advanced(1, &Unlimited)
            .unwrap();

        for (grid, cells) in batch.iter().zip(&boards) {
            assert_eq!(
                cells_of(grid.view()),
                model.step_finite(cells, Edges::Torus, 9, 5)
            );
        }
    }
}
