//! Fates that are known from elsewhere, and patterns made to fool an analysis.

mod common;

use std::cell::Cell;
use std::collections::BTreeMap;

use common::{on_plane, points, read_file};
use life_engine::analysis::{self, Count, Fate, Kind, Progress, Reason, Search, SoupSymmetry};
use life_engine::{ErrorKind, MemoryLimit, Pattern, Rule, Unlimited, World, catalog};

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";

fn scene(parts: &[(&str, i64, i64)]) -> World {
    let placed = |&(text, dx, dy): &(&str, i64, i64)| {
        let rle = catalog::find(text).map_or(text, |entry| entry.rle);
        points(read_file(rle).pattern.view())
            .into_iter()
            .map(move |(x, y)| (x + dx, y + dy))
    };
    World::plane(
        Pattern::from_points(parts.iter().flat_map(placed), &Unlimited).unwrap(),
        Rule::LIFE,
    )
    .unwrap()
}

fn fate(world: World, max_generations: u64) -> Fate {
    analysis::analyze(world, max_generations, &Unlimited).unwrap()
}

fn listed(census: &[Count]) -> String {
    census
        .iter()
        .map(|kind| format!(" {}:{}", kind.apgcode, kind.count))
        .collect()
}

/// `data/soups.txt` is from apgsearch 5.2, with its miscounted boats corrected by Golly.
#[test]
fn a_thousand_soups_leave_what_apgsearch_finds() {
    let search = Search::new("k_lifeserver", Rule::LIFE);
    for (number, line) in (0..).zip(include_str!("data/soups.txt").lines()) {
        assert_eq!(
            format!(
                "{number}{}",
                listed(&search.run(number..number + 1, &Unlimited).unwrap().census)
            ),
            line.trim()
        );
    }
}

#[test]
fn ten_thousand_soups_give_one_answer_on_any_number_of_threads() {
    let run = |threads| {
        Search::new("k_lifeserver", Rule::LIFE)
            .with_threads(threads)
            .run(0..10_000, &Unlimited)
            .unwrap()
    };
    let findings = run(1);
    assert_eq!(
        (
            findings.census.iter().map(|kind| kind.count).sum::<u64>(),
            findings.census.len()
        ),
        (218_308, 40)
    );
    assert!(findings.census[..30].iter().all(|kind| kind.name.is_some()));
    assert_eq!(run(5), findings);
}

#[test]
fn a_glider_on_its_way_is_not_settled_however_quiet_it_is() {
    // Of the lanes past a block, those that hit it are found by stepping.
    for lane in -9..=9 {
        for distance in [1000, 1 << 40] {
            let world = scene(&[(GLIDER, 0, 0), (BLOCK, distance + lane, distance)]);
            let mut later = world.clone();
            later.advance(4 * distance as u64 + 1000).unwrap();
            let passed = scene(&[
                (GLIDER, distance + 250, distance + 250),
                (BLOCK, distance + lane, distance),
            ]);
            let hits = points(later.view()) != points(passed.view());

            let early = fate(world.clone(), 3000);
            let late = fate(world, 100_000);
            assert!(
                !hits || early.kind == Kind::Unknown && early.world.generation() == 3000,
                "lane {lane}"
            );
            match (hits, distance) {
                (true, 1000) => assert!(
                    (3950..4300).contains(&late.settled_at.unwrap()),
                    "lane {lane}"
                ),
                (true, _) => assert_eq!(late.kind, Kind::Unknown, "lane {lane}"),
                (false, _) if distance == 1000 || lane.abs() > 7 => {
                    assert_eq!(late.settled_at, Some(0), "lane {lane}")
                }
                (false, _) => {}
            }
        }
    }
}

#[test]
fn a_faster_ship_that_will_catch_up_is_not_settled() {
    let chase = |gap| scene(&[("loafer", 0, 0), ("lwss", gap, 2)]);
    assert_eq!(fate(chase(50_000), 100_000).kind, Kind::Unknown);
    let parting = fate(chase(-50), 100_000);
    assert_eq!(
        (parting.kind, parting.settled_at, parting.period),
        (Kind::Settles, Some(0), None)
    );
}

#[test]
fn a_gun_that_feeds_a_distant_eater_does_not_grow() {
    for distance in [40, 700] {
        let settles = |lane| {
            let fate = fate(
                scene(&[
                    ("gosper-glider-gun", 0, 0),
                    ("eater", distance + lane, distance),
                ]),
                20_000,
            );
            (fate.kind, fate.period) == (Kind::Settles, Some(30))
        };
        assert!((13..=14).any(settles), "{distance}");
    }
}

#[test]
fn the_whole_has_a_period_only_if_all_its_parts_move_alike() {
    let far_apart = fate(
        scene(&[
            ("pulsar", -(1 << 50), 0),
            ("figure-eight", 1 << 50, 1 << 50),
        ]),
        1000,
    );
    assert_eq!(
        (far_apart.kind, far_apart.period, far_apart.apgcode),
        (Kind::Oscillator, Some(24), Some("ov_p24".into()))
    );
    let empty = fate(scene(&[]), 0);
    assert_eq!(
        (empty.kind, empty.settled_at, empty.census),
        (Kind::Dies, Some(0), Some(vec![]))
    );
}

#[test]
fn a_quadratic_pattern_is_unknown_and_shown_at_the_last_generation() {
    let replicator = on_plane(read_file("x = 1, y = 1, rule = B1357/S1357\no!"));
    let fate = fate(replicator, 1 << 20);
    assert_eq!((fate.kind, fate.world.population()), (Kind::Unknown, 8));
}

#[test]
fn an_explosion_is_left_where_it_outgrew_the_watch() {
    let world = |threads| {
        let soup = Pattern::from_grid(&analysis::soup("u1"), &Unlimited).unwrap();
        World::plane(soup, "B34/S34".parse().unwrap())
            .unwrap()
            .with_threads(threads)
    };
    let exploded = fate(world(1), 100_000);
    let generation = exploded.world.generation();
    assert_eq!(
        (exploded.kind, exploded.reason),
        (Kind::Unknown, Some(Reason::Explodes))
    );
    assert!(generation < 5000 && exploded.world.population() > 1 << 17);
    assert_eq!(fate(world(3), 100_000).world.generation(), generation);

    let nearly_there = fate(world(1), generation + 100);
    assert_eq!(nearly_there.reason, Some(Reason::MaxGenerations));
    assert_eq!(nearly_there.world.generation(), generation + 100);
}

#[test]
fn a_soup_counts_exactly_if_it_settled_by_the_deadline() {
    for (rule, soups) in [(Rule::LIFE, 150), ("B36/S23".parse().unwrap(), 50)] {
        let search = Search::new("k", rule);
        for number in 0..soups {
            let soup = Pattern::from_grid(&analysis::soup(&format!("k{number}")), &Unlimited);
            let world = World::plane(soup.unwrap(), rule).unwrap();
            let Some(onset @ 1..) = fate(world, 100_000).settled_at else {
                continue;
            };
            let run = |deadline| {
                let search = search.clone().with_max_generations(deadline);
                search.run(number..number + 1, &Unlimited).unwrap()
            };
            assert_eq!(run(onset), run(100_000), "{rule} {number}");
            for early in [0, onset / 2, onset - 1] {
                assert_eq!(run(early).unsettled, [number], "{rule} by {early}");
            }
        }
    }
}

#[test]
fn an_earlier_deadline_costs_no_more() {
    for (rule, soups) in [("Life", 1000), ("Seeds", 3)] {
        let slices = |deadline| {
            let count = Cell::new(0);
            let counting = || count.replace(count.get() + 1) < u64::MAX;
            let search = Search::new("k", rule.parse().unwrap()).with_max_generations(deadline);
            search.run(0..soups, &counting).unwrap();
            count.get()
        };
        let usual = slices(100_000);
        for deadline in [0, 200, 1000] {
            assert!(slices(deadline) <= usual * 11 / 10, "{rule} by {deadline}");
        }
    }
}

#[test]
fn a_replicator_is_not_taken_for_a_long_period() {
    let slices = Cell::new(0);
    let few = || slices.replace(slices.get() + 1) < 3000;
    let search = Search::new("k", "HighLife".parse().unwrap());
    assert_eq!(search.run(218..219, &few).unwrap().unsettled, [218]);
}

#[test]
fn looking_ahead_at_a_replicator_changes_no_finding() {
    let search = Search::new("k_lifeserver", "HighLife".parse().unwrap());
    let found = search.run(160..180, &Unlimited).unwrap();
    // Past the default, every soup is watched all the way.
    let watched = search
        .with_max_generations(analysis::DEFAULT_MAX_GENERATIONS + 1)
        .run(160..180, &Unlimited)
        .unwrap();
    assert_eq!(found.unsettled, [168]);
    assert_eq!(watched.unsettled, [168]);
    assert_eq!(listed(&found.census), listed(&watched.census));
}

#[test]
fn soups_that_explode_are_listed_and_add_nothing() {
    for rule in ["B2/S", "B34/S34", "B3/S012345678"] {
        let findings = Search::new("k", rule.parse().unwrap())
            .with_threads(2)
            .run(5..9, &Unlimited)
            .unwrap();
        assert_eq!(
            (findings.unsettled, findings.census),
            (vec![5, 6, 7, 8], vec![]),
            "{rule}"
        );
    }
    let with_b0 = Search::new("k", "B03/S23".parse().unwrap()).run(0..1, &Unlimited);
    assert_eq!(with_b0.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_budget_ends_an_endless_search_on_all_its_threads() {
    let search = Search::new("k", Rule::LIFE).with_threads(3);
    let asked = Cell::new(0);
    let impatient = || asked.replace(asked.get() + 1) < 5;
    assert_eq!(
        search.run(0..u64::MAX, &impatient).unwrap_err().kind(),
        ErrorKind::Stopped
    );
    assert_eq!(
        search.run(0..1, &MemoryLimit(1 << 20)).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
}

#[test]
fn a_symmetric_search_counts_what_the_analyses_of_its_soups_do() {
    for &symmetry in SoupSymmetry::ALL {
        let mut expected = BTreeMap::new();
        for number in 0..12 {
            let soup = Pattern::from_grid(&symmetry.soup(&format!("k{number}")), &Unlimited);
            let fate = fate(World::plane(soup.unwrap(), Rule::LIFE).unwrap(), 100_000);
            for kind in fate.census.unwrap() {
                *expected.entry(kind.apgcode).or_insert(0) += kind.count;
            }
        }
        let search = Search::new("k", Rule::LIFE).with_symmetry(symmetry);
        let census = search.run(0..12, &Unlimited).unwrap().census;
        let found = census.into_iter().map(|kind| (kind.apgcode, kind.count));
        assert_eq!(BTreeMap::from_iter(found), expected, "{symmetry:?}");
    }
}

#[test]
fn a_search_that_is_ended_early_is_that_of_its_first_soups() {
    let search = Search::new("k", Rule::LIFE).with_threads(3);
    let progress = Progress::default();
    let end_soon = || {
        if progress.soups() > 300 {
            progress.end_early();
        }
        true
    };
    let found = search
        .run_with_progress(7..u64::MAX, &progress, &end_soon)
        .unwrap();
    assert_eq!(found.soups, progress.soups());
    assert_eq!(found, search.run(7..7 + found.soups, &Unlimited).unwrap());
}
