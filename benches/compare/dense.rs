//! The vector kernel on 50% soups. Its time includes moving the cells into its layout.

use life_engine::{Backend, Enclosure, Grid, Rule, World, formats};

use crate::peers::{self, Peers};
use crate::table::{Target, in_turns, median, row, seconds};
use crate::{alu, chart};

const GENERATIONS: u64 = 1000;
const RANDOM_MAP: &str =
    "MAPwbyghavpBmpgSYPOhimtTVf84vUXgJldmuMkSj9fuCz9nR/EtTiEtM7AR7TvlkmKbWZQqSshPUdklDMcwdLg6g";

fn soup(side: usize) -> Grid {
    Grid::random(side, side, 0.5, 1)
}

fn torus(side: usize) -> World {
    World::torus(soup(side), Rule::LIFE)
}

fn population_after(start: &World, generations: u64) -> u128 {
    let mut world = start.clone();
    world.advance(generations).unwrap();
    world.population()
}

/// Cell updates a second, counting only those really computed.
fn rate(start: &World) -> f64 {
    let mut world = start.clone();
    let seconds = seconds(|| world.advance(GENERATIONS).unwrap());
    world.cell_updates().unwrap() as f64 / seconds
}

/// Holds `world` to a portable back end on one thread, and returns it.
fn checked(world: World) -> World {
    let other = Backend::available()
        .find(|backend| !backend.name().starts_with("avx"))
        .unwrap();
    let reference = world.clone().with_backend(other).with_threads(1);
    assert_eq!(
        population_after(&world, GENERATIONS),
        population_after(&reference, GENERATIONS)
    );
    world
}

fn giga(first: f64, second: f64) -> String {
    format!("{:.1} and {:.1} G/s", first / 1e9, second / 1e9)
}

/// A CPU with AVX-512 can show the figures of AVX2 too.
pub(crate) fn backends() -> impl Iterator<Item = Backend> {
    Backend::available().filter(|&backend| backend == Backend::detect() || backend.name() == "avx2")
}

pub(crate) fn run(peers: &Peers) {
    let mut bars = Vec::new();
    for backend in backends() {
        let targets = if backend.name() == "avx512" {
            [0.42, 0.47, 0.47, 0.47, 0.38]
        } else {
            [0.45, 0.54, 0.54, 0.54, 0.54]
        };
        for ((side, rounds), least) in [(256, 61), (1000, 41), (1024, 41), (4096, 11), (16_384, 3)]
            .into_iter()
            .zip(targets)
        {
            let world = checked(torus(side).with_backend(backend));
            let [ours, bound, share] = in_turns(rounds, || rate(&world), || alu::bound(backend));
            let work = format!("{side}² torus, `{backend}`");
            row(
                &work,
                giga(ours, bound),
                "% of the ALU bound",
                share,
                Target::AtLeast(least),
            );
            if side == 1024 && backend == Backend::detect() {
                bars.extend([("ALU bound", bound), ("life-server", ours)]);
            }
        }
    }
    against_peers(peers, &mut bars);
    chart::write(&peers::scratch("chart.svg"), &bars);

    two_threads(4096, 101);
    two_threads(16_384, 7);
    backends().for_each(against_life);
    skipping();
}

/// Other rules and other edges.
fn against_life(backend: Backend) {
    let under = |rule: &str| World::torus(soup(1024), rule.parse().unwrap());
    let on_grid = |suffix: &str| {
        World::finite(
            soup(1024),
            suffix.parse::<Enclosure>().unwrap().edges,
            Rule::LIFE,
        )
    };
    let any_rule = match backend.name() {
        "avx512" => 0.2,
        _ => 0.15,
    };
    for (work, world, side, least) in [
        (
            "1000² bounded",
            World::bounded(soup(1000), Rule::LIFE),
            1000,
            0.9,
        ),
        (
            "1024² bounded",
            World::bounded(soup(1024), Rule::LIFE),
            1024,
            0.9,
        ),
        ("1024² torus, Day & Night", under("Day & Night"), 1024, 0.5),
        ("1024² torus, HighLife", under("HighLife"), 1024, 0.5),
        ("1024² torus, tlife", under("tlife"), 1024, any_rule),
        (
            "1024² torus, a random MAP rule",
            under(RANDOM_MAP),
            1024,
            any_rule,
        ),
        ("1024² Klein bottle", on_grid("K1024*,1024"), 1024, 0.5),
        ("1024² cross-surface", on_grid("C1024"), 1024, 0.5),
        ("1024² sphere", on_grid("S1024"), 1024, 0.5),
        ("1024² shifted torus", on_grid("T1024+5"), 1024, 0.5),
    ] {
        let world = checked(world.with_backend(backend));
        let life = torus(side).with_backend(backend);
        let [ours, life, share] = in_turns(21, || rate(&world), || rate(&life));
        row(
            &format!("{work}, `{backend}`"),
            giga(ours, life),
            "% of Life on the torus",
            share,
            Target::AtLeast(least),
        );
    }
}

/// A shared core can be slow for seconds on end. The rounds outlast that, and the fastest show the
/// cores undisturbed.
fn two_threads(side: usize, rounds: usize) {
    let two = checked(torus(side).with_threads(2));
    let one = torus(side);
    let mut best_two = 0.0;
    let mut best_one = 0.0;
    let noted = |world: &World, best: &mut f64| {
        let rate = rate(world);
        *best = best.max(rate);
        rate
    };
    let [two, one, gain] = in_turns(
        rounds,
        || noted(&two, &mut best_two),
        || noted(&one, &mut best_one),
    );
    row(
        &format!("{side}² torus, two threads"),
        giga(two, one),
        "× one thread",
        gain,
        Target::AtLeast(1.6),
    );
    row(
        "the fastest round of each",
        giga(best_two, best_one),
        "× one thread",
        best_two / best_one,
        Target::None,
    );
}

fn against_peers(peers: &Peers, bars: &mut Vec<(&str, f64)>) {
    let world = torus(1024);
    let population = population_after(&world, GENERATIONS);
    let updates = (1024 * 1024 * GENERATIONS) as f64;
    // One run is so short beside a peer's that a single slow moment of the machine would decide it.
    let steady_rate = || median((0..21).map(|_| rate(&world)).collect());
    if peers.numpy {
        let file = peers::scratch("soup.packed");
        let mut packed = Vec::new();
        formats::write_packed(&soup(1024), &mut packed).unwrap();
        std::fs::write(&file, packed).unwrap();
        let numpy = || {
            let run = peers::python_peer("numpy", &file, GENERATIONS);
            assert_eq!(run.population, population);
            updates / run.seconds
        };
        let [ours, theirs, gain] = in_turns(5, steady_rate, numpy);
        row(
            "1024² torus",
            giga(ours, theirs),
            "× numpy",
            gain,
            Target::None,
        );
        bars.push(("numpy", theirs));
    }
    if peers.golly {
        let file = peers::rle_file(&world);
        assert_eq!(
            peers::quicklife(&file, GENERATIONS, false).population,
            population
        );
        let golly = || {
            updates
                / (peers::quicklife(&file, GENERATIONS, true).seconds
                    - peers::quicklife(&file, 0, true).seconds)
        };
        let [ours, theirs, gain] = in_turns(5, steady_rate, golly);
        let least = if Backend::detect().name() == "avx512" {
            350.0
        } else {
            120.0
        };
        row(
            "1024² torus",
            giga(ours, theirs),
            "× bgolly",
            gain,
            Target::AtLeast(least),
        );
        bars.push(("bgolly", theirs));
    }
}

/// A soup settles, and the rest of a long run is skipped.
fn skipping() {
    const LONG: u64 = 100_000;
    let start = torus(1024);
    // A world that is made anew from its cells has no time to see itself repeat.
    let step_them_all = || {
        (0..LONG / 100).fold(start.clone(), |mut world, _| {
            world.advance(100).unwrap();
            World::torus(world.grid().unwrap().clone(), Rule::LIFE)
        })
    };
    assert_eq!(population_after(&start, LONG), step_them_all().population());
    let all = || (1024 * 1024 * LONG) as f64 / rate(&start);
    let [skipping, all, share] = in_turns(7, || seconds(|| population_after(&start, LONG)), all);
    let figures = format!("{skipping:.2} and {all:.2} s");
    row(
        "1024² torus, 100,000 generations, cycles skipped",
        figures,
        "% of the time to step them all",
        share,
        Target::AtMost(0.2),
    );
}
