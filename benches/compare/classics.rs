//! The three classic algorithms, and the kernel, on a soup and on a settled board.

use life_engine::{Algorithm, Grid, Rule, World};

use crate::neighbours;
use crate::peers::Peers;
use crate::table::{Target, in_turns, row, seconds};

/// Not a power of two, which would flatter modular arithmetic.
pub(crate) const SIDE: u32 = 500;
pub(crate) const GENERATIONS: u64 = 20;

pub(crate) fn run(_: &Peers) {
    let soup = Grid::random(SIDE as usize, SIDE as usize, 0.5, 1);
    let mut ash = World::torus(soup.clone(), Rule::LIFE);
    ash.advance(100_000).unwrap();
    let boards = [("soup", &soup), ("settled", ash.grid().unwrap())];
    for algorithm in [
        Algorithm::InPlace,
        Algorithm::NeighborCount,
        Algorithm::Bitwise,
    ] {
        for (state, grid) in boards {
            let [ours, copy] =
                [algorithm, Algorithm::Copy].map(|algorithm| started(grid, algorithm));
            assert_eq!(advanced(&ours).0, advanced(&copy).0);
            compare(
                &format!("`{algorithm}`, {state}"),
                "× `copy`",
                || advanced(&ours).1,
                || advanced(&copy).1,
            );
        }
    }
    neighbours::run(boards);
}

/// The first generation builds an algorithm's tables.
fn started(grid: &Grid, algorithm: Algorithm) -> World {
    let mut world = World::torus(grid.clone(), Rule::LIFE)
        .with_algorithm(algorithm)
        .unwrap();
    world.advance(1).unwrap();
    world
}

/// The population after a run, and the run's seconds.
fn advanced(start: &World) -> (u128, f64) {
    let mut world = start.clone();
    let seconds = seconds(|| world.advance(GENERATIONS).unwrap());
    (world.population(), seconds)
}

/// Prints how much faster `first` is than `second`. Each returns the seconds of a run.
pub(crate) fn compare(
    work: &str,
    measure: &str,
    first: impl Fn() -> f64,
    second: impl Fn() -> f64,
) {
    let millions = f64::from(SIDE * SIDE) * GENERATIONS as f64 / 1e6;
    let [first, second, gain] = in_turns(21, || millions / first(), || millions / second());
    row(
        work,
        format!("{first:.0} and {second:.0} M/s"),
        measure,
        gain,
        Target::None,
    );
}
