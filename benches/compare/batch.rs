//! Many small boards: `POST /batch` from Python, the kernel alone, and its memory.

use life_engine::{Backend, Batch, Edges, Grid, Rule, Unlimited, World};

use crate::alu;
use crate::peers::{Peers, python};
use crate::server::Server;
use crate::table::{Target, in_turns, median, row, seconds};

const BOARDS: usize = 10_000;

pub(crate) fn run(peers: &Peers) {
    [25, 32, 64].into_iter().for_each(kernel);
    if peers.numpy {
        from_python();
    }
}

fn kernel(side: usize) {
    const GENERATIONS: u64 = 100;
    let batch = Batch::random(BOARDS, side, side, 0.5, 0, &Unlimited)
        .unwrap()
        .with_edges(Edges::Torus);
    let advanced = || batch.advanced(GENERATIONS, &Unlimited).unwrap();
    let mut last = World::torus(Grid::random(side, side, 0.5, BOARDS as u64 - 1), Rule::LIFE);
    last.advance(GENERATIONS).unwrap();
    assert_eq!(advanced().get(BOARDS - 1).as_ref(), last.grid());

    let updates = (BOARDS * side * side) as f64 * GENERATIONS as f64;
    let [ours, bound, share] = in_turns(
        21,
        || updates / seconds(advanced),
        || alu::bound(Backend::detect()),
    );
    let work = format!("a batch of 10,000 tori of {side}², 100 generations");
    let figures = format!("{:.1} and {:.1} G/s", ours / 1e9, bound / 1e9);
    row(
        &work,
        figures,
        "% of the ALU bound",
        share,
        Target::AtLeast(0.36),
    );
}

fn from_python() {
    let server = Server::start();
    let idle = server.peak_memory();
    for (generations, least) in [(100, 100.0), (1, 1.5)] {
        let output = python("batch.py")
            .args([&server.address, &generations.to_string()])
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let times = |line: &str| line.split(' ').map(|time| time.parse().unwrap()).collect();
        let rounds: Vec<Vec<f64>> = String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(times)
            .collect();
        let over_rounds = |value: &dyn Fn(&[f64]) -> f64| {
            median(rounds.iter().map(|round| value(round)).collect())
        };
        for (peer, name, target) in [
            (1, "× numpy with four `roll`s", Target::AtLeast(least)),
            (2, "× numpy on packed bits", Target::None),
        ] {
            let [ours, theirs] = [0, peer].map(|column| 1e3 * over_rounds(&|round| round[column]));
            let work = format!(
                "`POST /batch` from Python, 10,000 tori of 32², `generations={generations}`"
            );
            row(
                &work,
                format!("{ours:.0} and {theirs:.0} ms"),
                name,
                over_rounds(&|round| round[peer] / round[0]),
                target,
            );
        }
    }
    let added = server.peak_memory() - idle;
    let moved = (BOARDS * (32 * 32 + 32 * 4)) as f64 / f64::from(1 << 20);
    row(
        "those requests",
        format!("{added:.0} MiB added"),
        "× the body and the answer",
        added / moved,
        Target::AtMost(3.0),
    );
}
