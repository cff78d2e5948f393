//! Labels for a batch, symmetric soups, the command line, and a large collection.

use std::fs;
use std::path::Path;
use std::process::Command;

use life_engine::analysis::{Search, SoupSymmetry};
use life_engine::{Rule, Unlimited, catalog};

use crate::peers::Peers;
use crate::server::Server;
use crate::table::{Target, in_turns, median, row, seconds};

pub(crate) fn run(_: &Peers) {
    let server = Server::start();
    labels(&server);
    symmetries();
    command_line(&server);
    collection();
}

fn labels(server: &Server) {
    const WORLD: &str = "width=32&height=32&topology=torus";
    let one_by_one = || {
        for seed in 0..10_000 {
            server.post(
                &format!("/analyze?{WORLD}"),
                &format!(r#"{{"random":{{"seed":{seed}}}}}"#),
            );
        }
    };
    let path = format!("/batch?{WORLD}&count=10000&analyze&format=none");
    let together = || server.post(&path, r#"{"random":{}}"#);

    let [each, batch, gain] = in_turns(5, || seconds(one_by_one), || seconds(together));
    row(
        "`POST /batch` with `analyze`, 10,000 tori of 32²",
        format!("{batch:.2} and {each:.1} s"),
        "× one `/analyze` a board",
        gain,
        Target::AtLeast(20.0),
    );
}

fn symmetries() {
    let time = |symmetry| {
        let search = Search::new("k_lifeserver", Rule::LIFE).with_symmetry(symmetry);
        seconds(|| search.run(0..2000, &Unlimited).unwrap())
    };
    let ratios = SoupSymmetry::ALL.iter().map(|&symmetry| {
        let [.., ratio] = in_turns(3, || time(symmetry), || time(SoupSymmetry::C1));
        (ratio, symmetry.name())
    });
    let (ratio, name) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    row(
        "the slowest symmetry of soups",
        name.into(),
        "× the time of C1",
        ratio,
        Target::AtMost(5.0),
    );
}

/// The catalogue's small periodic patterns, again and again.
fn small_files(count: usize) -> (tempfile::TempDir, Vec<String>) {
    let kinds = ["still-life", "oscillator", "spaceship"];
    let periodic = catalog::ALL
        .iter()
        .filter(|entry| kinds.contains(&entry.kind));
    let file = |entry: &catalog::Entry| format!("#N {}\nx = 0, y = 0\n{}\n", entry.name, entry.rle);
    let files: Vec<_> = periodic.cycle().take(count).map(file).collect();

    let folder = tempfile::tempdir().unwrap();
    for (number, text) in files.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.rle")), text).unwrap();
    }
    (folder, files)
}

fn analyze(path: &Path) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_life-server"));
    command.arg("analyze").arg(path);
    seconds(|| assert!(command.output().unwrap().status.success()))
}

fn command_line(server: &Server) {
    let (folder, files) = small_files(500);
    let requests = || {
        files
            .iter()
            .map(|file| server.post("/analyze", file).len())
            .sum::<usize>()
    };
    let [command, route, ratio] = in_turns(11, || analyze(folder.path()), || seconds(requests));
    row(
        "`life-server analyze` of 500 small files",
        format!("{:.0} and {:.0} ms", command * 1e3, route * 1e3),
        "× the time of a request a file",
        ratio,
        Target::AtMost(1.0),
    );

    let times = (0..21).map(|_| analyze(&folder.path().join("0.rle")));
    row(
        "`life-server analyze` of one",
        String::new(),
        "ms",
        1e3 * median(times.collect()),
        Target::AtMost(10.0),
    );
}

fn collection() {
    let (folder, _) = small_files(6000);
    let flags = ["--patterns", folder.path().to_str().unwrap()];
    let [with, without, _] = in_turns(
        11,
        || seconds(|| Server::with(&flags)),
        || seconds(Server::start),
    );
    row(
        "starting with 6,000 files in `--patterns`",
        format!("{:.0} and {:.0} ms", with * 1e3, without * 1e3),
        "ms more",
        (with - without) * 1e3,
        Target::None,
    );
}
