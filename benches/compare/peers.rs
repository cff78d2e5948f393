//! The other programs: finding them, and running them.

use std::path::{Path, PathBuf};
use std::process::Command;

use life_engine::{Unlimited, World, formats};

use crate::table::seconds;

pub(crate) struct Peers {
    pub(crate) golly: bool,
    pub(crate) numpy: bool,
    pub(crate) lifelib: bool,
    pub(crate) wrk: bool,
}

/// What a peer computed, and what it took.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) population: u128,
    pub(crate) seconds: f64,
    pub(crate) peak_bytes: f64,
}

impl Peers {
    pub(crate) fn find() -> Self {
        let found = |name: &str, present: bool, install: &str| {
            if !present {
                println!("{name} is missing, so its rows are left out: {install}");
            }
            present
        };
        let runs = |program: &str| Command::new(program).arg("--version").output().is_ok();
        let imports = |peer: &str| {
            python("peers.py")
                .arg(peer)
                .output()
                .is_ok_and(|output| output.status.success())
        };
        println!(
            "Back end: {}. Cores: {}.",
            life_engine::Backend::detect(),
            std::thread::available_parallelism().unwrap()
        );
        Self {
            golly: found(
                "bgolly or GNU time",
                runs("bgolly") && runs("time"),
                "apt-get install golly time",
            ),
            numpy: found("numpy", imports("numpy"), "pip install numpy"),
            lifelib: found(
                "lifelib",
                imports("lifelib"),
                "pip install python-lifelib (it needs g++ and AVX2)",
            ),
            wrk: found("wrk", runs("wrk"), "apt-get install wrk"),
        }
    }
}

pub(crate) fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub(crate) fn rle_file(world: &World) -> PathBuf {
    let mut text = Vec::new();
    formats::write_rle(world, world.view(), &mut text, &Unlimited).unwrap();
    std::fs::write(scratch("soup.rle"), text).unwrap();
    scratch("soup.rle")
}

pub(crate) fn python(script: &str) -> Command {
    let mut command = Command::new("python3");
    command.arg(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/compare")
            .join(script),
    );
    command
}

/// Runs a Python peer, which times itself without its imports.
pub(crate) fn python_peer(peer: &str, file: &Path, generations: u64) -> Run {
    let output = python("peers.py")
        .arg(peer)
        .arg(file)
        .arg(generations.to_string())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let (population, seconds) = printed
        .lines()
        .last()
        .and_then(|line| line.split_once(' '))
        .unwrap_or_else(|| panic!("{output:?}"));
    Run {
        population: population.parse().unwrap(),
        seconds: seconds.parse().unwrap(),
        peak_bytes: f64::NAN,
    }
}

/// Runs a whole process whose last word of output is a population.
pub(crate) fn process(program: impl AsRef<Path>, arguments: &[&str]) -> Run {
    let mut output = None;
    let seconds = seconds(|| {
        output = Command::new("time")
            .args(["-f", "%M"])
            .arg(program.as_ref())
            .args(arguments)
            .output()
            .ok()
    });
    let output = output
        .filter(|output| output.status.success())
        .expect("the process runs");
    let last_word = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes)
            .split_whitespace()
            .last()
            .unwrap()
            .replace(',', "")
    };
    let peak_bytes = last_word(&output.stderr).parse::<f64>().unwrap() * 1024.0;
    Run {
        population: last_word(&output.stdout).parse().unwrap_or(0),
        seconds,
        peak_bytes,
    }
}

/// Golly's QuickLife. Counting the population every generation slows it, so the timed runs are
/// silent.
pub(crate) fn quicklife(file: &Path, generations: u64, silent: bool) -> Run {
    let quiet: &[&str] = if silent { &["-q", "-q"] } else { &[] };
    process(
        "bgolly",
        &[
            quiet,
            &["-m", &generations.to_string(), file.to_str().unwrap()],
        ]
        .concat(),
    )
}
