//! Each named pattern does what is published of it.

mod common;

use common::{Points, on_plane, points, read_file};
use life_engine::{Algorithm, World, catalog};

#[derive(Clone, Copy)]
enum Known {
    /// The period, and how far the pattern moves in it.
    Repeats(u64, (i64, i64)),
    /// The generations between gliders.
    Fires(u64),
    /// The generation from which the population stays the same, and that population.
    Settles(u64, u128),
}
use Known::{Fires, Repeats, Settles};

const KNOWN: &[(&str, Known)] = &[
    ("block", Repeats(1, (0, 0))),
    ("beehive", Repeats(1, (0, 0))),
    ("loaf", Repeats(1, (0, 0))),
    ("boat", Repeats(1, (0, 0))),
    ("tub", Repeats(1, (0, 0))),
    ("eater", Repeats(1, (0, 0))),
    ("blinker", Repeats(2, (0, 0))),
    ("toad", Repeats(2, (0, 0))),
    ("beacon", Repeats(2, (0, 0))),
    ("pulsar", Repeats(3, (0, 0))),
    ("figure-eight", Repeats(8, (0, 0))),
    ("pentadecathlon", Repeats(15, (0, 0))),
    ("queen-bee-shuttle", Repeats(30, (0, 0))),
    ("glider", Repeats(4, (1, 1))),
    ("lwss", Repeats(4, (-2, 0))),
    ("mwss", Repeats(4, (-2, 0))),
    ("hwss", Repeats(4, (-2, 0))),
    ("loafer", Repeats(7, (-1, 0))),
    ("copperhead", Repeats(10, (0, -1))),
    ("gosper-glider-gun", Fires(30)),
    ("simkin-glider-gun", Fires(120)),
    ("r-pentomino", Settles(1103, 116)),
    ("pi-heptomino", Settles(173, 55)),
    ("diehard", Settles(130, 0)),
    ("acorn", Settles(5206, 633)),
    ("rabbits", Settles(17_331, 1744)),
];

fn at(name: &str, generation: u64) -> World {
    let mut world = on_plane(read_file(catalog::find(name).unwrap().rle));
    world.advance(generation).unwrap();
    world
}

#[test]
fn every_pattern_has_its_published_period_speed_or_lifespan() {
    assert!(
        catalog::ALL
            .iter()
            .map(|entry| entry.name)
            .eq(KNOWN.iter().map(|(name, _)| *name))
    );
    for &(name, known) in KNOWN {
        let cells = |generation| points(at(name, generation).view());
        let population = |generation| at(name, generation).population();
        match known {
            Repeats(period, (dx, dy)) => {
                let moved: Points = cells(0).iter().map(|(x, y)| (x + dx, y + dy)).collect();
                assert_eq!(
                    (1..=period).find(|&generation| cells(generation) == moved),
                    Some(period),
                    "{name}"
                );
            }
            Fires(period) => {
                assert!(cells(10 * period).is_superset(&cells(9 * period)), "{name}");
                assert_eq!(
                    population(100 * period),
                    population(10 * period) + 90 * 5,
                    "{name}"
                );
            }
            Settles(lifespan, last) => {
                assert_ne!(population(lifespan - 1), last, "{name}");
                assert_eq!(
                    [population(lifespan), population(lifespan + 6000)],
                    [last; 2],
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn the_gosper_gun_at_two_to_the_fortieth() {
    let world = at("Gosper glider gun", 1 << 40);
    assert_eq!(
        (world.population(), world.algorithm()),
        (183_251_938_004, Algorithm::HashLife)
    );
}
