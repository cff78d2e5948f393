//! Generations, Larger than Life and rule tables, on one thread, against our Life and against Golly.

use std::path::{Path, PathBuf};

use life_engine::formats::{self, Content, Expected};
use life_engine::{
    AnyRule, AnyWorld, Backend, Budget, Edges, Grid, MemoryLimit, Tables, Unlimited,
};

use crate::dense::backends;
use crate::peers::{self, Peers, Run};
use crate::plane::collection;
use crate::table::{Target, in_turns, median, row, seconds};

/// Makes this program run one file, so that its time and memory are measured as Golly's are.
pub(crate) const CHILD: &str = "run-table";

const SIDE: usize = 1024;
const MEMORY: MemoryLimit = MemoryLimit(2000 << 20);

/// In Golly's collection, with the base-2 logarithm of their generations.
const TABLE_FILES: [(&str, u32); 5] = [
    ("WireWorld/primes.mc", 17),
    ("Loops/Langtons-Loops.rle", 18),
    ("Self-Rep/Devore/Devore-rep.rle", 22),
    ("Self-Rep/Codd/Goucher-replicator.mc.gz", 22),
    ("Turmites/Highway2074575.rle", 18),
];

struct GollysRules;

impl Tables for GollysRules {
    fn find(&self, name: &str, budget: &dyn Budget) -> life_engine::Result<Option<AnyRule>> {
        let file = std::fs::read(rules_folder().join(format!("{name}.rule"))).ok();
        file.map(|file| AnyRule::from_table(&file, budget))
            .transpose()
    }
}

fn rules_folder() -> PathBuf {
    collection().join("../Rules/")
}

/// A torus. Under a table, which is Wireworld, it has wire and tails too.
fn soup(rule: &str, density: f64) -> AnyWorld {
    let rule: AnyRule = rule.parse().unwrap();
    let mut grid = Grid::random(SIDE, SIDE, density, 1);
    if rule.is_table() {
        for (x, y) in Grid::random(SIDE, SIDE, 0.6, 2).live_cells() {
            grid.set_state(x, y, 2 + u8::from((x + y) % 5 > 0));
        }
    }
    AnyWorld::enclosed(grid, Edges::Torus, rule, &Unlimited).unwrap()
}

/// Cell updates a second, counting only those really computed.
fn rate(start: &AnyWorld, generations: u64) -> f64 {
    let mut world = start.clone();
    let seconds = seconds(|| world.advance(generations).unwrap());
    world.cell_updates().unwrap() as f64 / seconds
}

fn giga(first: f64, second: f64) -> String {
    format!("{:.2} and {:.2} G/s", first / 1e9, second / 1e9)
}

fn against_life(backend: Backend) {
    let life = soup("Life", 0.5).with_backend(backend);
    // A Wireworld soup falls into a short cycle, which must not be skipped.
    for (rule, generations, least) in [
        ("Brian's Brain", 1000, 1.0 / 3.0),
        ("Star Wars", 1000, 0.25),
        ("345/2/256", 1000, 0.1),
        ("WireWorld", 120, 0.05),
    ] {
        let world = soup(rule, 0.3).with_backend(backend);
        let [ours, life, share] = in_turns(11, || rate(&world, generations), || rate(&life, 1000));
        row(
            &format!("1024² torus, {rule}, `{backend}`"),
            giga(ours, life),
            "% of Life",
            share,
            Target::AtLeast(least),
        );
    }
}

pub(crate) fn run(peers: &Peers) {
    backends().for_each(against_life);

    let bugs = soup("Bugs", 0.5);
    let wide = soup("R50,C0,M1,S2866..4890,B2866..3794,NM", 0.33);
    let [near, far, ratio] = in_turns(11, || rate(&bugs, 100), || rate(&wide, 100));
    row(
        "1024² torus, a square range of 50",
        giga(far, near),
        "× the time of range 5",
        ratio,
        Target::AtMost(2.0),
    );

    if peers.golly {
        larger_than_life("Bosco's Rule", &bugs, 100);
        larger_than_life(
            "range 7, von Neumann",
            &soup("R7,C0,M1,S32..54,B32..42,NN", 0.4),
            10,
        );
        larger_than_life(
            "range 7, circular",
            &soup("R7,C0,M1,S50..85,B50..66,NC", 0.4),
            10,
        );
        table_files();
    }
}

fn larger_than_life(name: &str, world: &AnyWorld, generations: u64) {
    let file = peers::scratch("larger.rle");
    let mut text = Vec::new();
    formats::write_rle(world, world.view(), &mut text, &Unlimited).unwrap();
    std::fs::write(&file, text).unwrap();
    let golly = |generations: u64| {
        peers::process(
            "bgolly",
            &[
                "-a",
                "Larger than Life",
                "-m",
                &generations.to_string(),
                file.to_str().unwrap(),
            ],
        )
    };

    let mut later = world.clone();
    later.advance(generations).unwrap();
    assert_eq!(later.population(), golly(generations).population);

    let updates = (SIDE * SIDE) as f64 * generations as f64;
    let theirs = || updates / (golly(generations).seconds - golly(0).seconds);
    let [ours, theirs, gain] = in_turns(7, || rate(world, 100), theirs);
    row(
        &format!("1024² torus, {name}"),
        giga(ours, theirs),
        "× bgolly",
        gain,
        Target::AtLeast(20.0),
    );
}

pub(crate) fn run_child(file: &Path, generations: u64) {
    let bytes = std::fs::read(file).unwrap();
    let text = formats::unpack(&bytes, usize::MAX, &MEMORY).unwrap();
    let reading = formats::read_any(&text, &Expected::default(), &GollysRules, &MEMORY).unwrap();
    let Content::Pattern(file) = reading.content else {
        panic!("it is not a pattern");
    };
    let mut world = AnyWorld::on_plane(file.pattern, reading.rule.unwrap(), &MEMORY).unwrap();
    world.advance_within(generations, &MEMORY).unwrap();
    println!("{}", world.population());
}

fn table_files() {
    let mut product = 1.0;
    let mut most_memory = 0.0;
    for (name, log_generations) in TABLE_FILES {
        let (file, rules) = (collection().join(name), rules_folder());
        let (file, rules) = (file.to_str().unwrap(), rules.to_str().unwrap());
        let generations = &(1u64 << log_generations).to_string();
        let round = |_| {
            let ours = peers::process(
                std::env::current_exe().unwrap(),
                &[CHILD, file, generations],
            );
            let golly = peers::process(
                "bgolly",
                &[
                    "-a",
                    "RuleLoader",
                    "-s",
                    rules,
                    "-M",
                    "2000",
                    "-m",
                    generations,
                    file,
                ],
            );
            assert_eq!(ours.population, golly.population, "{name}");
            (ours, golly)
        };
        let rounds = [0; 3].map(round);

        let of_rounds =
            |figure: fn(&(Run, Run)) -> f64| median(rounds.iter().map(figure).collect());
        let gain = of_rounds(|(ours, golly)| golly.seconds / ours.seconds);
        let [ours, golly] = [rounds[0].0, rounds[0].1].map(|run| run.peak_bytes / 1048576.0);
        let figures = format!(
            "{:.2} and {:.2} s; {ours:.0} and {golly:.0} MiB",
            of_rounds(|(ours, _)| ours.seconds),
            of_rounds(|(_, golly)| golly.seconds)
        );
        row(
            &format!("{name}, 2^{log_generations}"),
            figures,
            "× Golly's RuleLoader",
            gain,
            Target::AtLeast(1.0),
        );
        product *= gain;
        most_memory = f64::max(most_memory, ours / golly);
    }
    let mean = product.powf(1.0 / TABLE_FILES.len() as f64);
    row(
        "the five tables",
        "geometric mean".into(),
        "× Golly's RuleLoader",
        mean,
        Target::AtLeast(2.0),
    );
    row(
        "the five tables",
        "the worst".into(),
        "× Golly's memory",
        most_memory,
        Target::AtMost(1.25),
    );
}
