//! Every claim of an analysis is held to the naive stepper, and a search to the analysis of its
//! soups.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::naive::{self, Points};
use super::plane::{plane, points};
use super::seeded;
use crate::analysis::{self, Fate, Kind, Search};
use crate::formats::{self, Content};
use crate::{Algorithm, Backend, Grid, Pattern, Rule, Unlimited, World};

/// Life, or a rule that differs from it in a few crowded blocks, so that most patterns settle.
fn tame_rule() -> impl Strategy<Value = naive::Rule> {
    prop::collection::vec(0..512usize, 0..12).prop_map(|blocks| {
        let mut rule = naive::Rule::life();
        blocks
            .into_iter()
            .filter(|block| block.count_ones() > 4)
            .for_each(|block| rule.0[block] ^= true);
        rule
    })
}

fn on_plane(cells: &Points, rule: Rule) -> World {
    plane(cells, rule, Algorithm::Auto)
}

fn counts(fate: Fate) -> BTreeMap<String, u64> {
    fate.census
        .into_iter()
        .flatten()
        .map(|kind| (kind.apgcode, kind.count))
        .collect()
}

fn decoded(apgcode: &str, rule: Rule) -> Fate {
    let Ok(Content::Pattern(file)) = formats::read(apgcode.as_bytes(), None, &Unlimited) else {
        panic!("{apgcode}")
    };
    analysis::analyze(World::plane(file.pattern, rule).unwrap(), 1000, &Unlimited).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_fate_on_the_plane_is_what_the_naive_stepper_shows(
        rule in tame_rule(),
        start in prop::collection::btree_set((0..6i64, 0..5i64), 3..20),
    ) {
        let fate = analysis::analyze(on_plane(&start, rule.parsed()), 200, &Unlimited).unwrap();
        let last = fate.world.generation();
        let cells = naive::plane(&start, rule, last);
        prop_assert_eq!(&points(fate.world.view()), &cells);
        prop_assert_eq!(last, fate.settled_at.unwrap_or(200));
        prop_assert_eq!(fate.kind == Kind::Dies, cells.is_empty());
        if let (Some(period), Some((dx, dy))) = (fate.period, fate.displacement) {
            let comes_back = |cells: &Points, after| naive::plane(cells, rule, after) == cells.iter().map(|(x, y)| (x + dx, y + dy)).collect();
            prop_assert!(comes_back(&cells, period));
            prop_assert!(!(1..period).any(|sooner| comes_back(&cells, sooner)));
            prop_assert!(last == 0 || !comes_back(&naive::plane(&start, rule, last - 1), period));
        }
        // Whichever way it was turned, an object's code is something that this rule keeps going.
        for kind in fate.census.iter().flatten() {
            prop_assert_eq!(counts(decoded(&kind.apgcode, rule.parsed())), [(kind.apgcode.clone(), 1)].into());
        }
        if let Some(settled_at @ 1..) = fate.settled_at {
            let within = |last| analysis::analyze(on_plane(&start, rule.parsed()), last, &Unlimited).unwrap().settled_at;
            prop_assert_eq!([within(settled_at - 1), within(settled_at)], [None, Some(settled_at)]);
        }
    }

    #[test]
    fn a_finite_world_settles_at_its_first_board_that_comes_back(
        rule in super::any_rule(),
        (edges, width, height) in super::any_shape(|| 1..7usize),
        seed: u64,
    ) {
        let start = Grid::random(width, height, 0.4, seed);
        let mut boards = vec![start.clone()];
        let repeat = (1..=100).find_map(|now| {
            boards.push(naive::finite(&boards[now - 1], rule, edges, 1));
            boards[..now].iter().position(|board| *board == boards[now]).map(|first| (first as u64, (now - first) as u64))
        });
        let world = World::finite(start, edges, rule.parsed());
        let fate = analysis::analyze(world, 100, &Unlimited).unwrap();
        prop_assert_eq!(fate.settled_at.zip(fate.period).filter(|(first, period)| first + period <= 100), repeat);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_search_on_any_back_end_counts_what_the_analyses_of_its_soups_do(
        rule in tame_rule(),
        first in 0..1_000_000u64,
        max_generations in 0..1000u64,
    ) {
        let (rule, soups) = (rule.parsed(), first..first + 4);
        let (mut census, mut unsettled) = (BTreeMap::new(), Vec::new());
        for number in soups.clone() {
            let soup = Pattern::from_grid(&analysis::soup(&format!("k{number}")), &Unlimited).unwrap();
            let fate = analysis::analyze(World::plane(soup, rule).unwrap(), max_generations, &Unlimited).unwrap();
            unsettled.extend(fate.census.is_none().then_some(number));
            counts(fate).into_iter().for_each(|(apgcode, count)| census.entry(apgcode).or_insert((0, number)).0 += count);
        }
        for (threads, backend) in (1..).zip(Backend::available()) {
            let search = Search::new("k", rule).with_max_generations(max_generations).with_backend(backend);
            let found = search.with_threads(threads).run(soups.clone(), &Unlimited).unwrap();
            let counted = found.census.into_iter().map(|kind| (kind.apgcode, (kind.count, kind.first_soup)));
            prop_assert_eq!((&counted.collect(), &found.unsettled), (&census, &unsettled), "{}", backend);
        }
    }
}

#[test]
fn every_named_apgcode_is_the_code_of_its_own_shape() {
    for &(apgcode, name) in analysis::NAMES {
        assert_eq!(
            counts(decoded(apgcode, Rule::LIFE)),
            [(apgcode.to_owned(), 1)].into(),
            "{name}"
        );
    }
}
