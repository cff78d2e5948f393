//! `auto` on the plane against the better of the two algorithms that it chooses from, over Golly's
//! collection.

use std::path::{Path, PathBuf};
use std::time::Instant;

use life_engine::{Algorithm, World};

use crate::peers::Peers;
use crate::plane::{collection, open};
use crate::table::{Target, median, row};

/// Shorter runs do not count, and longer ones are given up on, in seconds.
const SHORTEST: f64 = 0.05;
const LONGEST: f64 = 1.0;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// Infinite if it would take more than `limit`.
fn time(world: &World, algorithm: Algorithm, generations: u64, limit: f64) -> f64 {
    let mut world = world.clone().with_algorithm(algorithm).unwrap();
    let start = Instant::now();
    let outcome = world.advance_within(generations, &|| start.elapsed().as_secs_f64() < limit);
    outcome.map_or(f64::INFINITY, |()| start.elapsed().as_secs_f64())
}

/// How many times as long `auto` takes, if its run counts.
fn regret(world: &World, generations: u64) -> Option<f64> {
    let auto = Some(time(world, Algorithm::Auto, generations, LONGEST))
        .filter(|auto| (SHORTEST..LONGEST).contains(auto))?;
    let hashlife = time(world, Algorithm::HashLife, generations, auto).min(auto);
    Some(auto / hashlife.min(time(world, Algorithm::Bitwise, generations, hashlife)))
}

pub(crate) fn run(peers: &Peers) {
    if !peers.golly {
        return;
    }
    let mut regrets = Vec::new();
    for file in ["Life", "Life-Like"]
        .iter()
        .flat_map(|folder| files_under(&collection().join(folder)))
    {
        let Some(world) = open(&file) else { continue };
        for generations in [1000, 30_000] {
            let Some(first) = regret(&world, generations) else {
                continue;
            };
            // The worst of so many would be the machine's worst moment, so a bad one is tried twice
            // more.
            let again =
                (0..if first > 1.7 { 2 } else { 0 }).filter_map(|_| regret(&world, generations));
            regrets.push((
                median(again.chain([first]).collect()),
                file.file_prefix().unwrap().to_owned(),
            ));
        }
    }
    let (worst, name) = regrets.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let over = regrets.iter().filter(|(regret, _)| *regret > 2.0).count();
    let figures = format!(
        "{over} of {} runs over 2×; the worst is {}",
        regrets.len(),
        name.display()
    );
    row(
        "`auto` on Golly's files, 1,000 and 30,000 generations",
        figures,
        "× the better choice",
        *worst,
        Target::AtMost(2.0),
    );
}
