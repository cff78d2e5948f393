//! The periods and speeds of guns, puffers and rakes.

mod common;

use common::{collection, on_plane, points, read_file};
use life_engine::analysis::{self, Fate, Kind};
use life_engine::{Pattern, Rule, Unlimited, World, catalog};

fn fate(world: World) -> Fate {
    let fate = analysis::analyze(world, 100_000, &Unlimited).unwrap();
    assert_eq!(fate.kind, Kind::Grows);
    fate
}

fn named(name: &str) -> World {
    on_plane(read_file(catalog::find(name).unwrap().rle))
}

fn output(fate: &Fate) -> Vec<(&str, u64)> {
    let kinds = fate.emitter.iter().flat_map(|emitter| &emitter.output);
    kinds
        .map(|kind| (kind.name.unwrap_or("unnamed"), kind.count))
        .collect()
}

#[test]
fn a_machines_period_need_not_be_its_populations() {
    // LifeWiki has the periods, and the ten cells end as a block-laying switch engine.
    for (name, of_population, of_machine) in [("puffer-2", 210, 140), ("ten-cells", 144, 288)] {
        let fate = fate(named(name));
        assert_eq!(fate.period, Some(of_population));
        assert_eq!(fate.emitter.unwrap().period, of_machine);
    }
}

#[test]
fn the_output_is_that_of_one_period() {
    for (name, expected) in [
        ("gosper-glider-gun", ("glider", 1)),
        ("simkin-glider-gun", ("glider", 1)),
        ("space-rake", ("glider", 1)),
        ("blinker-puffer", ("blinker", 1)),
        ("ten-cells", ("block", 8)),
    ] {
        assert_eq!(output(&fate(named(name))), [expected], "{name}");
    }
}

#[test]
fn two_machines_are_one_only_if_they_move_alike() {
    let pair = |first: &str, second: &str| {
        let mut cells = points(named(first).view());
        cells.extend(
            points(named(second).view())
                .iter()
                .map(|(x, y)| (x + 100, y - 100)),
        );
        let pattern = Pattern::from_points(cells, &Unlimited).unwrap();
        fate(World::plane(pattern, Rule::LIFE).unwrap())
    };
    let guns = pair("gosper-glider-gun", "simkin-glider-gun");
    assert_eq!(output(&guns), [("glider", 5)]);
    assert_eq!(guns.emitter.unwrap().period, 120);

    assert_eq!(pair("gosper-glider-gun", "blinker-puffer").emitter, None);
}

#[test]
#[ignore = "needs Golly"]
fn gollys_machines_have_the_periods_and_speeds_of_their_comments() {
    let glider = Some("glider");
    let mwss = Some("middleweight spaceship");
    for (file, period, [cells, generations], product) in [
        ("Guns/2c5-spaceship-gun-p416", 416, [0, 1], Some("unnamed")),
        ("Guns/gun-p165mwss", 165, [0, 1], mwss),
        ("Guns/p59-gun-with-Snark-reflectors", 59, [0, 1], glider),
        ("Guns/period-52-glider-gun", 52, [0, 1], glider),
        ("Puffers/puffer-2c5", 10150, [2, 5], None),
        ("Puffers/puffer-train", 140, [1, 2], None),
        ("Rakes/2c5-engineless-rake-p185", 185, [2, 5], glider),
        ("Rakes/c3-forward-rake-p159", 159, [1, 3], glider),
        ("Rakes/c5-adjustable-rake", 165, [1, 5], glider),
        ("Rakes/forward-LWSS-rake-p90", 90, [1, 3], mwss),
        ("Rakes/p270-frothing-puffer-rake", 270, [1, 3], glider),
        ("Rakes/spider-rake", 360, [1, 5], glider),
    ] {
        let text = std::fs::read(collection().join(format!("Life/{file}.rle"))).unwrap();
        let fate = fate(on_plane(read_file(text)));
        let emitter = fate.emitter.as_ref().expect(file);
        let (dx, dy) = emitter.displacement;
        assert_eq!(emitter.period, period, "{file}");
        assert_eq!(
            (dx + dy).unsigned_abs(),
            period * cells / generations,
            "{file}"
        );
        if let Some(product) = product {
            assert_eq!(output(&fate), [(product, 1)], "{file}");
        }
    }
}
