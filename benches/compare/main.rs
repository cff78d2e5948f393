//! Measures every speed and memory target. `docs/performance.md` has the main figures of one run.
//!
//! `cargo bench --bench compare [-- SECTION…]`, with the names in [`SECTIONS`]. Machines drift, so
//! each figure is a ratio of things that take turns in this one run: the median of the rounds.
//! Populations are checked to be equal before any time counts.

mod alu;
mod analysis;
mod auto;
mod batch;
mod census;
mod chart;
mod classics;
mod codec;
mod dense;
mod families;
mod http;
mod memory;
mod neighbours;
mod peers;
mod plane;
mod public;
mod requests;
mod research;
mod server;
mod sessions;
#[path = "../support/mod.rs"]
mod support;
mod table;

use peers::Peers;

type Section = fn(&Peers);

const SECTIONS: [(&str, Section); 15] = [
    ("dense", dense::run),
    ("requests", requests::run),
    ("batch", batch::run),
    ("plane", plane::run),
    ("families", families::run),
    ("auto", auto::run),
    ("analysis", analysis::run),
    ("census", census::run),
    ("codec", codec::run),
    ("research", research::run),
    ("http", http::run),
    ("public", public::run),
    ("sessions", sessions::run),
    ("memory", memory::run),
    ("classics", classics::run),
];

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if let [command, file, generations] = &arguments[..] {
        match command.as_str() {
            plane::CHILD => return plane::run_child(file, generations.parse().unwrap()),
            families::CHILD => {
                return families::run_child(file.as_ref(), generations.parse().unwrap());
            }
            _ => {}
        }
    }
    if let Some(unknown) = arguments
        .iter()
        .find(|argument| SECTIONS.iter().all(|(name, _)| name != argument))
    {
        panic!(
            "{unknown} is not one of {:?}",
            SECTIONS.map(|(name, _)| name)
        );
    }
    let peers = Peers::find();
    table::start();
    for (name, section) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            section(&peers);
        }
    }
}
