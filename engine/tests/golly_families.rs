//! Compares Wolfram's rules, Generations, Larger than Life and rule tables with Golly. It needs what
//! `golly.rs` does.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{States, collection, files_under, open_any, states};
use life_engine::formats;
use life_engine::{
    Algorithm, AnyRule, AnyWorld, Budget, ErrorKind, Grid, Result, Tables, Unlimited,
};
use rayon::prelude::*;

struct Folder(PathBuf);

impl Tables for Folder {
    fn find(&self, name: &str, budget: &dyn Budget) -> Result<Option<AnyRule>> {
        let file = fs::read(self.0.join(format!("{name}.rule"))).ok();
        file.map(|file| AnyRule::from_table(&file, budget))
            .transpose()
    }
}

fn gollys_rules() -> Folder {
    Folder(collection().join("../Rules/"))
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("families-{name}"))
}

/// Runs `file`, which is `ours`, in Golly for so many generations, and checks that the two agree.
fn compare(file: &Path, ours: &AnyWorld, generations: u64, rules: &Folder, output: &str) {
    let (algorithm, ending) = match ours.rule().family() {
        // Golly's own choice for a range of 1, which is another family here.
        _ if is_larger_than_life(file) => ("Larger than Life", "rle"),
        "generations" => ("Generations", "mc"),
        "table" => ("RuleLoader", "mc"),
        _ => ("HashLife", "mc"),
    };
    let output = scratch(&format!("{output}.{ending}"));
    let end = (first_generation(file) + generations).to_string();
    let run = Command::new("bgolly")
        .args(["-a", algorithm, "-m", &end, "-s"])
        .args([&rules.0, Path::new("-o"), &output, file])
        .output()
        .expect("bgolly is installed");
    let printed = String::from_utf8_lossy(&run.stdout).replace(',', "");
    let population = printed
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix(&format!("{end}: "))?.parse().ok());
    let population: u128 =
        population.unwrap_or_else(|| panic!("{}: {printed:.300}", file.display()));

    let theirs = open_any(fs::read(output).unwrap(), rules).unwrap();
    assert_eq!(
        (theirs.rule().to_string(), theirs.enclosure()),
        (ours.rule().to_string(), ours.enclosure()),
        "{}",
        file.display()
    );

    let is_compact = ours.bounds().area() < 4 << 20;
    for algorithm in [Algorithm::Auto, Algorithm::HashLife, Algorithm::Bitwise] {
        let Ok(mut world) = ours.clone().with_algorithm(algorithm) else {
            continue;
        };
        if algorithm == Algorithm::Bitwise && (!is_compact || ending == "rle") {
            continue;
        }
        world.advance(generations).unwrap();
        let name = format!("{} on {algorithm}", file.display());
        assert_eq!(world.population(), population, "{name}");
        // bgolly's RLE has no position.
        let cells = |world: &AnyWorld| {
            if ending == "rle" {
                from_corner(world)
            } else {
                states(world.view())
            }
        };
        assert!(cells(&world) == cells(&theirs), "{name}");
    }
}

fn text_of(file: &Path) -> String {
    let bytes = fs::read(file).unwrap();
    String::from_utf8_lossy(&formats::unpack(&bytes, 1 << 30, &Unlimited).unwrap()).into()
}

fn is_larger_than_life(file: &Path) -> bool {
    let is_rule = |line: &str| {
        (line.starts_with("#RULE R") || line.contains("rule = R")) && line.contains(",C")
    };
    text_of(file)
        .replace("rule=", "rule = ")
        .lines()
        .any(is_rule)
}

/// Golly counts on from the one that the file names.
fn first_generation(file: &Path) -> u64 {
    let text = text_of(file);
    let named = text.lines().take(9).find_map(|line| {
        line.strip_prefix("#G ")
            .or(line.strip_prefix("#CXRLE")?.split("Gen=").nth(1))
    });
    named.map_or(0, |generation| generation.trim().parse().unwrap())
}

fn from_corner(world: &AnyWorld) -> States {
    let cells = states(world.view());
    let left = cells.keys().map(|&(x, _)| x).min().unwrap_or(0);
    let top = cells.keys().map(|&(_, y)| y).min().unwrap_or(0);
    cells
        .into_iter()
        .map(|((x, y), state)| ((x - left, y - top), state))
        .collect()
}

/// Whether it is one that a caller with only two states is refused, and that opens otherwise.
fn check_file(number: usize, path: &Path) -> bool {
    let bytes = fs::read(path).unwrap();
    if common::read(&bytes).is_ok() && !text_of(path).contains("#R w") {
        return false;
    }
    let world = match open_any(&bytes, &gollys_rules()) {
        Ok(world) => world,
        Err(error) => {
            assert_eq!(
                error.kind(),
                ErrorKind::Unsupported,
                "{}: {error}",
                path.display()
            );
            println!("refused {}: {error:.90}", path.display());
            return false;
        }
    };
    // Golly takes long over a wide range.
    let is_wide = ["R100,", "R500,"]
        .iter()
        .any(|range| world.rule().to_string().starts_with(range));
    compare(
        path,
        &world,
        if is_wide { 3 } else { 200 },
        &gollys_rules(),
        &number.to_string(),
    );
    true
}

#[test]
#[ignore = "needs Golly"]
fn every_file_of_these_families_evolves_as_in_golly() {
    let files = files_under(&collection());
    let compared = files
        .par_iter()
        .enumerate()
        .filter(|(number, path)| check_file(*number, path));
    assert_eq!(compared.count(), 118);
}

#[test]
#[ignore = "needs Golly"]
fn every_table_of_golly_compiles_to_itself_again() {
    let tables = files_under(&gollys_rules().0)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "rule"));
    let mut count = 0;
    for path in tables {
        let file = fs::read(&path).unwrap();
        match AnyRule::from_table(&file, &Unlimited) {
            Ok(rule) => assert_eq!(
                AnyRule::from_table(rule.table_text().unwrap().as_bytes(), &Unlimited),
                Ok(rule)
            ),
            Err(error) => assert!(
                error.to_string().contains("neither"),
                "{}: {error}",
                path.display()
            ),
        }
        count += 1;
    }
    assert!(count > 40);
}

/// Numbers below 16.
fn dice(seed: u64) -> impl FnMut() -> usize {
    let bits = Grid::random(1 << 16, 1, 0.5, seed);
    let mut places = (0..).step_by(4);
    move || bits.word(places.next().unwrap(), 0) as usize % 16
}

/// RLE of 12×10 cells in up to 24 states.
fn soup(rule: &str, states: usize, seed: u64) -> String {
    let mut roll = dice(seed);
    let mut row = || {
        (0..12)
            .map(|_| char::from(b".ABCDEFGHIJKLMNOP"[roll() % states]))
            .collect::<String>()
    };
    format!(
        "x = 12, y = 10, rule = {rule}\n{}!",
        [(); 10].map(|()| row()).join("$")
    )
}

/// Variables are often repeated, and often the next state, so that their order matters.
fn random_table(
    name: &str,
    neighbourhood: &str,
    inputs: usize,
    symmetry: &str,
    seed: u64,
) -> String {
    let mut text = format!(
        "@RULE {name}\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n\
         var z={{3,1,2}}\nvar a={{0,z}}\nvar m={{2,0}}\n"
    );
    for input in 0..inputs {
        text += &format!("var any{input}={{a}}\n");
    }
    text += &format!("{}0\n", "0,".repeat(inputs));

    let mut roll = dice(seed);
    for _ in 0..6 {
        // Golly writes out every order of a permutation, which must stay few.
        let is_few = symmetry == "permute" && inputs > 7;
        let terms: Vec<String> = (0..inputs)
            .map(|input| match roll() {
                _ if is_few && input > 5 => "0".into(),
                0..3 => (roll() % 4).to_string(),
                3..8 => ["z", "a", "m"][roll() % 3].into(),
                _ => format!("any{input}"),
            })
            .collect();
        let variable = terms
            .iter()
            .find(|term| ["z", "a", "m"].contains(&term.as_str()));
        text += &format!(
            "{},{}\n",
            terms.join(","),
            variable.cloned().unwrap_or((roll() % 4).to_string())
        );
    }
    text
}

#[test]
#[ignore = "needs Golly"]
fn tables_with_every_symmetry_run_as_in_golly() {
    let folder = Folder(scratch("rules/"));
    fs::create_dir_all(&folder.0).unwrap();
    let neighbourhoods = [
        (
            "Moore",
            9,
            "rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect",
        ),
        ("vonNeumann", 5, "rotate4 reflect_horizontal rotate4reflect"),
        ("hexagonal", 7, "rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", 3, "reflect"),
    ];
    for (neighbourhood, inputs, symmetries) in neighbourhoods {
        for (seed, symmetry) in (0..).zip(
            symmetries
                .split(' ')
                .chain(["none", "permute"])
                .flat_map(|one| [one; 3]),
        ) {
            let name = format!("{neighbourhood}-{symmetry}-{seed}");
            let table = random_table(&name, neighbourhood, inputs, symmetry, seed);
            fs::write(folder.0.join(format!("{name}.rule")), table).unwrap();

            let file = scratch(&format!("{name}.rle"));
            fs::write(&file, soup(&name, 4, seed)).unwrap();
            let world = open_any(fs::read(&file).unwrap(), &folder).unwrap();
            compare(&file, &world, 4, &folder, "symmetry");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn what_is_written_opens_in_golly_as_the_same_world() {
    let plain = ["", ":P31,24", ":T30,25"];
    let twisted = [":T14+5,12", ":K14*+1,12", ":K13,12*", ":C14,13", ":S13"];
    for (rule, states) in [
        ("Rule 110", 2),
        ("Star Wars", 4),
        ("B2-a/S12/C100", 16),
        ("B13/S012V/3", 3),
        ("B2o/S2m34/5H", 5),
        ("Wireworld", 4),
        ("Banks-I", 2),
        ("R2,C3,S5-9,B6-8", 3),
        ("R3,C0,M1,S9..20,B9..14,NC", 2),
        ("R4,C0,M0,S10..25,B12..19,NN", 2),
    ] {
        let is_wide = rule.contains(',');
        for grid in plain.iter().chain(twisted.iter().filter(|_| !is_wide)) {
            // The built-in Wireworld is compared with Golly's table.
            let tables: &dyn Tables = if rule == "Wireworld" {
                &()
            } else {
                &gollys_rules()
            };
            let world = open_any(soup(&format!("{rule}{grid}"), states, 1), tables).unwrap();
            let (mut rle, mut macrocell) = (Vec::new(), Vec::new());
            formats::write_rle(&world, world.view(), &mut rle, &Unlimited).unwrap();
            formats::write_macrocell(&world, world.view(), &mut macrocell, &Unlimited).unwrap();

            // Golly reads no macrocell file in Larger than Life.
            for (name, text) in [("ours.rle", rle), ("ours.mc", macrocell)]
                .into_iter()
                .take(if is_wide { 1 } else { 2 })
            {
                fs::write(scratch(name), text).unwrap();
                compare(&scratch(name), &world, 9, &gollys_rules(), "written");
            }
        }
    }
}
