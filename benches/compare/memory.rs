//! The server's resident memory, and how cost grows with size. Each figure is from a fresh process.

use crate::peers::Peers;
use crate::server::Server;
use crate::table::{Target, in_turns, row, seconds};

/// A `packed` board of that side, in and out, over 100 generations.
fn request(side: usize) -> String {
    let size = format!(
        r#""width":{side},"height":{side},"topology":"torus","last_only":true,"format":"packed""#
    );
    let soup = Server::start().post(
        "/step",
        &format!(r#"{{"random":{{}},"generations":0,{size}}}"#),
    );
    let soup: serde_json::Value = serde_json::from_str(&soup).unwrap();
    format!(
        r#"{{"packed":{},"generations":100,{size}}}"#,
        soup["boards"][0]["packed"]
    )
}

fn time(request: &str) -> f64 {
    let server = Server::start();
    seconds(|| server.post("/step", request))
}

/// In MiB.
fn added_memory(request: &str) -> f64 {
    let server = Server::start();
    let idle = server.peak_memory();
    server.post("/step", request);
    server.peak_memory() - idle
}

pub(crate) fn run(_: &Peers) {
    row(
        "an idle server",
        "resident".into(),
        "MiB",
        Server::start().peak_memory(),
        Target::AtMost(30.0),
    );
    let whole = request(16_384);
    let tenth = request(5181);
    let [time, tenth_time, longer] = in_turns(15, || time(&whole), || time(&tenth));
    let [memory, tenth_memory, larger] =
        in_turns(3, || added_memory(&whole), || added_memory(&tenth));
    let work = "a 16384² job, `packed` in and out";
    row(
        work,
        format!("{memory:.0} MiB added"),
        "× its packed size",
        memory / 32.0,
        Target::AtMost(4.0),
    );
    let work = "that job and one of 5181², a tenth of the cells";
    row(
        work,
        format!("{time:.2} and {tenth_time:.3} s"),
        "× the time",
        longer,
        Target::AtMost(12.0),
    );
    row(
        work,
        format!("{memory:.0} and {tenth_memory:.1} MiB"),
        "× the memory",
        larger,
        Target::AtMost(12.0),
    );
}
