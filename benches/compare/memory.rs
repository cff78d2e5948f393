//! The server's resident memory, and how cost grows with size. Each figure is from a fresh process.

use crate::peers::Peers;
use crate::server::Server;
use crate::table::{Target, median, row, seconds};

/// The seconds and the added MiB of a `packed` board of that side, in and out, over 100 generations.
fn cost(side: usize) -> [f64; 2] {
    let size = format!(r#""width":{side},"height":{side},"topology":"torus","last_only":true,"format":"packed""#);
    let soup = Server::start().post("/step", &format!(r#"{{"random":{{}},"generations":0,{size}}}"#));
    let soup: serde_json::Value = serde_json::from_str(&soup).unwrap();
    let request = format!(r#"{{"packed":{},"generations":100,{size}}}"#, soup["boards"][0]["packed"]);
    let rounds = [0; 5].map(|_| {
        let server = Server::start();
        let idle = server.peak_memory();
        [seconds(|| server.post("/step", &request)), server.peak_memory() - idle]
    });
    [0, 1].map(|figure| median(rounds.iter().map(|round| round[figure]).collect()))
}

pub(crate) fn run(_: &Peers) {
    row("an idle server", "resident".into(), "MiB", Server::start().peak_memory(), Target::AtMost(30.0));
    let ([time, memory], [tenth_time, tenth_memory]) = (cost(16_384), cost(5181));
    let work = "a 16384² job, `packed` in and out";
    row(work, format!("{memory:.0} MiB added"), "× its packed size", memory / 32.0, Target::AtMost(4.0));
    let work = "that job and one of 5181², a tenth of the cells";
    row(work, format!("{time:.2} and {tenth_time:.3} s"), "× the time", time / tenth_time, Target::AtMost(12.0));
    row(
        work,
        format!("{memory:.0} and {tenth_memory:.1} MiB"),
        "× the memory",
        memory / tenth_memory,
        Target::AtMost(12.0),
    );
}
