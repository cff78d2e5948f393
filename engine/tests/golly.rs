//! Compares the engine with Golly on every file of its pattern collection.
//!
//! Needs `bgolly` on the path, and the collection in `GOLLY_PATTERNS` or where Debian's `golly`
//! package puts it: `cargo test -p life-engine --test golly -- --ignored`

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Points, collection, files_under, on_plane, points, read, read_file};
use life_engine::formats::{self, Content, PatternFile};
use life_engine::{Algorithm, ErrorKind, Grid, Rect, Rule, Unlimited, World};
use rayon::prelude::*;

const GENERATIONS: u64 = 1000;
const MOST_CELLS_COMPARED: u128 = 400_000;

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("golly-{name}"))
}

/// Runs `file` in Golly, and returns the population that it prints and the file that it writes.
fn golly(file: &Path, generations: u64, output: &Path) -> (u128, Vec<u8>) {
    // Golly counts on from the generation that the file names.
    let text = String::from_utf8_lossy(
        &formats::unpack(&fs::read(file).unwrap(), 1 << 30, &Unlimited).unwrap(),
    )
    .into_owned();
    let named = text.lines().take(9).find_map(|line| {
        line.strip_prefix("#G ")
            .or(line.strip_prefix("#CXRLE")?.split("Gen=").nth(1))
    });
    let end = named.map_or(0, |generation| generation.trim().parse::<u64>().unwrap()) + generations;
    let algorithm = if text.contains("rule = LifeHistory") {
        "RuleLoader"
    } else {
        "HashLife"
    };
    let mut command = Command::new("bgolly");
    command
        .args(["-a", algorithm, "-s"])
        .arg(collection().join("../Rules/"))
        .args(["-m", &end.to_string(), "-o"]);
    let run = command
        .args([output, file])
        .output()
        .expect("bgolly is installed");
    let printed = String::from_utf8_lossy(&run.stdout).replace(',', "");
    let population = printed
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(&format!("{end}: "))?.parse().ok());
    (
        population.unwrap_or_else(|| panic!("{}: {run:?}", file.display())),
        fs::read(output).unwrap(),
    )
}

/// The world of a file, and the cell that Golly calls (0, 0).
fn open(mut file: PatternFile) -> (World, (i64, i64)) {
    let Some(enclosure) = file.enclosure else {
        return (on_plane(file), (0, 0));
    };
    let origin = (enclosure.width as i64 / 2, enclosure.height as i64 / 2);
    let shift = if file.positioned {
        (0, 0)
    } else {
        (file.frame.width as i64 / 2, file.frame.height as i64 / 2)
    };
    file.pattern
        .translate(origin.0 - shift.0, origin.1 - shift.1)
        .unwrap();
    let bounds = Rect::new(0, 0, enclosure.width, enclosure.height);
    let grid = file
        .pattern
        .view()
        .window(bounds)
        .to_grid(&Unlimited)
        .unwrap()
        .into_owned();
    (
        World::finite(grid, enclosure.edges, file.rule.unwrap_or_default()),
        origin,
    )
}

fn from_origin(world: &World, origin: (i64, i64)) -> Points {
    points(world.view())
        .into_iter()
        .map(|(x, y)| (x - origin.0, y - origin.1))
        .collect()
}

/// Whether a file names a two-state rule on the 3×3 block, on the plane or a finite grid, judged
/// without the engine.
fn is_supported(path: &Path, text: &str) -> bool {
    let header = text
        .split(['\r', '\n'])
        .find(|line| line.starts_with('x') || text.starts_with("[M2]") && line.starts_with("#R"));
    let named = header.and_then(|line| line.strip_prefix("#R").or(line.split("rule = ").nth(1)));
    let (rule, grid) = named.map_or(("B3/S23", ""), |name| {
        name.trim().split_once(':').unwrap_or((name.trim(), ""))
    });
    let is_wolframs = rule
        .strip_prefix(['W', 'w'])
        .is_some_and(|number| number.parse::<u8>().is_ok());
    let plain_rule = rule == "LifeHistory"
        || is_wolframs
        || rule.split(['/', '_']).count() == 2
            && rule
                .chars()
                .all(|c| "BS/_012345678-aceijknqrtwyzVH".contains(c));
    let plain_grid = !grid.starts_with("T0,");
    let name = path.to_string_lossy();
    [".rle", ".mc", ".lif"]
        .iter()
        .any(|ending| name.trim_end_matches(".gz").ends_with(ending))
        && plain_rule
        && plain_grid
}

/// Whether the file was compared, and not refused.
fn check(number: usize, path: &Path) -> bool {
    let bytes = fs::read(path).unwrap();
    let name = path.display();
    let text = String::from_utf8_lossy(&formats::unpack(&bytes, 1 << 30, &Unlimited).unwrap())
        .into_owned();
    let file = match read(&bytes) {
        Ok(Content::Pattern(file)) if is_supported(path, &text) => *file,
        Err(error) if error.kind() == ErrorKind::Unsupported && !is_supported(path, &text) => {
            return false;
        }
        other => panic!("{name}: {other:?}"),
    };
    if let Some(rule) = file.rule.filter(|rule| rule.next(false, 0)) {
        assert_eq!(
            World::plane(file.pattern, rule).unwrap_err().kind(),
            ErrorKind::Unsupported,
            "{name}"
        );
        return false;
    }

    let (population, written) = golly(path, GENERATIONS, &scratch(&format!("{number}.mc")));
    let expected = read_file(written).pattern;
    // Golly counts LifeHistory's marks as cells.
    assert!(
        expected.population() == population || text.contains("rule = LifeHistory"),
        "{name}"
    );
    let (start, origin) = open(file);
    let algorithms = [Algorithm::Auto, Algorithm::Bitwise, Algorithm::HashLife].into_iter();
    let small = expected.population() <= MOST_CELLS_COMPARED;
    for algorithm in algorithms.filter(|algorithm| {
        algorithm.supports(start.topology()) && (small || *algorithm != Algorithm::Bitwise)
    }) {
        let mut world = start.clone().with_algorithm(algorithm).unwrap();
        world.advance(GENERATIONS).unwrap();
        assert_eq!(
            world.population(),
            expected.population(),
            "{name} on {algorithm}"
        );
        assert!(
            !small || from_origin(&world, origin) == points(expected.view()),
            "{name} on {algorithm}"
        );
    }
    true
}

#[test]
#[ignore = "needs Golly"]
fn every_file_evolves_as_in_golly_or_is_refused_by_name() {
    let files = files_under(&collection());
    let compared = files
        .par_iter()
        .enumerate()
        .filter(|(number, path)| check(*number, path))
        .count();
    println!(
        "{compared} files compared, {} refused",
        files.len() - compared
    );
    assert!(compared > 165, "only {compared} files were compared");
}

#[test]
#[ignore = "needs Golly"]
fn what_is_written_opens_in_golly_as_the_same_world_in_the_same_place() {
    let soup = Grid::random(37, 22, 0.4, 5);
    let highlife: Rule = "HighLife".parse().unwrap();
    let worlds = [
        (World::torus(soup.clone(), Rule::LIFE), (18, 11)),
        (World::bounded(soup, highlife), (18, 11)),
        (
            on_plane(read_file("#CXRLE Pos=-1001,77\nbo$3bo$2o2b3o!")),
            (0, 0),
        ),
    ];
    for (mut world, origin) in worlds {
        let mut rle = Vec::new();
        let mut macrocell = Vec::new();
        formats::write_rle(&world, world.view(), &mut rle, &Unlimited).unwrap();
        formats::write_macrocell(&world, world.view(), &mut macrocell, &Unlimited).unwrap();
        world.advance(50).unwrap();
        for (name, text) in [("ours.rle", rle), ("ours.mc", macrocell)] {
            fs::write(scratch(name), text).unwrap();
            let (_, written) = golly(&scratch(name), 50, &scratch("theirs.mc"));
            assert_eq!(
                points(read_file(written).pattern.view()),
                from_origin(&world, origin),
                "{world:?} as {name}"
            );
        }
    }
}

/// Rules of each family, in spellings that are not all canonical. None has B0, which Golly only
/// emulates.
fn random_rules(seed: u64) -> [String; 6] {
    let mut coins = Grid::random(4096, 1, 0.5, seed)
        .to_string()
        .into_bytes()
        .into_iter()
        .map(|cell| cell != b'.');
    let mut coin = move || coins.next().unwrap();
    let mut list = |letters: &[&str]| -> String {
        let count = |(count, letters): (usize, &&str)| {
            let chosen: String = letters.chars().filter(|_| coin()).collect();
            let minus = if !chosen.is_empty() && coin() {
                "-"
            } else {
                ""
            };
            if coin() || !chosen.is_empty() {
                format!("{}{minus}{chosen}", count + 1)
            } else {
                String::new()
            }
        };
        letters.iter().enumerate().map(count).collect()
    };
    let hensel = [
        "ec",
        "nkieca",
        "yrqnkjieca",
        "zywtrqnkjieca",
        "yrqnkjieca",
        "nkieca",
        "ec",
        "",
    ];
    let [hensel, v, h] = [(&hensel[..], ""), (&[""; 4], "V"), (&[""; 6], "h")]
        .map(|(letters, ending)| format!("b{}/s{}{ending}", list(letters), list(letters)));
    let digits: Vec<char> = ('A'..='Z')
        .chain('a'..='z')
        .chain('0'..='9')
        .chain(['+', '/'])
        .collect();
    let [map_v, map_h, map] = [6, 22, 86].map(|len| {
        let table: String = (2..len)
            .map(|_| digits[(0..6).fold(0, |digit, _| 2 * digit + usize::from(coin()))])
            .collect();
        format!("MAPK{table}g")
    });
    [hensel, v, h, map_v, map_h, map]
}

#[test]
#[ignore = "needs Golly"]
fn random_rules_on_every_grid_are_read_and_written_as_golly_means_them() {
    let grids = [
        "",
        "P12,10",
        "T12,10",
        "T12+5,10",
        "T12,10-3",
        "K12*,10",
        "K12*+1,10",
        "K12,10*+1",
        "K11*+1,9",
        "C12,9",
        "S11",
    ];
    for (seed, grid) in (0..).zip(grids) {
        for rule in random_rules(seed) {
            let cells = Grid::random(8, 8, 0.5, seed)
                .to_string()
                .replace('.', "b")
                .replace('O', "o")
                .replace('\n', "$");
            let file = |rule: &str| {
                format!(
                    "x = 8, y = 8, rule = {rule}{}{grid}\n{cells}!",
                    if grid.is_empty() { "" } else { ":" }
                )
            };
            let run = |algorithm: &str, text: &[u8]| {
                let given = scratch("random.rle");
                let written = scratch("random.mc");
                fs::write(&given, text).unwrap();
                let run = Command::new("bgolly")
                    .args(["-a", algorithm, "-m", "20", "-o"])
                    .args([&written, &given])
                    .output();
                assert!(
                    run.unwrap().status.success(),
                    "{}",
                    String::from_utf8_lossy(text)
                );
                fs::read_to_string(written).unwrap()
            };
            let (mut world, origin) = open(read_file(file(&rule)));
            let mut ours = Vec::new();
            formats::write_rle(&world, world.view(), &mut ours, &Unlimited).unwrap();
            world.advance(20).unwrap();

            // Only this algorithm has a hexagonal MAP's entries in the documented order.
            let theirs = if rule.len() == 25 && rule.starts_with("MAP") {
                run("Generations", file(&format!("{rule}/2")).as_bytes()).replace("g/2", "g")
            } else {
                let theirs = run("HashLife", file(&rule).as_bytes());
                assert!(
                    theirs.contains(&format!("#R {}", world.rule())),
                    "{} in {theirs}",
                    world.rule()
                );
                theirs
            };
            for written in [theirs, run("HashLife", &ours)].map(read_file) {
                assert_eq!(
                    (written.rule, written.enclosure),
                    (Some(world.rule()), world.enclosure())
                );
                assert_eq!(
                    points(written.pattern.view()),
                    from_origin(&world, origin),
                    "{rule}:{grid}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn the_breeder_at_two_to_the_thirtieth() {
    let mut world = on_plane(read_file(
        fs::read(collection().join("Life/Breeders/breeder.lif")).unwrap(),
    ));
    world.advance(1 << 30).unwrap();
    assert_eq!(world.population(), 1_501_200_785_119_337);
}
