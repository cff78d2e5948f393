//! As many sessions as the defaults allow.

use std::time::Duration;

use crate::peers::Peers;
use crate::server::Server;
use crate::table::{Target, in_turns, row, seconds};

const MANY: usize = 10_000;
const FEW: usize = 100;

pub(crate) fn run(_: &Peers) {
    led_walls();
    changes_among_many();
    frame_of_the_plane();
}

fn led_walls() {
    // Most soups have been replaced once by then, so they no longer settle together.
    const WARM_UP: Duration = Duration::from_secs(90);
    const SECONDS_WATCHED: u32 = 60;

    let server = Server::with_sessions(MANY, |index| {
        let seed = 1000 * index;
        format!(
            r#"{{"random":{{"seed":{seed}}},"width":64,"height":32,"reseed":{{"seed":{seed}}}}}"#
        )
    });
    std::thread::sleep(WARM_UP);

    let cpu_before = server.cpu_seconds();
    let mut largest_lag: f64 = 0.0;
    let elapsed = seconds(|| {
        for _ in 0..SECONDS_WATCHED {
            std::thread::sleep(Duration::from_secs(1));
            largest_lag = largest_lag.max(server.metric("life_evolver_lag_seconds"));
        }
    });
    let cores = (server.cpu_seconds() - cpu_before) / elapsed;

    let work = "10,000 running 64×32 sessions with `reseed`";
    let memory = format!("{:.0} MiB", server.peak_memory());
    row(work, memory, "% of a core", cores, Target::AtMost(0.25));
    let measure = "largest lag in seconds";
    row(
        work,
        String::new(),
        measure,
        largest_lag,
        Target::AtMost(1.0),
    );
}

fn changes_among_many() {
    const ROUNDS: usize = 201;
    const PAUSED: &str = r#"{"random":{},"width":64,"height":32,"paused":true}"#;

    let many = Server::with_sessions(MANY - 2 * ROUNDS, |_| PAUSED.into());
    let few = Server::with_sessions(FEW, |_| PAUSED.into());
    let create = |server: &Server| seconds(|| server.create_session(PAUSED));
    let edit = |server: &Server| {
        let path = server.create_session(PAUSED) + "/cells?format=none";
        seconds(|| server.post(&path, r#"{"pattern":"glider"}"#))
    };

    let creates = in_turns(ROUNDS, || create(&many), || create(&few));
    let edits = in_turns(ROUNDS, || edit(&many), || edit(&few));
    for (work, [many, few, ratio]) in [("a create", creates), ("an edit", edits)] {
        row(
            &format!("{work} among 10,000 sessions"),
            format!("{:.2} and {:.2} ms", many * 1e3, few * 1e3),
            "× the time among a few hundred",
            ratio,
            Target::AtMost(1.2),
        );
    }
}

fn frame_of_the_plane() {
    let server = Server::start();
    let gun = server
        .create_session(r#"{"pattern":"gosper-glider-gun","topology":"plane","paused":true}"#);
    server.post(
        &format!("{gun}/step?format=none"),
        r#"{"generations":1099511627776}"#,
    );
    let torus = server.create_session(r#"{"random":{},"width":1024,"height":1024,"paused":true}"#);

    let frame = |path: String| seconds(|| server.get(&path));
    let [plane, finite, ratio] = in_turns(
        201,
        || {
            frame(format!(
                "{gun}?format=packed&window=0,0,{0},{0}&reduce=2^28",
                1u64 << 38
            ))
        },
        || frame(format!("{torus}?format=packed")),
    );
    row(
        "a reduced 1024² frame of a gun at generation 2^40",
        format!("{:.2} and {:.2} ms", plane * 1e3, finite * 1e3),
        "× the time of a finite session's",
        ratio,
        Target::AtMost(3.0),
    );
}
