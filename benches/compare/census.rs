//! Soup searches under other rules, against lifelib. It is told when each soup ends, and only has
//! to get there, while the search finds that out and names what is left.

use std::io::Write;

use life_engine::analysis::{self, Search};
use life_engine::{Pattern, Rule, Unlimited, World, formats};

use crate::peers::{self, Peers};
use crate::table::{Target, in_turns, row, seconds};

const SEED: &str = "k_lifeserver";
const SOUPS: u64 = 1000;

pub(crate) fn run(peers: &Peers) {
    if peers.lifelib {
        ["B36/S23", "tlife"].into_iter().for_each(against_lifelib);
    }
}

fn against_lifelib(name: &str) {
    let rule: Rule = name.parse().unwrap();
    let file = peers::scratch("soups.txt");
    let (soups, population) = soups_and_their_ends(rule);
    std::fs::write(&file, soups).unwrap();

    let lifelib = || {
        let run = peers::python_peer("lifelib-soups", &file, 0);
        assert_eq!(run.population, population);
        run.seconds
    };
    let search = || seconds(|| Search::new(SEED, rule).run(0..SOUPS, &Unlimited).unwrap());
    let [theirs, ours, gain] = in_turns(3, lifelib, search);
    let rate = |seconds: f64| SOUPS as f64 / seconds;
    row(
        &format!("a soup search under {name}, one thread"),
        format!("{:.0} and {:.0} soups/s", rate(ours), rate(theirs)),
        "× lifelib",
        gain,
        Target::AtLeast(1.0),
    );
}

/// The rule on a line, and then each soup as its last generation and its RLE. Also the sum of their
/// last populations.
fn soups_and_their_ends(rule: Rule) -> (Vec<u8>, u128) {
    let mut text = format!("{rule}\n").into_bytes();
    let mut population = 0;
    for number in 0..SOUPS {
        let soup = analysis::soup(&format!("{SEED}{number}"));
        let world = World::plane(Pattern::from_grid(&soup, &Unlimited).unwrap(), rule).unwrap();
        let limit = analysis::DEFAULT_MAX_GENERATIONS;
        let fate = analysis::analyze(world.clone(), limit, &Unlimited).unwrap();
        population += fate.world.population();

        writeln!(text, "{}", fate.settled_at.unwrap_or(limit)).unwrap();
        formats::write_rle(&world, world.view(), &mut text, &Unlimited).unwrap();
    }
    (text, population)
}
