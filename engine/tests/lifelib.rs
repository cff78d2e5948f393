//! Compares soups, periods and apgcodes with python-lifelib's. The patterns are the periodic ones
//! of Golly's collection.
//!
//! Needs that collection, and `python3` with `python-lifelib`: `cargo test -p life-engine --test
//! lifelib -- --ignored`

mod common;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use common::{collection, files_under, on_plane, read_file};
use life_engine::analysis::{self, Fate, SoupSymmetry};
use life_engine::{Unlimited, formats};
use rayon::prelude::*;

/// The answer of one of our scripts to each question.
fn ask(script: &str, questions: impl Iterator<Item = String>) -> Vec<String> {
    // On its first use, lifelib compiles itself into its own folder.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();

    let input = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lifelib.txt");
    fs::write(
        &input,
        questions.map(|line| line + "\n").collect::<String>(),
    )
    .unwrap();
    let run = Command::new("python3")
        .arg(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests")
                .join(script),
        )
        .stdin(File::open(input).unwrap())
        .output()
        .unwrap();
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );

    let printed = String::from_utf8_lossy(&run.stdout);
    let answers = printed.lines().filter_map(|line| line.strip_prefix("= "));
    answers.map(String::from).collect()
}

/// lifelib's period, displacement and apgcode of each pattern.
fn lifelib(patterns: impl Iterator<Item = String>) -> Vec<(u64, (i64, i64), String)> {
    let read = |line: String| {
        let [period, dx, dy, apgcode] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        (
            period.parse().unwrap(),
            (dx.parse().unwrap(), dy.parse().unwrap()),
            apgcode.to_owned(),
        )
    };
    ask("ask_lifelib.py", patterns)
        .into_iter()
        .map(read)
        .collect()
}

fn analyze(text: impl AsRef<[u8]>) -> Fate {
    analysis::analyze(on_plane(read_file(text)), 4000, &Unlimited).unwrap()
}

#[test]
#[ignore = "needs Golly and python-lifelib"]
fn periods_and_apgcodes_are_those_of_lifelib() {
    let folders = ["Life/Oscillators", "Life/Spaceships", "Life/Still-Lifes"];
    let is_rle = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "rle");
    let files: Vec<_> = folders
        .iter()
        .flat_map(|folder| files_under(&collection().join(folder)))
        .filter(is_rle)
        .collect();
    let fates: Vec<_> = files
        .par_iter()
        .map(|file| analyze(fs::read(file).unwrap()))
        .collect();

    let objects = fates
        .iter()
        .flat_map(|fate| fate.census.iter().flatten())
        .map(|kind| &kind.apgcode);
    let codes: BTreeSet<_> = objects
        .filter(|apgcode| !apgcode.starts_with("ov_"))
        .collect();
    let wholes: Vec<_> = fates
        .iter()
        .filter(|fate| fate.period.is_some_and(|period| period < 2000) && fate.census.is_some())
        .collect();
    println!(
        "{} objects and {} whole files of {}",
        codes.len(),
        wholes.len(),
        files.len()
    );
    assert!(codes.len() > 1500 && wholes.len() > 10);

    let rle = |fate: &&Fate| {
        let mut text = Vec::new();
        formats::write_rle(&fate.world, fate.world.view(), &mut text, &Unlimited).unwrap();
        String::from_utf8(text)
            .unwrap()
            .lines()
            .skip_while(|line| line.starts_with(['#', 'x']))
            .collect()
    };
    let theirs = lifelib(
        codes
            .iter()
            .map(|&apgcode| apgcode.clone())
            .chain(wholes.iter().map(rle)),
    );
    assert_eq!(theirs.len(), codes.len() + wholes.len());
    for (&apgcode, (period, displacement, their_code)) in codes.iter().zip(&theirs) {
        let ours = analyze(apgcode);
        assert_eq!(
            (ours.period, ours.displacement, apgcode),
            (Some(*period), Some(*displacement), their_code)
        );
    }
    for (ours, (period, displacement, their_code)) in wholes.iter().zip(&theirs[codes.len()..]) {
        assert_eq!(
            (ours.period, ours.displacement),
            (Some(*period), Some(*displacement))
        );
        assert!(
            ours.apgcode
                .iter()
                .all(|apgcode| apgcode.starts_with("ov_") || apgcode == their_code)
        );
    }
}

#[test]
#[ignore = "needs python-lifelib"]
fn soups_are_those_of_lifelib() {
    let seeds = ["k_demo0", "k_demo1", "l_older7", "other"];
    let cases = || {
        SoupSymmetry::ALL
            .iter()
            .flat_map(|&symmetry| seeds.map(|seed| (symmetry, seed)))
    };
    let theirs = ask(
        "ask_hashsoup.py",
        cases().map(|(symmetry, seed)| format!("{} {seed}", symmetry.name())),
    );
    assert_eq!(theirs.len(), 16 * seeds.len());

    for ((symmetry, seed), theirs) in cases().zip(&theirs) {
        let soup = symmetry.soup(seed);
        let mirror = |x| {
            if symmetry == SoupSymmetry::C1 {
                15 - x
            } else {
                x
            }
        };
        let ours: BTreeSet<_> = soup
            .live_cells()
            .map(|(x, y)| format!("{},{y}", mirror(x)))
            .collect();
        assert_eq!(
            ours,
            theirs.split(' ').map(String::from).collect(),
            "{symmetry:?} {seed}"
        );
    }
}
