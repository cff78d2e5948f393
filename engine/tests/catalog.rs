//! Each named pattern does what is published of it.

mod common;

use common::{Points, on_plane, points, read_file};
use life_engine::{Algorithm, Unlimited, World, analysis, catalog};

#[derive(Clone, Copy)]
enum Known {
    /// The period, and how far the pattern moves in it.
    Repeats(u64, (i64, i64)),
    /// The generations between gliders.
    Fires(u64),
    /// The period of a puffer, and how far it moves in it.
    Emits(u64, (i64, i64)),
    /// The generation from which the population stays the same, and that population.
    Settles(u64, u128),
}
use Known::{Emits, Fires, Repeats, Settles};

const KNOWN: &[(&str, Known)] = &[
    ("block", Repeats(1, (0, 0))),
    ("beehive", Repeats(1, (0, 0))),
    ("loaf", Repeats(1, (0, 0))),
    ("boat", Repeats(1, (0, 0))),
    ("tub", Repeats(1, (0, 0))),
    ("eater", Repeats(1, (0, 0))),
    ("ship", Repeats(1, (0, 0))),
    ("pond", Repeats(1, (0, 0))),
    ("barge", Repeats(1, (0, 0))),
    ("long-boat", Repeats(1, (0, 0))),
    ("long-barge", Repeats(1, (0, 0))),
    ("long-ship", Repeats(1, (0, 0))),
    ("snake", Repeats(1, (0, 0))),
    ("aircraft-carrier", Repeats(1, (0, 0))),
    ("mango", Repeats(1, (0, 0))),
    ("shillelagh", Repeats(1, (0, 0))),
    ("canoe", Repeats(1, (0, 0))),
    ("hat", Repeats(1, (0, 0))),
    ("integral-sign", Repeats(1, (0, 0))),
    ("boat-tie", Repeats(1, (0, 0))),
    ("ship-tie", Repeats(1, (0, 0))),
    ("half-bakery", Repeats(1, (0, 0))),
    ("paperclip", Repeats(1, (0, 0))),
    ("block-on-table", Repeats(1, (0, 0))),
    ("blinker", Repeats(2, (0, 0))),
    ("toad", Repeats(2, (0, 0))),
    ("beacon", Repeats(2, (0, 0))),
    ("pulsar", Repeats(3, (0, 0))),
    ("figure-eight", Repeats(8, (0, 0))),
    ("pentadecathlon", Repeats(15, (0, 0))),
    ("queen-bee-shuttle", Repeats(30, (0, 0))),
    ("clock", Repeats(2, (0, 0))),
    ("bipole", Repeats(2, (0, 0))),
    ("tripole", Repeats(2, (0, 0))),
    ("quadpole", Repeats(2, (0, 0))),
    ("spark-coil", Repeats(2, (0, 0))),
    ("phoenix-1", Repeats(2, (0, 0))),
    ("caterer", Repeats(3, (0, 0))),
    ("jam", Repeats(3, (0, 0))),
    ("two-eaters", Repeats(3, (0, 0))),
    ("cross", Repeats(3, (0, 0))),
    ("mold", Repeats(4, (0, 0))),
    ("mazing", Repeats(4, (0, 0))),
    ("pinwheel", Repeats(4, (0, 0))),
    ("octagon-2", Repeats(5, (0, 0))),
    ("fumarole", Repeats(5, (0, 0))),
    ("unix", Repeats(6, (0, 0))),
    ("a-for-all", Repeats(6, (0, 0))),
    ("burloaferimeter", Repeats(7, (0, 0))),
    ("koks-galaxy", Repeats(8, (0, 0))),
    ("blocker", Repeats(8, (0, 0))),
    ("worker-bee", Repeats(9, (0, 0))),
    ("dinner-table", Repeats(12, (0, 0))),
    ("tumbler", Repeats(14, (0, 0))),
    ("twin-bees-shuttle", Repeats(46, (0, 0))),
    ("glider", Repeats(4, (1, 1))),
    ("lwss", Repeats(4, (-2, 0))),
    ("mwss", Repeats(4, (-2, 0))),
    ("hwss", Repeats(4, (-2, 0))),
    ("loafer", Repeats(7, (-1, 0))),
    ("copperhead", Repeats(10, (0, -1))),
    ("sidecar", Repeats(4, (-2, 0))),
    ("x66", Repeats(4, (-2, 0))),
    ("schick-engine", Repeats(12, (-6, 0))),
    ("coe-ship", Repeats(16, (8, 0))),
    ("25p3h1v0", Repeats(3, (0, -1))),
    ("dart", Repeats(3, (0, -1))),
    ("turtle", Repeats(3, (-1, 0))),
    ("crab", Repeats(4, (-1, -1))),
    ("canada-goose", Repeats(4, (-1, -1))),
    ("big-glider", Repeats(4, (-1, -1))),
    ("30p5h2v0", Repeats(5, (0, -2))),
    ("spider", Repeats(5, (0, -1))),
    ("weekender", Repeats(7, (0, -2))),
    ("fireship", Repeats(10, (0, -1))),
    ("gosper-glider-gun", Fires(30)),
    ("simkin-glider-gun", Fires(120)),
    ("puffer-1", Emits(128, (0, -64))),
    ("puffer-2", Emits(140, (0, -70))),
    ("blinker-puffer", Emits(8, (-4, 0))),
    ("space-rake", Emits(20, (10, 0))),
    ("noahs-ark", Emits(1344, (-112, -112))),
    ("ten-cells", Emits(288, (-24, -24))),
    ("five-by-five", Emits(288, (-24, -24))),
    ("r-pentomino", Settles(1103, 116)),
    ("pi-heptomino", Settles(173, 55)),
    ("diehard", Settles(130, 0)),
    ("acorn", Settles(5206, 633)),
    ("rabbits", Settles(17_331, 1744)),
    ("t-tetromino", Settles(9, 12)),
    ("stairstep-hexomino", Settles(63, 16)),
    ("century", Settles(103, 15)),
    ("herschel", Settles(128, 24)),
    ("b-heptomino", Settles(148, 28)),
    ("gliders-by-the-dozen", Settles(184, 124)),
    ("queen-bee", Settles(191, 30)),
    ("thunderbird", Settles(243, 46)),
    ("switch-engine", Settles(3911, 842)),
    ("multum-in-parvo", Settles(3933, 633)),
    ("bunnies", Settles(17_332, 1744)),
    ("blom", Settles(23_314, 2740)),
    ("justyna", Settles(26_458, 3548)),
    ("iwona", Settles(28_786, 3091)),
    ("lidka", Settles(29_055, 1625)),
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
        let fate = || analysis::analyze(at(name, 0), 100_000, &Unlimited).unwrap();
        match known {
            Repeats(period, (dx, dy)) => {
                let moved: Points = cells(0).iter().map(|(x, y)| (x + dx, y + dy)).collect();
                assert_eq!(
                    (1..=period).find(|&generation| cells(generation) == moved),
                    Some(period),
                    "{name}"
                );
                let census = fate().census.unwrap();
                assert!(census.len() == 1 && census[0].name.is_some(), "{name}");
            }
            Emits(period, displacement) => {
                let emitter = fate().emitter.expect(name);
                assert_eq!(
                    (emitter.period, emitter.displacement),
                    (period, displacement),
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
                assert_eq!(fate().settled_at, Some(lifespan), "{name}");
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
