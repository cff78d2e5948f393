//! A JSON matrix through the whole service, against serde_json only reading and writing it.

use axum::body::Bytes;
use life_engine::Grid;

use crate::peers::Peers;
use crate::support::Service;
use crate::table::{Target, in_turns, row, seconds};

type Matrix = Vec<Vec<u8>>;

pub(crate) fn run(_: &Peers) {
    let service = Service::new();
    let grid = Grid::random(1024, 1024, 0.5, 1);
    let matrix: Matrix = (0..1024)
        .map(|y| (0..1024).map(|x| grid.get(x, y).into()).collect())
        .collect();
    let compact = serde_json::to_string(&matrix).unwrap();
    for (work, text) in [
        ("1024² JSON matrix", compact.clone()),
        (
            "the same with a space after each comma",
            compact.replace(',', ", "),
        ),
    ] {
        let body = Bytes::from(text);
        let echo: serde_json::Value =
            serde_json::from_slice(&service.post("/step?generations=0", body.clone())).unwrap();
        assert!(echo["boards"][0]["board"] == serde_json::json!(matrix));
        let plain =
            || seconds(|| serde_json::to_vec(&serde_json::from_slice::<Matrix>(&body).unwrap()));
        let [serde, ours, gain] = in_turns(41, plain, || {
            seconds(|| service.post("/step", body.clone()))
        });
        let figures = format!("{:.2} and {:.2} ms", ours * 1e3, serde * 1e3);
        row(
            &format!("{work}: read, step, write"),
            figures,
            "× serde_json's read and write",
            gain,
            Target::AtLeast(5.0),
        );
    }
}
