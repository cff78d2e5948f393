//! What the default request pays beside the kernel: every generation returned, odd shapes, and
//! making the board.

use life_engine::{Grid, Rule, Unlimited, World, catalog};

use crate::peers::{self, Peers};
use crate::server::Server;
use crate::table::{Target, in_turns, row, seconds};

pub(crate) fn run(peers: &Peers) {
    let server = Server::start();
    every_generation(&server, peers);
    conversion();
    thin_boards();
    random();
    far_apart_points(&server);
}

fn millis(first: f64, second: f64) -> String {
    format!("{:.2} and {:.2} ms", first * 1e3, second * 1e3)
}

fn every_generation(server: &Server, peers: &Peers) {
    let time = |query: &str, body: &str| {
        seconds(|| server.post(&format!("/step?format=none&{query}"), body))
    };
    for side in [1024, 4096] {
        let soup = format!(
            r#"{{"random":{{}},"width":{side},"height":{side},"topology":"torus","generations":500}}"#
        );
        let [every, last, ratio] = in_turns(
            11,
            || time("every=1", &soup),
            || time("last_only=true", &soup),
        );
        let work = format!("`POST /step`, {side}² torus, each of 500 populations");
        row(
            &work,
            millis(every, last),
            "× the time of `last_only`",
            ratio,
            Target::AtMost(2.0),
        );
    }
    if peers.golly {
        let file = peers::scratch("rabbits.rle");
        std::fs::write(&file, catalog::find("rabbits").unwrap().rle).unwrap();
        let golly = || {
            peers::process(
                "bgolly",
                &["-m", "10000", "-i", "1", file.to_str().unwrap()],
            )
            .seconds
        };
        let [golly, we, gain] =
            in_turns(21, golly, || time("pattern=rabbits&generations=10000", ""));
        row(
            "`POST /step`, rabbits, each of 10,000 populations",
            millis(we, golly),
            "× `bgolly -i 1`",
            gain,
            Target::AtLeast(2.0),
        );
    }
}

fn torus(width: usize, height: usize) -> World {
    World::torus(Grid::random(width, height, 0.5, 1), Rule::LIFE)
}

/// The time of `work` on a copy of `world`.
fn time_on(world: &World, work: impl FnOnce(&mut World) -> life_engine::Result<()>) -> f64 {
    let mut world = world.clone();
    seconds(|| work(&mut world).unwrap())
}

fn conversion() {
    let fresh = torus(1024, 1024);
    let mut stepped = torus(1024, 1024);
    stepped.advance(1).unwrap();
    let generation = || time_on(&stepped, |world| world.advance(100)) / 100.0;
    let moving_in = in_turns(
        101,
        || time_on(&fresh, |world| world.advance(1)),
        generation,
    );
    let moving_out = in_turns(
        101,
        || time_on(&stepped, |world| world.prepare_view(&Unlimited)),
        generation,
    );
    for (way, [moving, one, ratio]) in [
        ("into the kernel's layout, with a generation", moving_in),
        ("out of it", moving_out),
    ] {
        let figures = format!("{:.0} and {:.1} µs", moving * 1e6, one * 1e6);
        row(
            &format!("a 1024² board {way}"),
            figures,
            "× a generation",
            ratio,
            Target::AtMost(8.0),
        );
    }
}

fn thin_boards() {
    const CELLS: usize = 1 << 22;
    let once = |world: &World| {
        time_on(world, |world| {
            world
                .advance(1)
                .and_then(|()| world.prepare_view(&Unlimited))
        })
    };
    let square = torus(2048, 2048);
    for (width, height) in [(1, CELLS), (CELLS, 1), (3, CELLS / 3)] {
        let thin = torus(width, height);
        let [thin, square, ratio] = in_turns(21, || once(&thin), || once(&square));
        row(
            &format!("{width}×{height} torus, one generation"),
            millis(thin, square),
            "× the time of 2048²",
            ratio,
            Target::AtMost(4.0),
        );
    }
}

fn random() {
    const SIDE: usize = 4096;
    let one_by_one = || {
        let mut grid = Grid::new(SIDE, SIDE);
        let mut state = 1u64;
        let mut draw = || {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            (mixed ^ mixed >> 31) >> 11 < std::hint::black_box(1 << 52)
        };
        for first in (0..SIDE * SIDE).step_by(64) {
            grid.add_word(
                first % SIDE,
                first / SIDE,
                (0..64).fold(0, |word, bit| word | u64::from(draw()) << bit),
            );
        }
        grid
    };
    let ours = || Grid::random(SIDE, SIDE, 0.5, 1);
    assert!(ours() == one_by_one());
    let [plain, we, gain] = in_turns(11, || seconds(one_by_one), || seconds(ours));
    row(
        "making a 4096² `random` board",
        millis(we, plain),
        "× release 1's loop",
        gain,
        Target::AtLeast(3.0),
    );
}

fn far_apart_points(server: &Server) {
    let body = |count: u64| {
        let place = |index: u64| {
            [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9]
                .map(|factor| index.wrapping_mul(factor) >> 34)
        };
        serde_json::json!({"points": (0..count).map(place).collect::<Vec<_>>(), "format": "none"})
            .to_string()
    };
    let many = body(50_000);
    let few = body(5000);
    let [many, few, ratio] = in_turns(
        7,
        || seconds(|| server.post("/step", &many)),
        || seconds(|| server.post("/step", &few)),
    );
    row(
        "`POST /step`, 50,000 far-apart points",
        millis(many, few),
        "× the time of 5,000",
        ratio,
        Target::AtMost(12.0),
    );
}
