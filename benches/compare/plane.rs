//! The plane on `auto`, as whole processes that read their file and have two threads, against Golly
//! and lifelib.

use std::path::{Path, PathBuf};

use life_engine::formats::{self, Content};
use life_engine::{Grid, MemoryLimit, Pattern, Rule, Unlimited, World};

use crate::peers::{self, Peers, Run};
use crate::table::{Target, in_turns, median, row};

/// Makes this program run one file, so that its time and memory are measured as Golly's are.
pub(crate) const CHILD: &str = "run-plane";

/// In Golly's `Patterns/HashLife`, with the base-2 logarithm of their generations.
const HEAVY_FILES: [(&str, u32); 5] = [
    ("metapixel-p216-gun", 20),
    ("hexadecimal", 20),
    ("linear-propagator-p237228340", 23),
    ("unlimited-novelty", 18),
    ("metacatacryst", 32),
];

const MEMORY: MemoryLimit = MemoryLimit(2000 << 20);

/// None for a file that is not of a pattern on the plane.
pub(crate) fn open(file: &Path) -> Option<World> {
    let bytes = std::fs::read(file).unwrap();
    match formats::read(
        &formats::unpack(&bytes, usize::MAX, &MEMORY).ok()?,
        None,
        &MEMORY,
    )
    .ok()?
    {
        Content::Pattern(file) if file.enclosure.is_none() => {
            World::plane(file.pattern, file.rule.unwrap_or_default()).ok()
        }
        _ => None,
    }
}

pub(crate) fn run_child(file: &str, generations: u64) {
    let mut world = open(file.as_ref()).unwrap().with_threads(2);
    world.advance_within(generations, &MEMORY).unwrap();
    println!("{}", world.population());
}

fn ours(file: &Path, generations: u64) -> Run {
    peers::process(
        std::env::current_exe().unwrap(),
        &[CHILD, file.to_str().unwrap(), &generations.to_string()],
    )
}

pub(crate) fn soup_file() -> PathBuf {
    let soup = Pattern::from_grid(&Grid::random(1024, 1024, 0.5, 1), &Unlimited).unwrap();
    peers::rle_file(&World::plane(soup, Rule::LIFE).unwrap())
}

pub(crate) fn run(peers: &Peers) {
    if !peers.golly {
        return;
    }
    let file = soup_file();
    assert_eq!(
        ours(&file, 10_000).population,
        peers::quicklife(&file, 10_000, false).population
    );
    let [golly, we, gain] = in_turns(
        41,
        || peers::quicklife(&file, 10_000, true).seconds,
        || ours(&file, 10_000).seconds,
    );
    let work = "1024² soup on the plane, 10,000 generations";
    row(
        work,
        format!("{we:.3} and {golly:.3} s"),
        "× QuickLife",
        gain,
        Target::AtLeast(7.0),
    );

    let mut over_golly = Vec::new();
    let mut over_lifelib = Vec::new();
    let mut most_memory = 0.0;
    for (name, log_generations) in HEAVY_FILES {
        let file = heavy_file(name);
        let generations = 1 << log_generations;
        let arguments = [
            "-a",
            "HashLife",
            "-M",
            "2000",
            "-m",
            &generations.to_string(),
            file.to_str().unwrap(),
        ];
        let rounds = [0; 3].map(|_| {
            (
                ours(&file, generations),
                peers::process("bgolly", &arguments),
            )
        });
        assert!(
            rounds
                .iter()
                .all(|(we, golly)| we.population == golly.population)
        );
        let of_rounds =
            |figure: fn(&(Run, Run)) -> f64| median(rounds.iter().map(figure).collect());
        let gain = of_rounds(|(we, golly)| golly.seconds / we.seconds);
        let our_time = of_rounds(|(we, _)| we.seconds);
        let our_memory = rounds[0].0.peak_bytes / 1048576.0;
        let golly_memory = rounds[0].1.peak_bytes / 1048576.0;
        let golly_time = of_rounds(|(_, golly)| golly.seconds);
        let figures = format!(
            "{our_time:.2} and {golly_time:.2} s; {our_memory:.0} and {golly_memory:.0} MiB"
        );
        row(
            &format!("{name}, 2^{log_generations}"),
            figures,
            "× Golly's HashLife",
            gain,
            Target::AtLeast(2.5),
        );
        over_golly.push(gain);
        most_memory = f64::max(most_memory, our_memory / golly_memory);
        if peers.lifelib {
            let lifelib = peers::python_peer("lifelib", &file, generations);
            assert_eq!(lifelib.population, rounds[0].0.population);
            over_lifelib.push(lifelib.seconds / our_time);
        }
    }
    let mean = |gains: &[f64]| gains.iter().product::<f64>().powf(1.0 / gains.len() as f64);
    row(
        "the five files",
        "geometric mean".into(),
        "× Golly's HashLife",
        mean(&over_golly),
        Target::AtLeast(5.0),
    );
    row(
        "the five files",
        "the worst".into(),
        "× Golly's memory",
        most_memory,
        Target::AtMost(1.25),
    );
    if peers.lifelib {
        row(
            "the five files",
            "geometric mean".into(),
            "× lifelib",
            mean(&over_lifelib),
            Target::None,
        );
    }
}

pub(crate) fn collection() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").map_or("/usr/share/golly/Patterns".into(), PathBuf::from)
}

fn heavy_file(name: &str) -> PathBuf {
    let mut files = std::fs::read_dir(collection().join("HashLife"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    files
        .find(|file| file.file_prefix().is_some_and(|prefix| prefix == name))
        .expect(name)
}
